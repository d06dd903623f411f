// `leaves` holds a float32 for each row: 2²³ plus the number of its leaf, which so stands in the mantissa.
// Both tables have an entry for each node and output, node after node.

const MANTISSA: u32 = 0x7fffff;
const SUM_BYTES: usize = 16;
/** 1.5 × 2⁵². Added to a number below 2⁵¹, it leaves the nearest integer in the mantissa. */
const ROUNDER: f64 = 6755399441055744;
/** So many rows' leaves, and their sums for a few outputs, stay in cache. */
const TILE_ROWS: usize = 2048;

// @inline
function leafAt(at: usize): usize {
  return load<u32>(at) & MANTISSA;
}

// @inline
function addPair(sum: usize, pair: usize, scales: v128, rounder: v128): void {
  const scaled = f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(pair)), scales);
  v128.store(sum, i64x2.add(v128.load(sum), i64x2.sub(f64x2.add(scaled, rounder), rounder)));
}

/** Adds the rows' pairs, under each output's two float64 `scales`, to their leaves' two i64 at `sums`. */
export function sumVectors(
  _scratch: usize,
  leaves: usize,
  rows: usize,
  pairs: usize,
  planeBytes: usize,
  outputs: usize,
  scales: usize,
  sums: usize,
): void {
  const stride = outputs * SUM_BYTES;
  for (let first: usize = 0; first < rows; first += TILE_ROWS) {
    const tile = leaves + (first << 2);
    const end = leaves + (min(rows, first + TILE_ROWS) << 2);
    for (let output: usize = 0; output < outputs; ) {
      const plane = pairs + output * planeBytes + (first << 3);
      const at = output * SUM_BYTES;
      if (output + 4 <= outputs) {
        sumFour(tile, end, plane, planeBytes, scales + at, sums + at, stride);
        output += 4;
      } else {
        sumOne(tile, end, plane, scales + at, sums + at, stride);
        output++;
      }
    }
  }
}

// @noinline
function sumFour(
  first: usize,
  end: usize,
  pairs: usize,
  planeBytes: usize,
  scales: usize,
  sums: usize,
  stride: usize,
): void {
  const rounder = f64x2.splat(ROUNDER);
  const a = v128.load(scales);
  const b = v128.load(scales, 16);
  const c = v128.load(scales, 32);
  const d = v128.load(scales, 48);
  for (let at = first, pair = pairs; at < end; at += 4, pair += 8) {
    const sum = sums + leafAt(at) * stride;
    addPair(sum, pair, a, rounder);
    addPair(sum + SUM_BYTES, pair + planeBytes, b, rounder);
    addPair(sum + 2 * SUM_BYTES, pair + 2 * planeBytes, c, rounder);
    addPair(sum + 3 * SUM_BYTES, pair + 3 * planeBytes, d, rounder);
  }
}

// @noinline
function sumOne(
  first: usize,
  end: usize,
  pairs: usize,
  scales: usize,
  sums: usize,
  stride: usize,
): void {
  const rounder = f64x2.splat(ROUNDER);
  const own = v128.load(scales);
  for (let at = first, pair = pairs; at < end; at += 4, pair += 8)
    addPair(sums + leafAt(at) * stride, pair, own, rounder);
}

/** Adds each row's leaf's float32 `values` to its margins. */
export function addVectors(
  _scratch: usize,
  leaves: usize,
  rows: usize,
  values: usize,
  outputs: usize,
  margins: usize,
): void {
  const bytes = outputs << 2;
  for (let row: usize = 0, own = margins; row < rows; row++, own += bytes) {
    const leaf = values + leafAt(leaves + (row << 2)) * bytes;
    let at: usize = 0;
    for (; at + 16 <= bytes; at += 16)
      v128.store(own + at, f32x4.add(v128.load(own + at), v128.load(leaf + at)));
    for (; at < bytes; at += 4) store<f32>(own + at, load<f32>(own + at) + load<f32>(leaf + at));
  }
}
