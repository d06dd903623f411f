// Math.exp, Math.log and ** differ between JavaScript engines in their last bits. These use only
// operations that IEEE 754 fixes, so whatever is built on them is the same everywhere.

const float = new Float64Array(1);
/** The low and high halves of `float[0]`. Like WebAssembly, this assumes little-endian memory. */
const halves = new Uint32Array(float.buffer);

const EXPONENT_BIAS = 1023;
const SMALLEST_NORMAL = 2.2250738585072014e-308;
/** ln 2 in two parts; the first is short enough that its product with an exponent is exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
/** Adding 1.5 × 2⁵² rounds a smaller number to an integer, ties to even. */
const ROUNDER = 6755399441055744;

/** 2ⁿ for an integer n from −1022 to 1023. */
export function powerOfTwo(n: number): number {
  halves[0] = 0;
  halves[1] = (n + EXPONENT_BIAS) << 20;
  return float[0];
}

/** ⌊log₂ |x|⌋ for a normal x. */
export function exponentOf(x: number): number {
  float[0] = x;
  return ((halves[1] >>> 20) & 0x7ff) - EXPONENT_BIAS;
}

/** eˣ to a relative 1e-14, identical on every engine. Results below 1e-307 are flushed to zero. */
export function exp(x: number): number {
  if (x < -707) return 0;
  if (x > 710) return Infinity;
  const k = x * Math.LOG2E + ROUNDER - ROUNDER;
  const r = x - k * LN2_HIGH - k * LN2_LOW;
  // Taylor's series to r¹¹, for |r| ≤ ½ ln 2. Even and odd terms run as independent chains.
  const s = r * r;
  const even = 1 + s * (1 / 2 + s * (1 / 24 + s * (1 / 720 + s * (1 / 40320 + s * (1 / 3628800)))));
  const odd =
    1 + s * (1 / 6 + s * (1 / 120 + s * (1 / 5040 + s * (1 / 362880 + s * (1 / 39916800)))));
  return (even + r * odd) * powerOfTwo(k - 1) * 2;
}

/** ln x to a relative 1e-14, identical on every engine. */
export function log(x: number): number {
  if (!(x > 0)) return x === 0 ? -Infinity : NaN;
  if (x === Infinity) return x;
  if (x < SMALLEST_NORMAL) return log(x * powerOfTwo(64)) - 64 * Math.LN2;
  const k = exponentOf(x);
  return logOfParts(x / powerOfTwo(k), k);
}

/** ln(m × 2ᵏ), for m from 1 to 2. */
export function logOfParts(m: number, k: number): number {
  if (m > Math.SQRT2) {
    m /= 2;
    k++;
  }
  // ln m = 2 artanh t, with |t| < 0.172.
  const t = (m - 1) / (m + 1);
  const s = t * t;
  const tail = 1 / 11 + s * (1 / 13 + s * (1 / 15 + s * (1 / 17 + s * (1 / 19))));
  const series = 1 + s * (1 / 3 + s * (1 / 5 + s * (1 / 7 + s * (1 / 9 + s * tail))));
  return k * LN2_HIGH + (2 * t * series + k * LN2_LOW);
}

/** ln(1 + x), accurate for small x too. */
export function log1p(x: number): number {
  const sum = 1 + x;
  // Dividing by what was really added cancels the rounding of the sum.
  return sum === 1 || sum === Infinity ? x : (log(sum) * x) / (sum - 1);
}
