import type { SplitFinder } from "@gbt/core";

/** What every finder has that scores its splits with this package's kernels. */
export const SCAN_OPTIONS = {
  categorical: true,
  monotone: true,
  unseenMissing: true,
  extraTrees: true,
  minDataInLeaf: true,
  smoothing: true,
} satisfies SplitFinder["supports"];
