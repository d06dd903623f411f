export {
  allCount,
  allMax,
  type Collective,
  gather,
  gatherJoined,
  gatherJson,
  singleProcess,
} from "./collective.js";
export { type ErrorCode, GbtError } from "./errors.js";
export { ExactSum } from "./exact-sum.js";
export {
  type Arena,
  type ArrayType,
  type Executor,
  evenPart,
  type Kernel,
  type KernelModule,
  ranges,
  SCRATCH_BYTES,
  shares,
  type TaskOf,
} from "./executor.js";
export { shortestFloat32 } from "./float32.js";
export { LIMITS } from "./limits.js";
export { applyLink, classCount, isClassLink, isSoftmaxLink } from "./links.js";
export { exp, exponentOf, log, log1p, powerOfTwo } from "./math.js";
export {
  counted,
  didYouMean,
  type Message,
  show,
  showBytes,
  showColumn,
  showColumns,
  showList,
  showOption,
  spellMessage,
} from "./messages.js";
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
export {
  canonicalOptions,
  checkSignal,
  checkType,
  type Declarations,
  type Given,
  type OtherOptions,
  type Parameter,
  type Resolved,
  resolveParameters,
  settingsOf,
} from "./parameters.js";
export { random, randomKey } from "./random.js";
export type { ClassLabel, Feature, MissingCode, Notation, Schema } from "./schema.js";
export { positiveIndex } from "./schema.js";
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
export { isSparse, outputsIn } from "./split-finder.js";
export type { ScratchFile, Storage } from "./storage.js";
export { taskOf } from "./traits.js";
export {
  remark,
  type Warning,
  type WarningCode,
  type WarningHandler,
  warnOnConsole,
} from "./warnings.js";
