// Shared among the gbt packages, which always have one version. Not for applications.
export {
  allAtOnce,
  inTurns,
  LONGEST_STRETCH,
  pauseAfter,
  type Steps,
  turnOfEventLoop,
} from "./event-loop.js";
export {
  type Accelerated,
  ARENA_BYTES,
  type ArenaLimit,
  type DeriveGroups,
  type DeriveTask,
  type Formula,
  type ThreadedMetric,
} from "./executor.js";
export { type Failure, failTogether, failureOf } from "./fail-together.js";
export { type FeatureSample, sampledQuery, sampleOf } from "./feature-sample.js";
export { groupWeight } from "./groups.js";
export { argmax } from "./links.js";
export { messageOf } from "./messages.js";
export { checkFilled, LINKS, TASKS } from "./objective.js";
export { ascendingOrder } from "./order.js";
export { camelCase, describeRange, spellingsOf } from "./parameters.js";
export { extendKey, fillRandomBits } from "./random.js";
export type * from "./resident-rounds.js";
export { mapSide, sideReader } from "./side.js";
export { classLabels } from "./traits.js";
export { sayingOnce } from "./warnings.js";
export type * from "./whole-trees.js";
