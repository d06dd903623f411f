import type { Declarations, Resolved } from "@gbt/core";
import { histParameters } from "@gbt/split-hist/internal";

export const approxParameters = {
  ...histParameters,
  proposal: {
    type: "choice",
    choices: ["global", "local"],
    default: "global",
    help: "When approx chooses its candidates: for each tree, or again for each node.",
  },
} as const satisfies Declarations;

export type ApproxSettings = Resolved<typeof approxParameters>;
