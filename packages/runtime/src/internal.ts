// Shared among the gbt packages, which always have one version. Not for applications.
export { checkClock } from "./clock.js";
export { withExecutor } from "./executor.js";
export { canRun } from "./modules.js";
export { runtimeParameters } from "./parameters.js";
export { canLendThreads, lendThread, type ThreadEntry, tellOfFailedThread } from "./pool.js";
export { queued } from "./queue.js";
