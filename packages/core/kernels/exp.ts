// The same operations in the same order as `exp` in ../src/arithmetic/math.ts, so the two agree bit for bit.
import { narrow, widenHigh, widenLow } from "./lanes";

export const LN2_HIGH: f64 = 0.6931471803691238;
export const LN2_LOW: f64 = 1.9082149292705877e-10;
/** 1.5 × 2⁵². Added to a smaller number, it leaves the nearest integer in the mantissa. */
const ROUNDER: f64 = 6755399441055744;
/** Beyond this, eˣ is zero or infinite as a float32 anyway. */
const LIMIT: f32 = 200;
export const MANTISSA_BITS = 52;

/** c + s × rest, in both lanes. */
// @inline
export function horner(c: f64, s: v128, rest: v128): v128 {
  return f64x2.add(f64x2.splat(c), f64x2.mul(s, rest));
}

/** eˣ in two float64 lanes, for |x| up to 700. */
// @inline
export function exp2(x: v128): v128 {
  const shifted = horner(ROUNDER, x, f64x2.splat(Math.LOG2E));
  const k = f64x2.sub(shifted, f64x2.splat(ROUNDER));
  const r = f64x2.sub(
    f64x2.sub(x, f64x2.mul(k, f64x2.splat(LN2_HIGH))),
    f64x2.mul(k, f64x2.splat(LN2_LOW)),
  );
  const s = f64x2.mul(r, r);
  const evenTail = horner(1 / 720, s, horner(1 / 40320, s, f64x2.splat(1 / 3628800)));
  const even = horner(1, s, horner(1 / 2, s, horner(1 / 24, s, evenTail)));
  const oddTail = horner(1 / 5040, s, horner(1 / 362880, s, f64x2.splat(1 / 39916800)));
  const odd = horner(1, s, horner(1 / 6, s, horner(1 / 120, s, oddTail)));
  // Adding k to the exponent field multiplies by 2ᵏ.
  return i64x2.add(f64x2.add(even, f64x2.mul(r, odd)), i64x2.shl(shifted, MANTISSA_BITS));
}

/** eˣ in four float32 lanes. Computed in float64, so it rounds as the C library's `expf` does. */
// @inline
export function exp4(x: v128): v128 {
  const clamped = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-LIMIT)), f32x4.splat(LIMIT));
  return narrow(exp2(widenLow(clamped)), exp2(widenHigh(clamped)));
}

/** Writes eˣ for float32 values, each first flipped in these bits. May run over to a multiple of eight. */
// @noinline
export function exponentiate(from: usize, to: usize, bytes: usize, flipped: i32): void {
  const flips = i32x4.splat(flipped);
  let at: usize = 0;
  do {
    const first = exp4(v128.xor(v128.load(from + at), flips));
    const second = exp4(v128.xor(v128.load(from + at, 16), flips));
    v128.store(to + at, first);
    v128.store(to + at, second, 16);
    at += 32;
  } while (at < bytes);
}
