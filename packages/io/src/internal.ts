// Shared among the gbt packages, which always have one version. Not for applications.
export { checkWritable, writeAtomically } from "./write-file.js";
