// Shared among the gbt packages, which always have one version. Not for applications.

export { codeOf, isBlank, isDeclaredMissing, isSeen, valueSpelled } from "./cells.js";
export { depthOf, Forest } from "./forest.js";
export { ZERO_BAND } from "./forest-layout.js";
export { inverseLink } from "./inverse-link.js";
export { applyLink, argmax, classCount, isClassLink, isSoftmaxLink } from "./links.js";
export { readModelFile, textOf } from "./load.js";
export { checkModel, forestOf, Model } from "./model.js";
export { addLinear, finishOutput, resolveOutput, treesIn, widthOf } from "./outputs.js";
export { placeForest, WALK_COST } from "./place-forest.js";
export * from "./reading.js";
export { type ModelParts, OWN_RULES, type Rules } from "./types.js";
