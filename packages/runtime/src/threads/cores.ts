import { countCores, whyOneThread } from "#host";
import { MAX_THREADS } from "../limits.js";

let cores: number | undefined;

/**
 * The threads used when none are asked for: the cores available, within any container CPU quota.
 * One, on a page that is not cross-origin isolated.
 */
export function defaultThreads(): number {
  cores ??= whyOneThread ? 1 : Math.min(MAX_THREADS, countCores());
  return cores;
}
