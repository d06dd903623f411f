// piscina's pool, made to tell the tasks that wait for a thread when none can start.

import type { Piscina } from "piscina";
import { MAX_THREADS } from "../limits.js";
import { IDLE_MILLISECONDS } from "./idle.js";

/** In milliseconds: the longest that a timer can wait. */
const FOREVER = 2 ** 31 - 1;

export class PiscinaPool {
  readonly #piscina: Piscina;
  #failure?: { readonly cause: unknown };

  constructor(Pool: typeof Piscina) {
    this.#piscina = new Pool({
      minThreads: 0,
      maxThreads: MAX_THREADS,
      idleTimeout: IDLE_MILLISECONDS,
      closeTimeout: FOREVER,
      recordTiming: false,
      // The host's flags (--eval, loaders) are not meant for these threads.
      execArgv: [],
    });
    const started = new WeakSet<object>();
    this.#piscina
      .on("error", (error) => this.#close(error))
      .on("workerCreate", (worker) => started.add(worker))
      .on("workerDestroy", (worker) => {
        // If it left an error, that comes first.
        if (!started.has(worker))
          queueMicrotask(() => this.#close(new Error("It exited as it was starting.")));
      });
  }

  /** After a failure it takes no more tasks. Those that have a thread go on to their end. */
  get closed(): boolean {
    return this.#failure !== undefined;
  }

  async run(module: URL, task: object, transfer: Transferable[]): Promise<void> {
    try {
      await this.#piscina.run(task, { filename: module.href, transferList: transfer as never });
    } catch (error) {
      throw this.#failure && (error as Error).name === "AbortError" ? this.#failure.cause : error;
    }
  }

  #close(cause: unknown): void {
    if (this.#failure) return;
    this.#failure = { cause };
    this.#piscina.close({ force: true }).catch(() => {});
  }
}
