// AssemblyScript. src/ranked/layout.ts describes the ranked forest.
export { walkRows } from "../node_modules/@gbt/model/kernels/walk";
export { walkRanked } from "./trees";
