// Shared among the gbt packages, which always have one version. Not for applications.
export { ABSENT_PARAMETERS } from "./absent-parameters.js";
export { allCount, allMax, gather, gatherJoined, gatherJson, singleProcess } from "./collective.js";
export {
  allAtOnce,
  inTurns,
  LONGEST_STRETCH,
  pauseAfter,
  type Steps,
  turnOfEventLoop,
} from "./event-loop.js";
export { ExactSum } from "./exact-sum.js";
export * from "./executor.js";
export { type Failure, failTogether, failureOf } from "./fail-together.js";
export { type FeatureSample, sampledQuery, sampleOf } from "./feature-sample.js";
export * from "./label-rules.js";
export * from "./limits.js";
export * from "./loss-parameters.js";
export { exponentOf, log1p, logOfParts, powerOfTwo } from "./math.js";
export {
  counted,
  didYouMean,
  messageOf,
  show,
  showBytes,
  showColumn,
  showColumns,
  showList,
  showOption,
} from "./messages.js";
export { checkFilled, LINKS, TASKS } from "./objective.js";
export { ascendingOrder } from "./order.js";
export * from "./parameters.js";
export { extendKey, fillRandomBits } from "./random.js";
export * from "./ranking.js";
export type * from "./resident-rounds.js";
export { mapSide, sideReader } from "./side.js";
export { outputsIn } from "./split-finder.js";
export * from "./survival.js";
export { remark, sayingOnce, warnOnConsole } from "./warnings.js";
export type * from "./whole-trees.js";
