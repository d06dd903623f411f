// AssemblyScript. Each kernel stands in for a metric's script, with the same results bit for bit.
import { widenLow } from "../node_modules/@gbt/core/kernels/lanes";
import { logLanes } from "../node_modules/@gbt/core/kernels/log";
import { findRanks, SWEEP_BYTES } from "./ranks";

export { countHigher, sortScores } from "./auc";

const MIN_PROBABILITY: f32 = 1e-16;

/** Writes a float64 loss for each row, whose label must be 0 or 1. May run over by one row. */
export function hardLogLosses(
  _scratch: usize,
  predictions: usize,
  labels: usize,
  rows: usize,
  out: usize,
): void {
  const one = f64x2.splat(1);
  let at: usize = 0;
  do {
    const p = widenLow(v128.load64_zero(predictions + at));
    const y = widenLow(v128.load64_zero(labels + at));
    const given = f64x2.add(f64x2.mul(y, p), f64x2.mul(f64x2.sub(one, y), f64x2.sub(one, p)));
    v128.store(out + 2 * at, surprises(given));
    at += 8;
  } while (at < rows << 2);
}

/** The same for `outputs` probabilities a row, and labels that are classes. */
export function classLogLosses(
  _scratch: usize,
  predictions: usize,
  labels: usize,
  rows: usize,
  outputs: usize,
  out: usize,
): void {
  for (let row: usize = 0; row < rows; row++) {
    const label = usize(load<f32>(labels + (row << 2)));
    store<f64>(out + (row << 3), load<f32>(predictions + ((row * outputs + label) << 2)));
  }
  let at = out;
  do {
    v128.store(at, surprises(v128.load(at)));
    at += 16;
  } while (at < out + (rows << 3));
}

// @inline
function surprises(probabilities: v128): v128 {
  const logs = logLanes(f64x2.pmax(probabilities, f64x2.splat(MIN_PROBABILITY)));
  // Subtracted from zero, or from NaN if the prediction was not finite.
  return f64x2.sub(f64x2.sub(probabilities, probabilities), logs);
}

/**
 * Writes each group's labels to `ranked`, and its predictions to `scores`, in order of prediction.
 * `bounds` holds words: where each of
 * `count` groups starts, then where the last ends. Scratch holds two words a row.
 */
export function rankLabels(
  scratch: usize,
  bounds: usize,
  count: usize,
  predictions: usize,
  labels: usize,
  ranked: usize,
  scores: usize,
): void {
  for (let bound = bounds; bound < bounds + (count << 2); bound += 4) {
    const first = load<u32>(bound) << 2;
    const bytes = (load<u32>(bound, 4) << 2) - first;
    findRanks(predictions + first, bytes >> 2, scratch, scratch + bytes + SWEEP_BYTES);
    for (let at: usize = 0; at < bytes; at += 4) {
      const to = first + (load<u32>(scratch + at) << 2);
      store<f32>(ranked + to, load<f32>(labels + first + at));
      store<f32>(scores + to, load<f32>(predictions + first + at));
    }
  }
}
