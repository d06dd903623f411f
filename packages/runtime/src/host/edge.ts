// Stands in for node.ts on Cloudflare Workers and in Next.js's edge runtime.
import type * as node from "./node.js";

export const whyOneThread: typeof node.whyOneThread =
  "edge workers have no threads. Leave the option out.";

export const mayBlock: typeof node.mayBlock = false;

/** A request that waits only for another's promise is cancelled as hung. */
export const mayQueue: typeof node.mayQueue = false;

/** Once deployed, it advances only across input and output. */
export const clockRuns: typeof node.clockRuns = false;

export const countCores: typeof node.countCores = () => 1;

function noThreads(): never {
  throw new Error(whyOneThread);
}

export const helperEntry: typeof node.helperEntry = noThreads;
export const runThread: typeof node.runThread = noThreads;
