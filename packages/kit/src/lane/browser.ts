// Stands in for node.ts in a page or a Web Worker.
import type * as node from "./node.js";

// Bundlers find a worker's script by this very form of words.
export const laneModule: typeof node.laneModule = () =>
  new Worker(new URL("../web-lane.js", import.meta.url), { type: "module" });
