// Stands in for node.ts in a page or a Web Worker.

import { IDLE_MILLISECONDS } from "./idle.js";
import type * as node from "./node.js";
import type { ThreadEntry } from "./thread-entry.js";

export const whyOneThread: typeof node.whyOneThread =
  typeof Worker === "undefined"
    ? "Web Workers cannot be started from here. Call gbt from a page or a dedicated worker."
    : globalThis.crossOriginIsolated
      ? undefined
      : "the page is not cross-origin isolated. Serve it with the headers " +
        '"Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp".';

export const mayBlock: typeof node.mayBlock = "DedicatedWorkerGlobalScope" in globalThis;

export const mayQueue: typeof node.mayQueue = true;

export const clockRuns: typeof node.clockRuns = true;

// Bundlers find a worker's script by this very form of words.
export const helperEntry: typeof node.helperEntry = () =>
  new Worker(new URL("../web-worker.js", import.meta.url), { type: "module" });

export const countCores: typeof node.countCores = () => navigator.hardwareConcurrency || 1;

interface IdleWorker {
  readonly entry: ThreadEntry;
  readonly worker: Worker;
  readonly timer: ReturnType<typeof setTimeout>;
}

const idleWorkers = new Set<IdleWorker>();

export const runThread: typeof node.runThread = async (entry, task, transfer) => {
  const worker = takeIdle(entry) ?? entry();
  if (worker instanceof URL)
    throw new Error("In a browser, a thread needs a function that starts its Worker.");
  try {
    await new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message || NOT_LOADED));
      };
      worker.postMessage(task, transfer);
    });
  } catch (error) {
    worker.terminate();
    throw error;
  }
  keepIdle(entry, worker);
};

/** A browser does not say why. */
const NOT_LOADED =
  "Its script did not load. The script must be bundled, come from the page's own origin with the " +
  "page's Cross-Origin-Embedder-Policy header, and be allowed by any Content-Security-Policy.";

function takeIdle(entry: ThreadEntry): Worker | undefined {
  const idle = [...idleWorkers].findLast((one) => one.entry === entry);
  if (!idle) return undefined;
  idleWorkers.delete(idle);
  clearTimeout(idle.timer);
  return idle.worker;
}

function keepIdle(entry: ThreadEntry, worker: Worker): void {
  const timer = setTimeout(() => {
    idleWorkers.delete(idle);
    worker.terminate();
  }, IDLE_MILLISECONDS);
  const idle = { entry, worker, timer };
  idleWorkers.add(idle);
}
