// A category's key is its leaf weight, rounded to float32 as XGBoost's is, as an i32 that orders the same way.
import { ENTRY_BYTES } from "../src/layout";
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
import { HIGH_UNIT } from "./bound";

/** The key of an infinite weight. */
export const LARGEST_KEY: i32 = 0x7f800000;

/** Two i64, from their [high, high, low, low] halves. The low ones are offset by 2³¹, to be signed. */
// @inline
function toFloats(halves: v128): v128 {
  const high = f64x2.mul(f64x2.convert_low_i32x4_s(halves), f64x2.splat(HIGH_UNIT));
  const low = f64x2.convert_low_i32x4_s(v128.shuffle<u32>(halves, halves, 2, 3, 2, 3));
  return f64x2.add(high, f64x2.add(low, f64x2.splat(HIGH_UNIT / 2)));
}

/** `leafWeight` for two entries at a time. It may read one entry, and write one key, too many. */
export function writeKeys(entries: usize, count: usize, keys: usize): void {
  const offset = i64x2.splat(0x80000000);
  const zero = f64x2.splat(0);
  const gradUnits = f64x2.splat(gradUnit);
  const hessUnits = f64x2.splat(hessUnit);
  const alphas = f64x2.splat(alpha);
  const lambdas = f64x2.splat(lambda);
  const largest = f64x2.splat(maxDeltaStep > 0 ? maxDeltaStep : f64.POSITIVE_INFINITY);
  const rounds = !precise;
  const end = keys + (count << 2);
  let entry = entries;
  let key = keys;
  do {
    const a = v128.xor(v128.load(entry), offset);
    const b = v128.xor(v128.load(entry, ENTRY_BYTES), offset);
    const grads = v128.shuffle<u32>(a, b, 1, 5, 0, 4);
    const hess = toFloats(v128.shuffle<u32>(a, b, 3, 7, 2, 6));
    const shrunk = f64x2.sub(f64x2.mul(f64x2.abs(toFloats(grads)), gradUnits), alphas);
    let size = f64x2.div(f64x2.pmax(shrunk, zero), f64x2.add(f64x2.mul(hess, hessUnits), lambdas));
    size = v128.and(f64x2.pmin(size, largest), f64x2.gt(hess, zero));
    if (rounds) size = round24(size);
    // The weight has the other sign than the gradient.
    const negative = i32x4.shr_s(grads, 31);
    const bits = f32x4.demote_f64x2_zero(size);
    v128.store64_lane(key, i32x4.sub(negative, v128.xor(bits, negative)), 0);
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
