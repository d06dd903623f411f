// Stands in for node.ts in a page or a Web Worker.
import type * as node from "./node.js";

// Bundlers find a worker's script by this very form of words.
export const workerEntry: typeof node.workerEntry = () =>
  new Worker(new URL("../web-fold-worker.js", import.meta.url), { type: "module" });
