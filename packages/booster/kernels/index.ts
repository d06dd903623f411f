// AssemblyScript. `pairs` holds a float32 gradient and hessian for each row. With several outputs
// each has such a plane, `planeBytes` after the last.

export { findPeaks } from "../node_modules/@gbt/core/kernels/peaks";
export { walkRows } from "../node_modules/@gbt/model/kernels/walk";
export { addByLeaf, sumByLeaf } from "./leaves";
export { logisticLink, softmaxLink } from "./link";
export { roundHessians } from "./row-counts";
export { drawBySize, measureRows, sampleRows, sumSizes } from "./sampling";
export { projectOutputs } from "./sketch";
export { addVectors, sumVectors } from "./vector-leaves";
