// Threads from piscina: for Node, Bun and Deno.
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { MAX_THREADS } from "@gbt/core/internal";
import type { Piscina } from "piscina";
import type { ThreadEntry } from "../pool.js";
import { cpuQuota } from "./cpu-quota.js";
import { IDLE_MILLISECONDS } from "./idle.js";

/** If there can be no other threads: the reason, and the remedy. */
export const whyOneThread: string | undefined = undefined;

/** Whether this thread may call `Atomics.wait`. */
export const mayBlock: boolean = true;

export const helperEntry: ThreadEntry = new URL("../worker.js", import.meta.url).href;

export function countCores(): number {
  return Math.min(availableParallelism(), Math.ceil(cpuQuota(readOrEmpty)));
}

let pool: Promise<Piscina> | undefined;

/** Settles when the thread has done the task. */
export async function runThread(
  entry: ThreadEntry,
  task: object,
  transfer: Transferable[],
): Promise<void> {
  if (typeof entry !== "string")
    throw new Error("Outside a browser, a thread needs its module's URL.");
  // Loaded on first use: small jobs never need it.
  pool ??= import("piscina").then(
    ({ Piscina }) =>
      new Piscina({
        filename: helperEntry as string,
        minThreads: 0,
        maxThreads: MAX_THREADS,
        idleTimeout: IDLE_MILLISECONDS,
        recordTiming: false,
        // The host's flags (--eval, loaders) are not meant for these threads.
        execArgv: [],
      }),
  );
  await (await pool).run(task, { filename: entry, transferList: transfer as never });
}

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
