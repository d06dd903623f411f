import { type Remote, wrap } from "comlink";
import type { Engine } from "./engine.js";

export const worker: Worker = new Worker(new URL("./worker.ts", import.meta.url), {
  type: "module",
});

/** If the worker fails to start, no call will ever be answered. */
export const engine: Remote<Engine> = wrap<Engine>(worker);
