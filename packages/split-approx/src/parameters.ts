import type { Declarations, Resolved } from "@gbt/core";
import { hist } from "@gbt/split-hist";

export const approxParameters = {
  ...hist.parameters,
  proposal: {
    type: "choice",
    choices: ["global", "local"],
    default: "global",
    help: "When approx chooses its candidates: for each tree, or again for each node.",
  },
} as const satisfies Declarations;

export type ApproxSettings = Resolved<typeof approxParameters>;
