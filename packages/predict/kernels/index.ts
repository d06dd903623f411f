// AssemblyScript.
export { walkRows } from "../node_modules/@gbt/model/kernels/walk";
