export { defaultThreads } from "./cores.js";
export { useKernels } from "./modules.js";
