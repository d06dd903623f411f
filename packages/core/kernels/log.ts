// The same operations in the same order as `log` and `log1p` in ../src/arithmetic/math.ts, for positive normal numbers.
import { horner, LN2_HIGH, LN2_LOW, MANTISSA_BITS } from "./exp";

const EXPONENT_BIAS: f64 = 1023;
/** 2⁵². A small integer in its mantissa is added to it. */
const CARRIER: f64 = 4503599627370496;

/** ln x in two float64 lanes. */
// @inline
export function logLanes(x: v128): v128 {
  const one = f64x2.splat(1);
  const biased = v128.or(i64x2.shr_u(x, MANTISSA_BITS), f64x2.splat(CARRIER));
  const mantissa = v128.or(v128.andnot(x, f64x2.splat(Infinity)), one);
  const halved = f64x2.gt(mantissa, f64x2.splat(Math.SQRT2));
  // A true lane is −1, so this takes one from the exponent field.
  const m = i64x2.add(mantissa, i64x2.shl(halved, MANTISSA_BITS));
  const k = f64x2.sub(i64x2.sub(biased, halved), f64x2.splat(CARRIER + EXPONENT_BIAS));
  const t = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
  const s = f64x2.mul(t, t);
  const tail = horner(1 / 13, s, horner(1 / 15, s, horner(1 / 17, s, f64x2.splat(1 / 19))));
  const middle = horner(1 / 7, s, horner(1 / 9, s, horner(1 / 11, s, tail)));
  const series = horner(1, s, horner(1 / 3, s, horner(1 / 5, s, middle)));
  const rest = f64x2.add(f64x2.mul(f64x2.add(t, t), series), f64x2.mul(k, f64x2.splat(LN2_LOW)));
  return f64x2.add(f64x2.mul(k, f64x2.splat(LN2_HIGH)), rest);
}

/** ln(1 + x), for x ≥ 0. */
export function log1p(x: f64): f64 {
  const sum = 1 + x;
  if (sum === 1 || sum === Infinity) return x;
  return (f64x2.extract_lane(logLanes(f64x2.splat(sum)), 0) * x) / (sum - 1);
}
