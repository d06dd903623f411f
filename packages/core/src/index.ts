export type { Collective } from "./collective.js";
export { type ErrorCode, GbtError } from "./errors.js";
export { shortestFloat32 } from "./float32.js";
export { exp, log } from "./math.js";
export { type Message, spellMessage } from "./messages.js";
export type { MeanMetric, Metric, ScoredRows, ScoredSet, WholeMetric } from "./metric.js";
export type {
  Derivatives,
  LabelledRows,
  LabelRule,
  Link,
  Loss,
  Objective,
  Pilot,
  RowBlock,
  Settings,
  Task,
} from "./objective.js";
export { random, randomKey } from "./random.js";
export type { ClassLabel, Feature, MissingCode, Notation, Schema } from "./schema.js";
export type { SideColumns, SideValues } from "./side.js";
export type {
  Absent,
  CategorySet,
  CategorySmoothing,
  Expansion,
  FinderContext,
  GradientSum,
  Leaf,
  NodeQuery,
  Regularisation,
  RowCounting,
  SparseRows,
  Split,
  SplitFinder,
  SplitSearch,
  TrainingRows,
  TreeGradients,
} from "./split-finder.js";
export type { ScratchFile, Storage } from "./storage.js";
export type { Warning, WarningCode, WarningHandler } from "./warnings.js";
