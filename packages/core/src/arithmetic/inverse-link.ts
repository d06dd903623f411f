import type { Link } from "./links.js";
import { exp, log } from "./math.js";

const { fround } = Math;
const EPSILON = fround(1e-6);
const LARGEST_FLOAT32 = 3.4028234663852886e38;

/** The margins for one row's predictions, clamped and rounded as XGBoost does with a base score. Under softmax they are margins already. */
export function inverseLink(link: Link, given: readonly number[]): number[] {
  return given.map(fround).map((score, output, scores) => {
    if (link === "exp") return fround(log(Math.min(Math.max(score, 1e-45), LARGEST_FLOAT32)));
    if (link === "expectile" && output > 0) {
      const step = Math.max(fround(fround(score - scores[output - 1]) - EPSILON), EPSILON);
      return fround(step + log(1 - exp(-step)));
    }
    if (link !== "logistic") return score + 0;
    const p = Math.min(Math.max(score, EPSILON), fround(1 - EPSILON));
    return fround(0 - log(fround(fround(1 / p) - 1)));
  });
}
