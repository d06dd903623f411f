import type { KitOptions } from "@gbt/tune/internal";

/** What a thread that trains folds is started with. */
export const workerEntry: KitOptions["workerEntry"] = new URL("../fold-worker.js", import.meta.url)
  .href;
