// Stands in for node.ts on Cloudflare Workers.
import type * as node from "./node.js";

export { countCores, helperEntry, mayBlock, runThread } from "./browser.js";

export const whyOneThread: typeof node.whyOneThread =
  "Cloudflare Workers have no threads. Leave the option out.";

/** A request that waits only for another's promise is cancelled as hung. */
export const mayQueue: typeof node.mayQueue = false;

/** Once deployed, it advances only across input and output. */
export const clockRuns: typeof node.clockRuns = false;
