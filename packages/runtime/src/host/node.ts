// Threads from piscina: for Node, Bun and Deno.
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import manifest from "../../package.json" with { type: "json" };
import { cpuQuota } from "./cpu-quota.js";
import { PiscinaPool } from "./piscina-pool.js";
import type { ThreadEntry } from "./thread-entry.js";

/** If there can be no other threads: the reason, and the remedy. */
export const whyOneThread: string | undefined = undefined;

/** Whether this thread may call `Atomics.wait`. */
export const mayBlock: boolean = true;

/** Whether one call may wait for a promise that another will settle. */
export const mayQueue: boolean = true;

/** Whether `performance.now()` advances while code runs. */
export const clockRuns: boolean = true;

/** In a bundle this is absent, or the bundle's own address, or where this file lay at the time. */
const here = import.meta.url;

export const helperEntry: ThreadEntry = () =>
  new URL(/* webpackIgnore: true */ "../worker.js", here);

/** Never called. Tools that copy only an app's imports, as Next.js's does, learn here what a thread needs. */
export const threadFiles = (): unknown => [import("../worker.js"), import("piscina")];

export function countCores(): number {
  return Math.min(availableParallelism(), Math.ceil(cpuQuota(readOrEmpty)));
}

let library: ReturnType<typeof loadPiscina> | undefined;
let pool: PiscinaPool | undefined;

/** Settles when the thread has done the task. */
export async function runThread(
  entry: ThreadEntry,
  task: object,
  transfer: Transferable[],
): Promise<void> {
  // Loaded on first use: small jobs never need it.
  library ??= loadPiscina();
  const Pool = await library;
  const module = entry();
  if (!(module instanceof URL))
    throw new Error("Outside a browser, a thread needs its module's URL.");
  if (!pool || pool.closed) pool = new PiscinaPool(Pool);
  await pool.run(module, task, transfer);
}

/** A thread starts from files, gbt's and piscina's, which no bundle can hold. */
async function loadPiscina(): Promise<typeof Piscina> {
  try {
    // Beside a bundle, the same names could be another version's files, or the application's own.
    const path = new URL(/* webpackIgnore: true */ "../../package.json", here);
    const { name, version } = JSON.parse(readOrEmpty(path));
    if (name !== manifest.name || version !== manifest.version)
      throw new Error(`${path} is of ${name} ${version}.`);
    // Turned into a require, as for Jest, this has no other export.
    return (await import(/* webpackIgnore: true */ "piscina")).default.Piscina;
  } catch (cause) {
    throw new Error(
      "Threads start from gbt's installed files, which this bundle cannot reach. Mark gbt as " +
        "external in the bundler and install it beside the bundle, or set threads to 1.",
      { cause },
    );
  }
}

function readOrEmpty(path: string | URL): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
