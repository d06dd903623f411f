// Divides what is left of the arena between histograms and bins.
import { allMax, type FinderContext } from "@gbt/core";
import { histogramBytesOf } from "../bins/bin-layout.js";
import type { Overflow } from "../bins/page-store.js";
import type { Binning } from "../cuts/cuts.js";
import { type HistSettings, MEBIBYTE } from "../parameters.js";
import { MIN_HISTOGRAMS } from "./histogram-pool.js";

/** Histograms get at most this share of the free memory, unless the fewest that will do need more. */
const HISTOGRAM_SHARE = 1 / 4;
/** For what is allocated as trees grow, and for a batch of raw values with the cuts to bin it by. */
const SPARE = { share: 1 / 32, bytes: 4 * MEBIBYTE, perBin: 8 };

export async function budgetOf(
  binnings: readonly Binning[],
  settings: HistSettings,
  { executor: { arena }, collective, storage, outputs = 1 }: FinderContext,
): Promise<{ histogramMemory: number; overflow?: Overflow }> {
  const entries = binnings.reduce((sum, { bins }) => sum + bins + 1, 0);
  const own = Math.min(settings.histogramMemory * MEBIBYTE, HISTOGRAM_SHARE * arena.free);
  // Processes must keep the same histograms, so all take the least.
  const [negated] = await allMax(collective, [-own]);
  const histograms = Math.max(-negated, MIN_HISTOGRAMS * outputs * histogramBytesOf(binnings));
  const spare = SPARE.share * arena.free + SPARE.bytes + SPARE.perBin * entries;
  return {
    histogramMemory: histograms / MEBIBYTE,
    overflow: storage && { storage, bytes: arena.free - histograms - spare },
  };
}
