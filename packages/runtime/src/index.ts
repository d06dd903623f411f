export { type ExecutorOptions, withExecutor } from "./executor.js";
export type { ArenaLimit } from "./memory/arena.js";
export { useKernels } from "./modules/compiled.js";
export { defineKernels } from "./modules/define-kernels.js";
export { runtimeParameters } from "./parameters.js";
export { defaultThreads } from "./threads/cores.js";
