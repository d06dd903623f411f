import { exp2, exponentiate } from "../node_modules/@gbt/core/kernels/exp";
import { narrow, widenHigh, widenLow } from "../node_modules/@gbt/core/kernels/lanes";

/** Beyond this, eˣ is zero or infinite as a float32 anyway. */
const LIMIT: f64 = 200;

// @inline
function expOfNegative(x: v128): v128 {
  return exp2(f64x2.pmin(f64x2.pmax(f64x2.neg(x), f64x2.splat(-LIMIT)), f64x2.splat(LIMIT)));
}

/**
 * `applyLink` of @gbt/model for "logistic", from float32 margins, or float64 if `wide`, to float32.
 * May run over to a multiple of four.
 */
export function logisticLink(
  _scratch: usize,
  margins: usize,
  wide: bool,
  count: usize,
  out: usize,
): void {
  const one = f32x4.splat(1);
  let at: usize = 0;
  do {
    const low = wide ? v128.load(margins + 2 * at) : widenLow(v128.load(margins + at));
    const high = wide ? v128.load(margins + 2 * at, 16) : widenHigh(v128.load(margins + at));
    const odds = narrow(expOfNegative(low), expOfNegative(high));
    v128.store(out + at, f32x4.div(one, f32x4.add(one, odds)));
    at += 16;
  } while (at < count << 2);
}

/** The same for "softmax". May run over to a multiple of eight. */
export function softmaxLink(
  _scratch: usize,
  margins: usize,
  wide: bool,
  count: usize,
  outputs: usize,
  out: usize,
): void {
  const end = out + (count << 2);
  const bytes = outputs << 2;
  for (let at: usize = 0; at < count << 2; at += 16)
    v128.store(
      out + at,
      wide
        ? narrow(v128.load(margins + 2 * at), v128.load(margins + 2 * at, 16))
        : v128.load(margins + at),
    );
  for (let row = out; row < end; row += bytes) {
    let largest = v128.load32_zero(row);
    for (let at = row + 4; at < row + bytes; at += 4)
      largest = f32x4.pmax(largest, v128.load32_zero(at));
    for (let at = row; at < row + bytes; at += 4)
      store<f32>(at, load<f32>(at) - f32x4.extract_lane(largest, 0));
  }
  exponentiate(out, out, count << 2, 0);
  for (let row = out; row < end; row += bytes) {
    let sum: f64 = 0;
    for (let at = row; at < row + bytes; at += 4) sum += load<f32>(at);
    for (let at = row; at < row + bytes; at += 4) store<f32>(at, load<f32>(at) / f32(sum));
  }
}
