import { findPeaks } from "../node_modules/@gbt/core/kernels/peaks";

/** So many bytes of a new plane stay in cache while the outputs are added to them. */
const TILE_BYTES: usize = 8192;

/**
 * Writes `size` new planes to `out`, each a weighted sum of the outputs' planes, and then calls
 * `findPeaks`. `weights` has a float32 for the gradient and one for the hessian, by new plane and then by
 * output. May run over to a multiple of two rows.
 */
export function projectOutputs(
  scratch: usize,
  pairs: usize,
  planeBytes: usize,
  outputs: usize,
  rows: usize,
  weights: usize,
  size: usize,
  out: usize,
  peaks: usize,
): void {
  for (let first: usize = 0; first < rows << 3; first += TILE_BYTES) {
    const bytes = min(TILE_BYTES, (rows << 3) - first);
    for (let plane: usize = 0; plane < size; plane++) {
      const to = out + plane * planeBytes + first;
      const own = weights + ((plane * outputs) << 3);
      for (let at: usize = 0; at < bytes; at += 16) v128.store(to + at, f32x4.splat(0));
      let output: usize = 0;
      for (; output + 4 <= outputs; output += 4)
        addFour(pairs + output * planeBytes + first, planeBytes, own + (output << 3), to, bytes);
      for (; output < outputs; output++)
        addOne(pairs + output * planeBytes + first, own + (output << 3), to, bytes);
    }
  }
  findPeaks(scratch, out, planeBytes, rows, size, peaks);
}

// @inline
function plusProduct(sums: v128, pairs: usize, weights: v128): v128 {
  return f32x4.add(sums, f32x4.mul(v128.load(pairs), weights));
}

// @noinline
function addFour(from: usize, planeBytes: usize, weights: usize, to: usize, bytes: usize): void {
  const a = v128.load64_splat(weights);
  const b = v128.load64_splat(weights, 8);
  const c = v128.load64_splat(weights, 16);
  const d = v128.load64_splat(weights, 24);
  for (let at: usize = 0; at < bytes; at += 16) {
    let sums = plusProduct(v128.load(to + at), from + at, a);
    sums = plusProduct(sums, from + planeBytes + at, b);
    sums = plusProduct(sums, from + 2 * planeBytes + at, c);
    v128.store(to + at, plusProduct(sums, from + 3 * planeBytes + at, d));
  }
}

// @inline
function addOne(from: usize, weights: usize, to: usize, bytes: usize): void {
  const own = v128.load64_splat(weights);
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(to + at, plusProduct(v128.load(to + at), from + at, own));
}
