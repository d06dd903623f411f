import { MAX_THREADS } from "@gbt/core/internal";
import type { Piscina } from "piscina";
import type { Assignment } from "./board.js";

/** An idle thread exits after this long, letting go of the last run's memory. */
const IDLE_MILLISECONDS = 5000;

let pool: Promise<Piscina> | undefined;
let busy = 0;

/** How many helper threads are at work, for all runs in this process. */
export function busyHelpers(): number {
  return busy;
}

/** Puts a thread to work. Settles when it leaves. Idle threads never keep the process alive. */
export async function hireHelper(assignment: Assignment): Promise<void> {
  busy++;
  try {
    await (await started()).run(assignment);
  } finally {
    busy--;
  }
}

export const canLendThreads: boolean = true;

/** Calls a module's default export on a thread of the pool. It is not counted among the helpers. */
export async function lendThread(
  module: string,
  task: object,
  transferList: Transferable[],
): Promise<void> {
  await (await started()).run(task, { filename: module, transferList: transferList as never });
}

/** Loaded on first use: small jobs never need it. */
function started(): Promise<Piscina> {
  pool ??= import("piscina").then(
    ({ Piscina }) =>
      new Piscina({
        // This path is right from src/ under the test runner, and from dist/.
        filename: new URL("../dist/worker.js", import.meta.url).href,
        minThreads: 0,
        maxThreads: MAX_THREADS,
        idleTimeout: IDLE_MILLISECONDS,
        recordTiming: false,
        // The host's flags (--eval, loaders) are not meant for these threads.
        execArgv: [],
      }),
  );
  return pool;
}
