// Shared among the gbt packages, which always have one version. Not for applications.
export { allCount, allMax, gather, gatherJoined, singleProcess } from "./collective.js";
export { warnOnConsole } from "./errors.js";
export { ExactSum } from "./exact-sum.js";
export * from "./executor.js";
export { classLabels, probabilityLabels } from "./label-rules.js";
export * from "./limits.js";
export { exponentOf, powerOfTwo } from "./math.js";
export { counted, didYouMean, show, showList } from "./messages.js";
export { LINKS } from "./objective.js";
export * from "./parameters.js";
