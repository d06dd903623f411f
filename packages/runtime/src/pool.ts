import { remark, type WarningHandler } from "@gbt/core";
import { helperEntry, runThread, whyOneThread } from "#host";
import type { Assignment } from "./board.js";
import { IDLE_MILLISECONDS } from "./host/idle.js";

/**
 * What a thread runs. In Node, it gives the URL of a module whose default export takes the task. In
 * a browser, it starts a Worker, which gets the task as a message and sends one when done.
 */
export type ThreadEntry = () => URL | Worker;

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
export async function hireHelper(assignment: Assignment): Promise<void> {
  busy++;
  try {
    await runThread(helperEntry, assignment, []);
    lastLeft = performance.now();
  } finally {
    busy--;
  }
}

let failureTold = false;

/** Warns once in a process: what stops one thread stops the next, and a server would hear it for ever. */
export function tellOfFailedThread(warn: WarningHandler, cause: unknown): void {
  if (failureTold) return;
  failureTold = true;
  const reason = (cause as Error | undefined)?.message ?? cause;
  remark(warn, "RESOURCES", `A worker thread failed, so gbt uses fewer threads: ${reason}`);
}

export const canLendThreads: boolean = !whyOneThread;

/** Gives a task to a thread of the pool. It is not counted among the helpers. */
export const lendThread: (
  entry: ThreadEntry,
  task: object,
  transfer: Transferable[],
) => Promise<void> = runThread;
