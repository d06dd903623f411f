export { shortestFloat32 } from "./arithmetic/float32.js";
export { inverseLink } from "./arithmetic/inverse-link.js";
export {
  applyLink,
  classCount,
  isClassLink,
  isSoftmaxLink,
  type Link,
} from "./arithmetic/links.js";
export { exp, exponentOf, log, log1p, powerOfTwo } from "./arithmetic/math.js";
export { ascendingOrder } from "./arithmetic/order.js";
export { random, randomKey } from "./arithmetic/random.js";
export { groupWeight, type LabelledRows, type LabelRule } from "./contracts/labelled-rows.js";
export type { MeanMetric, Metric, ScoredRows, ScoredSet, WholeMetric } from "./contracts/metric.js";
export { asLoss } from "./contracts/metric.js";
export type {
  Derivatives,
  Loss,
  Objective,
  Pilot,
  RowBlock,
  Settings,
  Task,
} from "./contracts/objective.js";
export { taskOf } from "./contracts/objective.js";
export type { ClassLabel, Feature, MissingCode, Notation, Schema } from "./contracts/schema.js";
export { positiveIndex } from "./contracts/schema.js";
export { type SideColumns, type SideValues, sideReader } from "./contracts/side.js";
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
} from "./contracts/split-finder.js";
export { isSparse, outputsIn } from "./contracts/split-finder.js";
export type {
  GrownNodes,
  GrowsWholeTrees,
  GrowthRules,
  TreeGrower,
  TreeRequest,
} from "./contracts/whole-trees.js";
export { turnOfEventLoop } from "./execution/event-loop.js";
export {
  type Arena,
  type ArrayType,
  type Executor,
  type Kernel,
  type KernelModule,
  SCRATCH_BYTES,
  type TaskOf,
} from "./execution/executor.js";
export { ranges, shares } from "./execution/ranges.js";
export type { ScratchFile, Storage } from "./execution/storage.js";
export { type ErrorCode, GbtError } from "./messages/errors.js";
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
} from "./messages/messages.js";
export {
  remark,
  type Warning,
  type WarningCode,
  type WarningHandler,
  warnOnConsole,
} from "./messages/warnings.js";
export { LIMITS } from "./options/limits.js";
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
} from "./options/parameters.js";
export {
  allCount,
  allMax,
  type Collective,
  gather,
  gatherJoined,
  gatherJson,
  singleProcess,
} from "./processes/collective.js";
export { ExactSum } from "./processes/exact-sum.js";
