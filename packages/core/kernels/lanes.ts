// AssemblyScript, as is all of this folder. Other packages compile it: this one ships no WebAssembly.

/** A vector whose first 64 bits are the last 64 of this one. */
// @inline
export function upperHalf(x: v128): v128 {
  return v128.shuffle<u64>(x, x, 1, 1);
}

/** The first two of four float32, as float64. */
// @inline
export function widenLow(x: v128): v128 {
  return f64x2.promote_low_f32x4(x);
}

// @inline
export function widenHigh(x: v128): v128 {
  return f64x2.promote_low_f32x4(upperHalf(x));
}

/** Four float64, rounded to float32. */
// @inline
export function narrow(low: v128, high: v128): v128 {
  return v128.shuffle<u64>(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high), 0, 2);
}
