import type { Declarations } from "@gbt/core";
import { MAX_THREADS } from "./limits.js";

/** The declaration of `threads`, for a function that passes that option on to `withExecutor`. */
export const runtimeParameters = {
  threads: {
    type: "integer",
    aliases: ["nthread", "n_jobs", "num_threads"],
    min: -1,
    max: MAX_THREADS,
    default: 0,
    help: "Most threads to use; 0 or -1 for one per core. Never changes the result.",
  },
} as const satisfies Declarations;
