// Shared among the gbt packages, which always have one version. Not for applications.

export { codeOf, isBlank, isDeclaredMissing, isSeen, valueSpelled } from "./cells.js";
export { Forest } from "./forest.js";
export { applyLink, argmax, isClassLink, isSoftmaxLink } from "./links.js";
export { checkModel, forestOf, Model } from "./model.js";
export { addLinear, finishOutput, resolveOutput, treesIn, widthOf } from "./outputs.js";
export { placeForest, WALK_COST } from "./place-forest.js";
export { type ModelParts, OWN_RULES, type Rules } from "./types.js";
