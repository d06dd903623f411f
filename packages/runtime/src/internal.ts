// Shared among the gbt packages, which always have one version. Not for applications.
export { withExecutor } from "./executor.js";
export { runtimeParameters } from "./parameters.js";
export { canLendThreads, lendThread, type ThreadEntry } from "./pool.js";
export { queued } from "./queue.js";
