// AssemblyScript. Both kernels read the sorted columns that @gbt/split-core describes.
export { cutColumns } from "./global";
export { searchColumns } from "./local";
