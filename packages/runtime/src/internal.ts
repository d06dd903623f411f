// Shared among the gbt packages, which always have one version. Not for applications.
export { checkClock } from "./clock.js";
export type { ThreadEntry } from "./host/thread-entry.js";
export { canRun } from "./modules/compiled.js";
export { queued } from "./queue.js";
export {
  hasThreads,
  runOnThread,
  warnOfFailedThread,
} from "./threads/pool.js";
