import type { Collective } from "./collective.js";
import { powerOfTwo } from "./math.js";

const bytes = /* @__PURE__ */ new ArrayBuffer(8);
const float = /* @__PURE__ */ new Float64Array(bytes);
const halves = /* @__PURE__ */ new Uint32Array(bytes);

const EXPONENTS = 2048;
/** A bucket grows by under 2³² a term, so it stays an exact float64 for this many terms. */
const TERMS_PER_FLUSH = 0x10_0000;
/** Totals count units of 2⁻¹⁰⁷⁵, half the smallest float64. */
const UNIT_EXPONENT = -1075;
/** 32-bit digits enough for the largest float64, in those units, times 2⁶⁴ terms. */
const DIGITS = 68;

/**
 * Adds float64 values without rounding, so that the total does not depend on their order or on how
 * they are divided among processes. Each term's mantissa goes, in two halves, into buckets for its
 * exponent; the buckets are emptied into a BigInt.
 */
export class ExactSum {
  readonly #buckets = new Float64Array(2 * EXPONENTS);
  #terms = 0;
  #units = 0n;
  #nonFinite = { nan: 0n, positive: 0n, negative: 0n };

  add(value: number): void {
    float[0] = value;
    this.#addBits(halves[0], halves[1]);
  }

  /** Adds `termAt(0)` to `termAt(count − 1)`. */
  addAll(count: number, termAt: (index: number) => number): this {
    for (let index = 0; index < count; index++) this.add(termAt(index));
    return this;
  }

  /** Faster than `addAll`, since the terms' bits are already in memory. */
  addArray(terms: Float64Array): void {
    const words = new Uint32Array(terms.buffer, terms.byteOffset, 2 * terms.length);
    for (let i = 0; i < words.length; i += 2) this.#addBits(words[i], words[i + 1]);
  }

  /** The sum over every process's terms, rounded once. */
  async total(collective: Collective): Promise<number> {
    this.#flush();
    const { nan, positive, negative } = this.#nonFinite;
    const shared = new BigInt64Array(DIGITS + 3);
    shared.set([nan, positive, negative], DIGITS);
    let rest = this.#units;
    for (let digit = 0; digit < DIGITS; digit++, rest >>= 32n) {
      shared[digit] = digit === DIGITS - 1 ? rest : BigInt.asUintN(32, rest);
    }
    await collective.allReduce(shared);

    const [nans, positives, negatives] = shared.subarray(DIGITS);
    if (nans || (positives && negatives)) return NaN;
    if (positives || negatives) return positives ? Infinity : -Infinity;
    const units = shared.subarray(0, DIGITS).reduceRight((sum, digit) => (sum << 32n) + digit, 0n);
    return units < 0n ? -toFloat(-units) : toFloat(units);
  }

  #addBits(low: number, high: number): void {
    const exponent = (high >>> 20) & 0x7ff;
    const sign = 1 - 2 * (high >>> 31);
    const fraction = high & 0xfffff;
    if (exponent === EXPONENTS - 1) {
      this.#nonFinite[fraction || low ? "nan" : sign > 0 ? "positive" : "negative"]++;
      return;
    }
    // Subnormal numbers have no leading one, and the scale of exponent 1.
    const bucket = 2 * (exponent || 1);
    this.#buckets[bucket] += sign * low;
    this.#buckets[bucket + 1] += sign * (fraction | (exponent === 0 ? 0 : 0x100000));
    if (++this.#terms === TERMS_PER_FLUSH) this.#flush();
  }

  #flush(): void {
    const buckets = this.#buckets;
    for (let i = 0; i < buckets.length; i++) {
      if (buckets[i] === 0) continue;
      this.#units += BigInt(buckets[i]) << BigInt((i >> 1) + 32 * (i & 1));
      buckets[i] = 0;
    }
    this.#terms = 0;
  }
}

function toFloat(units: bigint): number {
  // Keep about 64 leading bits, and one more that says whether anything was dropped.
  const dropped = Math.max(0, 4 * units.toString(16).length - 64);
  const leading = units >> BigInt(dropped);
  const inexact = leading << BigInt(dropped) === units ? 0n : 1n;
  // Scaled in two steps, since the whole power may be out of range.
  const exponent = dropped + UNIT_EXPONENT;
  const half = exponent >> 1;
  return Number(leading | inexact) * powerOfTwo(half) * powerOfTwo(exponent - half);
}
