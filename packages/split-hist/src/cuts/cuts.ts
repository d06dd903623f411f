import { type FinderContext, ranges, type TrainingRows } from "@gbt/core";
import { COST } from "../costs.js";
import * as kernels from "../generated/kernels.js";
import { type Survey, survey } from "./survey.js";
import { FULL_CEILING, type ValueSketch } from "./value-sketch.js";

/** The codes that one byte can hold. */
export const BYTE_CODES = 256;
/** Each feature being sorted needs its own room, so only this many are sorted at once. */
export const MAX_SORTS = 16;
export const SORT_BYTES_PER_ROW = 16;

/** How one feature's values become codes. */
export interface Binning {
  readonly bins: number;
  readonly hasMissing: boolean;
  /** For a numeric feature, each bin's upper limit, which is not in it. These are the thresholds. */
  readonly cuts?: Float32Array;
}

/**
 * Chooses cuts that do not depend on how the rows are divided: every distinct value but the smallest
 * when they fit in `maxBin`, as in XGBoost, and otherwise weighted quantiles of a sample.
 */
export function chooseCuts(
  data: TrainingRows,
  maxBin: number,
  context: FinderContext,
): Promise<Binning[]> {
  return context.executor.arena.temporarily(async () => {
    const found = await survey(data, maxBin, context);
    const fits = ({ ceiling, values }: ValueSketch): boolean =>
      ceiling === FULL_CEILING && values.length <= maxBin;
    const manyValued = data.features.flatMap(({ levels }, feature) =>
      levels === undefined && !fits(found.features[feature]) ? [feature] : [],
    );
    const quantiles = await quantileCuts(found, manyValued, maxBin, context);
    const sampled = found.sampleWeights.length < data.totalRows;
    return data.features.map(({ levels }, feature): Binning => {
      const { hasMissing, largest, values } = found.features[feature];
      if (levels !== undefined) return { bins: levels, hasMissing };
      if (largest === -Infinity) return { bins: 0, hasMissing, cuts: new Float32Array(0) };
      let inner = quantiles.get(feature) ?? values.subarray(1);
      if (sampled && quantiles.has(feature))
        inner = topUp(inner, values, quantileBins(maxBin, hasMissing) - 1);
      return binningOf(inner, largest, hasMissing);
    });
  });
}

/** Each categorical feature's number of categories, and 0 for the others. */
export function levelsOf(binnings: readonly Binning[]): number[] {
  return binnings.map(({ bins, cuts }) => (cuts ? 0 : bins));
}

/** The last cut, above every value. */
export function cutAbove(largest: number): number {
  return Math.fround(largest + Math.fround(Math.abs(largest) + Math.fround(1e-5)));
}

/** `inner` holds the first value of every bin but the first. */
export function binningOf(inner: Float32Array, largest: number, hasMissing: boolean): Binning {
  const cuts = new Float32Array(inner.length + 1);
  cuts.set(inner);
  cuts[inner.length] = cutAbove(largest);
  return { bins: cuts.length, hasMissing, cuts };
}

/** Giving up one bin of 256 leaves a code for missing values within one byte. */
export function quantileBins(maxBin: number, hasMissing: boolean): number {
  return maxBin === BYTE_CODES && hasMissing ? maxBin - 1 : maxBin;
}

/**
 * A feature that is nearly always missing, or nearly always one value, shows few of its values in a
 * sample of the rows. The cuts that it leaves unused go to evenly spaced values of its sketch.
 */
export function topUp(cuts: Float32Array, values: Float32Array, most: number): Float32Array {
  const others: number[] = [];
  for (let i = 1, cut = 0; i < values.length; i++) {
    while (cut < cuts.length && cuts[cut] < values[i]) cut++;
    if (cut === cuts.length || cuts[cut] !== values[i]) others.push(values[i]);
  }
  const room = Math.min(most - cuts.length, others.length);
  const all = new Float32Array(cuts.length + room);
  for (let at = 0, cut = 0, added = 0; at < all.length; at++) {
    const other =
      added < room ? others[Math.floor(((added + 0.5) * others.length) / room)] : Infinity;
    const earlier = cut < cuts.length && cuts[cut] < other;
    all[at] = earlier ? cuts[cut++] : other;
    if (!earlier) added++;
  }
  return all;
}

async function quantileCuts(
  { features, sample, sampleWeights }: Survey,
  manyValued: readonly number[],
  maxBin: number,
  { executor }: FinderContext,
): Promise<Map<number, Float32Array>> {
  const rows = sampleWeights.length;
  const rooms = Array.from(
    { length: Math.min(MAX_SORTS, executor.threads, manyValued.length) },
    () => ({
      work: executor.arena.allocate(Uint8Array, rows * SORT_BYTES_PER_ROW),
      out: executor.arena.allocate(Uint32Array, maxBin),
    }),
  );
  const cuts = new Map<number, Float32Array>();
  for (const [first, end] of ranges(manyValued.length, rooms.length)) {
    const batch = manyValued.slice(first, end);
    const tasks = batch.map((feature, i) => {
      const bins = quantileBins(maxBin, features[feature].hasMissing);
      return {
        values: sample.byteOffset + 4 * feature,
        stride: 4 * features.length,
        weights: sampleWeights.byteOffset,
        rows,
        bins,
        work: rooms[i].work.byteOffset,
        out: rooms[i].out.byteOffset,
      };
    });
    await executor.run(kernels.quantileCuts, tasks, batch.length * rows * COST.sortValue);
    batch.forEach((feature, i) => {
      const { out } = rooms[i];
      cuts.set(feature, new Float32Array(new Float32Array(out.buffer, out.byteOffset + 4, out[0])));
    });
  }
  return cuts;
}
