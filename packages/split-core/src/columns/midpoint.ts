import type { BestSplit } from "../scoring/scoring.js";

const { fround, abs } = Math;
const EPSILON = fround(1e-6);

/** XGBoost's threshold for `exact`: halfway between two values, or well beyond the outermost. */
export function midpoint({ below, above }: Pick<BestSplit, "below" | "above">): number {
  if (Number.isNaN(above)) return fround(below + fround(abs(below) + EPSILON));
  if (Number.isNaN(below)) return fround(above - fround(abs(above) + EPSILON));
  // Adding zero turns −0, which a file cannot hold, into 0.
  const middle = fround(fround(below + above) / 2) + 0;
  // Neighbouring float32 values have nothing between them, and the sum of huge ones overflows.
  return middle > below && middle <= above ? middle : above;
}
