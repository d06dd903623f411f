import { type Declarations, LIMITS, type Resolved } from "@gbt/core";
import { categoryParameters } from "@gbt/split-core";

export const MEBIBYTE = 1024 * 1024;

export const histParameters = {
  maxBin: {
    type: "integer",
    min: 2,
    max: LIMITS.levels,
    default: 256,
    help: "Most bins for a numeric feature.",
  },
  ...categoryParameters,
  histogramMemory: {
    type: "number",
    above: 0,
    max: 2048,
    default: 64,
    help: "MiB of histograms to keep for reuse; at least four are kept. Never changes the result.",
  },
} as const satisfies Declarations;

export type HistSettings = Resolved<typeof histParameters>;
