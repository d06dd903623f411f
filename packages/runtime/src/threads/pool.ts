import { remark, type WarningHandler } from "@gbt/core";
import { helperEntry, runThread, whyOneThread } from "#host";
import { IDLE_MILLISECONDS } from "../host/idle.js";
import type { ThreadEntry } from "../host/thread-entry.js";
import type { HelperSetup } from "../shared-job.js";

let busy = 0;
let lastLeft = -Infinity;

/** How many helper threads are at work, for all runs in this process. */
export function busyHelpers(): number {
  return busy;
}

/** Whether a helper is at work, or has not yet been idle for long enough to exit. */
export function threadIsUp(): boolean {
  return busy > 0 || performance.now() - lastLeft < IDLE_MILLISECONDS;
}

/** Puts a thread to work. Settles when it leaves. Idle threads never keep the process alive. */
export async function runHelper(setup: HelperSetup): Promise<void> {
  busy++;
  try {
    await runThread(helperEntry, setup, []);
    lastLeft = performance.now();
  } finally {
    busy--;
  }
}

let warnedOfFailure = false;

/** Warns once in a process: what stops one thread stops the next, and a server would hear it for ever. */
export function warnOfFailedThread(warn: WarningHandler, cause: unknown): void {
  if (warnedOfFailure) return;
  warnedOfFailure = true;
  const reason = (cause as Error | undefined)?.message ?? cause;
  remark(warn, "RESOURCES", `A worker thread failed, so gbt uses fewer threads: ${reason}`);
}

export const hasThreads: boolean = !whyOneThread;

/** Gives a task to a thread of the pool. It is not counted among the helpers. */
export const runOnThread: (
  entry: ThreadEntry,
  task: object,
  transfer: Transferable[],
) => Promise<void> = runThread;
