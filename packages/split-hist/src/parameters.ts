import { type Declarations, MAX_LEVELS, type Resolved } from "@gbt/core/internal";

export const histParameters = {
  maxBin: {
    type: "integer",
    min: 2,
    max: MAX_LEVELS,
    default: 256,
    help: "Most bins for a numeric feature.",
  },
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
  histogramMemory: {
    type: "number",
    above: 0,
    max: 2048,
    default: 64,
    help: "MiB of histograms to keep for reuse; at least four are kept. Never changes the result.",
  },
} as const satisfies Declarations;

export type HistSettings = Resolved<typeof histParameters>;
