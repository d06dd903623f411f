import type { Declarations, Resolved } from "@gbt/core";

/** The declarations of the two parameters that limit categorical splits, for a finder to include in its own. */
export const categoryParameters = {
  maxCatToOnehot: {
    type: "integer",
    min: 1,
    default: 4,
    help: "A categorical feature with fewer levels than this splits off one category at a time.",
  },
  maxCatThreshold: {
    type: "integer",
    min: 1,
    default: 64,
    help: "Other categorical splits send fewer categories than this to their listed side.",
  },
} as const satisfies Declarations;

export type CategorySettings = Resolved<typeof categoryParameters>;
