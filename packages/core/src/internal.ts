// Shared among the gbt packages, which always have one version. Not for applications.

export { argmax, LINKS } from "./arithmetic/links.js";
export { extendKey, fillRandomBits } from "./arithmetic/random.js";
export type {
  Accelerated,
  DeriveGroups,
  DeriveTask,
  ThreadedMetric,
} from "./contracts/accelerated.js";
export { type FeatureSample, sampledQuery, sampleOf } from "./contracts/feature-sample.js";
export { classLabels } from "./contracts/labelled-rows.js";
export { checkFilled, TASKS } from "./contracts/objective.js";
export type {
  KeepsRounds,
  ResidentLoss,
  ResidentRounds,
  ResidentSearch,
  UniformDraw,
} from "./contracts/resident-rounds.js";
export { mapSide } from "./contracts/side.js";
export {
  allAtOnce,
  inTurns,
  LONGEST_STRETCH,
  pauseAfter,
  type Steps,
} from "./execution/event-loop.js";
export { ARENA_BYTES } from "./execution/executor.js";
export { evenPart } from "./execution/ranges.js";
export { messageOf } from "./messages/messages.js";
export { sayingOnce } from "./messages/warnings.js";
export { type AbsentParameters, refuseListed } from "./options/absent.js";
export { camelCase, describeParameter } from "./options/parameters.js";
export { type Failure, failTogether, failureOf } from "./processes/fail-together.js";
