// A category's key is its leaf weight, rounded to float32 as XGBoost's is, as an i32 that orders the same way.
import { ENTRY_BYTES } from "../../src/scoring/layout";
import {
  alpha,
  EXTRA_BITS,
  EXTRA_MASK,
  gradUnit,
  hessUnit,
  lambda,
  maxDeltaStep,
  precise,
} from "./best-split";

/** The key of an infinite weight. */
export const LARGEST_KEY: i32 = 0x7f800000;

/** An integer's low half, set into the mantissa of the first, is added to it; so is its high half, into the second. */
const LOW_CARRIER: f64 = f64(u64(1) << 52);
const HIGH_CARRIER: f64 = LOW_CARRIER * f64(u64(1) << 32) + f64(u64(1) << 63);
/** With room to spare. Only below this does rounding a float64 twice differ from rounding it once. */
const SMALLEST_NORMAL_FLOAT32: f64 = 2e-38;

/** Two i64 times a power of two, which has already multiplied the carriers. */
// @inline
function toFloats(sums: v128, low: v128, high: v128, carriers: v128): v128 {
  const highs = f64x2.sub(v128.xor(i64x2.shr_u(sums, 32), high), carriers);
  return f64x2.add(highs, v128.shuffle<u32>(sums, low, 0, 5, 2, 7));
}

/** `leafWeight` for two entries at a time. It may read one entry, and write one key, too many. */
// @noinline
export function writeKeys(entries: usize, count: usize, keys: usize): void {
  const units = f64x2(gradUnit, hessUnit);
  const low = f64x2.mul(units, f64x2.splat(LOW_CARRIER));
  const high = f64x2.mul(units, f64x2.splat(HIGH_CARRIER));
  const carriers = f64x2.add(low, high);
  const zero = f64x2.splat(0);
  const alphas = f64x2.splat(alpha);
  const lambdas = f64x2.splat(lambda);
  const largest = f64x2.splat(maxDeltaStep > 0 ? maxDeltaStep : f64.POSITIVE_INFINITY);
  const leastWeight = alpha > 0 ? 0 : gradUnit / (f64(i64.MAX_VALUE) * hessUnit + lambda);
  const roundsTwice = !precise && leastWeight < SMALLEST_NORMAL_FLOAT32;
  const end = keys + (count << 2);
  let entry = entries;
  let key = keys;
  do {
    const a = toFloats(v128.load(entry), low, high, carriers);
    const b = toFloats(v128.load(entry, ENTRY_BYTES), low, high, carriers);
    const hess = v128.shuffle<u64>(a, b, 1, 3);
    const shrunk = f64x2.sub(f64x2.abs(v128.shuffle<u64>(a, b, 0, 2)), alphas);
    let size = f64x2.div(f64x2.pmax(shrunk, zero), f64x2.add(hess, lambdas));
    size = v128.and(f64x2.pmin(size, largest), f64x2.gt(hess, zero));
    if (roundsTwice) size = round24(size);
    // The weight has the other sign than the gradient.
    const negative = i32x4.shr_s(v128.shuffle<u32>(a, b, 1, 3, 5, 7), 31);
    const signs = v128.shuffle<u32>(negative, negative, 0, 2, 0, 2);
    const bits = f32x4.demote_f64x2_zero(size);
    v128.store64_lane(key, i32x4.sub(signs, v128.xor(bits, signs)), 0);
    entry += 2 * ENTRY_BYTES;
    key += 8;
  } while (key < end);
}

// @inline
function round24(values: v128): v128 {
  const odd = v128.and(i64x2.shr_u(values, i32(EXTRA_BITS)), i64x2.splat(1));
  const raised = i64x2.add(i64x2.add(values, i64x2.splat(EXTRA_MASK >> 1)), odd);
  return v128.and(raised, i64x2.splat(~EXTRA_MASK));
}

/** Writes the keys in reverse and negated, which reverses their order, that of equals included. */
export function mirrorKeys(keys: usize, count: usize, out: usize): void {
  for (let at: usize = 0, bytes = count << 2; at < bytes; at += 16) {
    const four = v128.load(keys + bytes - 16 - at);
    v128.store(out + at, i32x4.neg(v128.shuffle<u32>(four, four, 3, 2, 1, 0)));
  }
}
