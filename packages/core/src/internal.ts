// Shared among the gbt packages, which always have one version. Not for applications.
export { ABSENT_PARAMETERS } from "./absent-parameters.js";
export { allCount, allMax, gather, gatherJoined, gatherJson, singleProcess } from "./collective.js";
export { sayingOnce, warnOnConsole } from "./errors.js";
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
export { failTogether } from "./fail-together.js";
export * from "./label-rules.js";
export * from "./limits.js";
export * from "./loss-parameters.js";
export { exponentOf, log1p, powerOfTwo } from "./math.js";
export { counted, didYouMean, show, showBytes, showList } from "./messages.js";
export { checkFilled, LINKS } from "./objective.js";
export { ascendingOrder } from "./order.js";
export * from "./parameters.js";
export * from "./ranking.js";
export * from "./survival.js";
