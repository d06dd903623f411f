import { type Remote, wrap } from "comlink";
import type { Engine } from "./engine.js";

/** Starts the engine's worker. If that fails, no call will ever be answered, so `onFailure` is told. */
export function connect(onFailure: (message: string) => void): Remote<Engine> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onerror = ({ message }) =>
    onFailure(
      `The page's worker failed: ${message || "its script did not load"}. Reload the page.`,
    );
  return wrap<Engine>(worker);
}
