// Stands in for node.ts in an edge worker, which has no threads.
import type * as node from "./node.js";

export const workerEntry: typeof node.workerEntry = undefined;
