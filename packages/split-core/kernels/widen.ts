/** 1.5 × 2⁵². Added to a number below 2⁵¹, it leaves the nearest integer in the mantissa. */
export const ROUNDER: f64 = 6755399441055744;

/** What is taken from a rounded number's bits to leave the integer. Where rows are counted, a hessian keeps 1 more. */
// @inline
export function originOf(counts: bool): v128 {
  return i64x2.sub(f64x2.splat(ROUNDER), i64x2(0, i64(counts)));
}

/** The float32 gradient and hessian at `pair` as two i64, under their float64 scales. */
// @inline
export function widen(pair: usize, scales: v128, origin: v128): v128 {
  const scaled = f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(pair)), scales);
  // A hessian in (0, 1) becomes 1, so a side that holds rows never looks empty.
  const positive = f64x2.gt(scaled, f64x2(f64.POSITIVE_INFINITY, 0));
  const raised = v128.bitselect(f64x2.pmax(scaled, f64x2.splat(1)), scaled, positive);
  return i64x2.sub(f64x2.add(raised, f64x2.splat(ROUNDER)), origin);
}
