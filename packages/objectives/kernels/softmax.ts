// Scratch holds, for every four rows of a block, one vector per class: its margins less the largest,
// and then their eˣ. After those, each four rows have one for the sum of their eˣ.
import { exponentiate } from "../node_modules/@gbt/core/kernels/exp";
import { narrow, widenHigh, widenLow } from "../node_modules/@gbt/core/kernels/lanes";
import { findPeaks } from "../node_modules/@gbt/core/kernels/peaks";
import { MIN_HESSIAN, storePairs } from "./pairs";

/** A block has about this many bytes of margins. */
const BLOCK_BYTES: usize = 16384;
/** The last vectors may be overrun by this much. */
const OVERRUN: usize = 48;

export function softmax(
  scratch: usize,
  margins: usize,
  labels: usize,
  weights: usize,
  pairs: usize,
  planeBytes: usize,
  rows: usize,
  outputs: usize,
  peaks: usize,
): void {
  const step = max<usize>(1, BLOCK_BYTES / (outputs * 16)) * 16;
  const sums = scratch + step * outputs + OVERRUN;
  for (let first: usize = 0; first < rows * 4; first += step) {
    const bytes = min(step, ((rows * 4 + 15) & ~15) - first);
    for (let at: usize = 0; at < bytes; at += 16) {
      const lastRow = rows - 1 - (first + at) / 4;
      gatherFour(margins + (first + at) * outputs, outputs, lastRow, scratch + at * outputs);
    }
    exponentiate(scratch, scratch, bytes * outputs, 0);
    for (let at: usize = 0; at < bytes; at += 16)
      v128.store(sums + at, sumOf(scratch + at * outputs, outputs));
    for (let own: usize = 0; own < outputs; own++) {
      const plane = pairs + own * planeBytes + 2 * first;
      const ofRows = weights ? weights + first : 0;
      storeClass(
        scratch + own * 16,
        outputs * 16,
        sums,
        bytes,
        f32(own),
        labels + first,
        ofRows,
        plane,
      );
    }
  }
  findPeaks(scratch, pairs, planeBytes, rows, outputs, peaks);
}

/** Lanes past `lastRow` repeat it. */
// @noinline
function gatherFour(margins: usize, classes: usize, lastRow: usize, vectors: usize): void {
  const bytes = classes * 4;
  const second = margins + min<usize>(1, lastRow) * bytes;
  const third = margins + min<usize>(2, lastRow) * bytes;
  const fourth = margins + min<usize>(3, lastRow) * bytes;
  // Four classes at a time. Those past the last are written too, and never read.
  for (let at: usize = 0; at < bytes; at += 16) {
    const a = v128.load(margins + at);
    const b = v128.load(second + at);
    const c = v128.load(third + at);
    const d = v128.load(fourth + at);
    const lowAB = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
    const lowCD = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
    const highAB = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
    const highCD = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
    v128.store(vectors + at * 4, v128.shuffle<u64>(lowAB, lowCD, 0, 2));
    v128.store(vectors + at * 4, v128.shuffle<u64>(lowAB, lowCD, 1, 3), 16);
    v128.store(vectors + at * 4, v128.shuffle<u64>(highAB, highCD, 0, 2), 32);
    v128.store(vectors + at * 4, v128.shuffle<u64>(highAB, highCD, 1, 3), 48);
  }
  const end = vectors + bytes * 4;
  let largest = v128.load(vectors);
  for (let at = vectors + 16; at < end; at += 16) largest = f32x4.pmax(largest, v128.load(at));
  for (let at = vectors; at < end; at += 16) v128.store(at, f32x4.sub(v128.load(at), largest));
}

// @inline
function sumOf(powers: usize, classes: usize): v128 {
  let low = f64x2.splat(0);
  let high = low;
  for (let power = powers; power < powers + classes * 16; power += 16) {
    low = f64x2.add(low, widenLow(v128.load(power)));
    high = f64x2.add(high, widenHigh(v128.load(power)));
  }
  return narrow(low, high);
}

/** One class for all the block's rows, so that its plane is written in sequence. Its powers are `stride` bytes apart. */
// @noinline
function storeClass(
  powers: usize,
  stride: usize,
  sums: usize,
  bytes: usize,
  label: f32,
  labels: usize,
  weights: usize,
  plane: usize,
): void {
  const one = f32x4.splat(1);
  const least = f32x4.splat(MIN_HESSIAN);
  const own = f32x4.splat(label);
  let power = powers;
  let at: usize = 0;
  do {
    const p = f32x4.div(v128.load(power), v128.load(sums + at));
    const grad = f32x4.sub(p, v128.and(one, f32x4.eq(v128.load(labels + at), own)));
    const hess = f32x4.pmax(f32x4.mul(f32x4.add(p, p), f32x4.sub(one, p)), least);
    storePairs(plane, weights, at, grad, hess);
    power += stride;
    at += 16;
  } while (at < bytes);
}
