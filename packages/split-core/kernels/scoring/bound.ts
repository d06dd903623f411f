// Cheap tests that rule candidates out before they are scored.
import { bar, leastHess, totalGrad, totalHess, unitLambda } from "./best-split";

/** What 1 in the high half of an i64 stands for. */
export const HIGH_UNIT: f64 = 4294967296;

// @inline
function larger(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

/**
 * Whether any of some candidates might. Lanes 1 and 3 of `low` and `high` bound the high halves of
 * one side's sums; each side is given the largest |G| and the least H that those bounds allow.
 */
// @inline
export function mayReachBar(low: v128, high: v128): bool {
  // One unit to spare on each side covers the low halves and the rounding of the totals.
  const gradLow = (f64(i32x4.extract_lane(low, 1)) - 1) * HIGH_UNIT;
  const gradHigh = (f64(i32x4.extract_lane(high, 1)) + 2) * HIGH_UNIT;
  const hessLow = (f64(i32x4.extract_lane(low, 3)) - 1) * HIGH_UNIT;
  const hessHigh = (f64(i32x4.extract_lane(high, 3)) + 2) * HIGH_UNIT;
  const grad = f64(totalGrad);
  const hess = f64(totalHess);
  const least = f64(leastHess);
  if (hessHigh < least || hess - hessLow < least) return false;
  return reaches(
    larger(gradHigh, -gradLow),
    larger(hessLow, least),
    larger(grad - gradLow, gradHigh - grad),
    larger(hess - hessHigh, least),
  );
}

/** Whether the two sides' plain scores add up to the bar. Needs no division. */
// @inline
export function reaches(grad: f64, hess: f64, otherGrad: f64, otherHess: f64): bool {
  const h = hess + unitLambda;
  const otherH = otherHess + unitLambda;
  return grad * grad * otherH + otherGrad * otherGrad * h >= bar * h * otherH;
}
