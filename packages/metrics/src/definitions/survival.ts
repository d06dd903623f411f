// The accelerated failure time model: ln(time) = margin + scale × noise.
import { exp, log } from "@gbt/core";

/** A standardised distribution of the noise, at one point. */
export interface Noise {
  readonly cdf: number;
  readonly pdf: number;
  /** The first and second derivatives of the density. */
  readonly slope: number;
  readonly curvature: number;
}

export type Distribution = "normal" | "logistic" | "extreme";

const ROOT_PI = 1.7724538509055159;
/** Below this the error function's series is used, and above it a continued fraction. */
const SERIES_LIMIT = 2;

function erf(x: number): number {
  if (x < 0) return -erf(-x);
  const bell = exp(-x * x) / ROOT_PI;
  if (x < SERIES_LIMIT) {
    let sum = 0;
    for (let term = x, n = 3; sum + term !== sum; term *= (2 * x * x) / n, n += 2) sum += term;
    return 2 * bell * sum;
  }
  let fraction = x;
  for (let n = 10 + Math.ceil(250 / (x * x)); n > 0; n--) fraction = x + n / 2 / fraction;
  return 1 - bell / fraction;
}

const NOISE: Readonly<Record<Distribution, (z: number) => Noise>> = {
  normal(z) {
    const pdf = exp((-z * z) / 2) / (Math.SQRT2 * ROOT_PI);
    return {
      cdf: (1 + erf(z / Math.SQRT2)) / 2,
      pdf,
      slope: -z * pdf,
      curvature: (z * z - 1) * pdf,
    };
  },
  logistic(z) {
    const w = exp(z);
    if (w * w === Infinity) return { cdf: 1, pdf: 0, slope: 0, curvature: 0 };
    const square = (1 + w) * (1 + w);
    const pdf = w / square;
    return {
      cdf: w / (1 + w),
      pdf,
      slope: (pdf * (1 - w)) / (1 + w),
      curvature: (pdf * (w * w - 4 * w + 1)) / square,
    };
  },
  extreme(z) {
    const w = exp(z);
    if (w * w === Infinity) return { cdf: 1, pdf: 0, slope: 0, curvature: 0 };
    const pdf = w * exp(-w);
    return { cdf: 1 - exp(-w), pdf, slope: (1 - w) * pdf, curvature: (w * w - 3 * w + 1) * pdf };
  },
};

/** The noise that would take a margin to a time, which may be 0 or infinite. */
export function noiseAt(
  distribution: Distribution,
  scale: number,
  time: number,
  margin: number,
): Noise {
  if (time > 0 && time < Infinity) return NOISE[distribution]((log(time) - margin) / scale);
  return { cdf: time > 0 ? 1 : 0, pdf: 0, slope: 0, curvature: 0 };
}

/**
 * For Cox's model: each row's sum of `risks` over the rows whose time is at least its own.
 * `order` lists the rows by ascending time.
 */
export function riskSetSums(
  times: Float32Array,
  order: Uint32Array,
  risks: ArrayLike<number>,
): Float64Array {
  const sums = new Float64Array(order.length);
  let sum = 0;
  for (let end = order.length, first = end; end > 0; end = first) {
    while (first > 0 && times[order[first - 1]] === times[order[end - 1]])
      sum += risks[order[--first]];
    for (let i = first; i < end; i++) sums[order[i]] = sum;
  }
  return sums;
}
