import {
  fromSortKey,
  isMissing,
  sortKey,
} from "../../node_modules/@gbt/split-core/kernels/records";
import { ITEM_BYTES, sortItems } from "../../node_modules/@gbt/split-core/kernels/sort";

// An item here is a value's sort key, then its float32 weight.
/** The cap settles in a few passes; this bounds the contrived cases. */
const MAX_CAP_PASSES = 64;

/**
 * Chooses cuts that divide a sample of one feature into at most `bins` bins of about equal weight.
 * Writes their number to `out`, then the float32 cuts: the first value of every bin but the first.
 *
 * A value heavier than a bin counts as one bin's worth, so that a common value (or one huge weight)
 * does not use up the bins of the rest. `work` has room for two items a row.
 */
export function quantileCuts(
  scratch: usize,
  values: usize,
  stride: usize,
  weights: usize,
  rows: usize,
  bins: usize,
  work: usize,
  out: usize,
): void {
  const spare = work + rows * ITEM_BYTES;
  let count: usize = 0;
  for (let row: usize = 0; row < rows; row++) {
    const value = load<f32>(values + row * stride);
    store<u32>(work + count * ITEM_BYTES, sortKey(value));
    store<f32>(work + count * ITEM_BYTES, load<f32>(weights + (row << 2)), 4);
    count += usize(!isMissing(value));
  }
  sortItems(scratch, work, spare, count);
  cutsOfValues(work, spare, mergeEqual(work, count, spare), bins, out);
}

/** The same, from an item per different value, ascending, and each one's float64 weight at `totals`. */
export function cutsOfValues(
  items: usize,
  totals: usize,
  distinct: usize,
  bins: usize,
  out: usize,
): void {
  const cap = distinct > bins ? binWeight(totals, distinct, bins) : 0;
  let cuts: usize = 0;
  let below: f64 = 0;
  let previous: usize = 0;
  for (let i: usize = 0; i < distinct; i++) {
    // A value belongs to the bin that holds the middle of its weight.
    const weight = min(cap, load<f64>(totals + (i << 3)));
    const bin = cap > 0 ? min(bins - 1, usize((below + weight / 2) / cap)) : i;
    if (i > 0 && bin > previous) {
      store<f32>(out + (++cuts << 2), fromSortKey(load<u32>(items + i * ITEM_BYTES)));
    }
    previous = bin;
    below += weight;
  }
  store<u32>(out, cuts);
}

/** Keeps one item per value, writes each value's float64 weight to `totals`, and counts them. */
function mergeEqual(items: usize, count: usize, totals: usize): usize {
  let distinct: usize = 0;
  for (let i: usize = 0; i < count; distinct++) {
    const key = load<u32>(items + i * ITEM_BYTES);
    let total: f64 = 0;
    for (; i < count && load<u32>(items + i * ITEM_BYTES) === key; i++) {
      total += load<f32>(items + i * ITEM_BYTES, 4);
    }
    store<u32>(items + distinct * ITEM_BYTES, key);
    store<f64>(totals + (distinct << 3), total);
  }
  return distinct;
}

/** The weight t of one bin: the weights, each capped at t, add up to `bins` × t. */
function binWeight(totals: usize, distinct: usize, bins: usize): f64 {
  let cap = f64.MAX_VALUE;
  for (let pass = 0; pass < MAX_CAP_PASSES; pass++) {
    let heavy: usize = 0;
    let light: f64 = 0;
    for (let i: usize = 0; i < distinct; i++) {
      const total = load<f64>(totals + (i << 3));
      if (total > cap) heavy++;
      else light += total;
    }
    const lower = light / f64(bins - heavy);
    if (heavy >= bins || lower >= cap) break;
    cap = lower;
  }
  return cap;
}
