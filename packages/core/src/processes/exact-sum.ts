import { exponentOf, powerOfTwo } from "../arithmetic/math.js";
import type { Collective } from "./collective.js";

/** A block stays in cache, and each pass over it leaves at most 2⁻³⁷ of its size. */
const BLOCK_TERMS = 4096;
/** Single terms wait until there are this many. */
const PENDING_TERMS = 512;
/** Beyond these sizes a block's grid would leave the range of a float64. */
const TINY = 1e-280;
const HUGE = 1e280;
/** Totals count units of 2⁻¹⁰⁷⁵, half the smallest float64. */
const UNIT_EXPONENT = -1075;
/** 32-bit digits enough for the largest float64, in those units, times 2⁶⁴ terms. */
const DIGITS = 68;

const remainders = /* @__PURE__ */ new Float64Array(BLOCK_TERMS);
const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

type Total = [units: bigint, nans: bigint, positives: bigint, negatives: bigint];

/**
 * Adds float64 values without rounding, so that the total does not depend on their order or on how
 * they are divided among processes. Each term of a block is rounded to one coarse grid, on which sums
 * are exact, and what is left goes to a finer grid (Rump, Ogita and Oishi 2008). A BigInt takes those sums.
 */
export class ExactSum {
  #total: Total = [0n, 0n, 0n, 0n];
  #pending: number[] = [];

  /** Adds one term. */
  add(value: number): void {
    if (this.#pending.push(value) === PENDING_TERMS) this.#addPending();
  }

  /** Adds `termAt(0)` to `termAt(count − 1)`. */
  addAll(count: number, termAt: (index: number) => number): this {
    for (let index = 0; index < count; index++) this.add(termAt(index));
    return this;
  }

  /** Adds one column of a row-major array, each term times its row's weight. */
  addColumn(values: Float32Array, column: number, columns: number, weights?: Float32Array): this {
    for (let first = 0, rows = values.length / columns; first < rows; first += BLOCK_TERMS) {
      const count = Math.min(BLOCK_TERMS, rows - first);
      takeColumn(values.subarray(first * columns + column), columns, count);
      if (weights) weigh(weights.subarray(first), count);
      this.#addRemainders(count);
    }
    return this;
  }

  /** Adds every entry. */
  addArray(terms: Float64Array): void {
    for (let first = 0; first < terms.length; first += BLOCK_TERMS)
      this.#addBlock(terms.subarray(first, first + BLOCK_TERMS));
  }

  /** The sum over every process's terms, rounded once. */
  async total(collective: Collective): Promise<number> {
    if (this.#pending.length > 0) this.#addPending();
    const [units, nans, positives, negatives] =
      collective.size > 1 ? await totalOfAll(this.#total, collective) : this.#total;
    if (nans || (positives && negatives)) return NaN;
    if (positives || negatives) return positives ? Infinity : -Infinity;
    return units < 0n ? -toFloat(-units) : toFloat(units);
  }

  #addPending(): void {
    this.#addBlock(this.#pending);
    this.#pending = [];
  }

  #addBlock(terms: ArrayLike<number>): void {
    remainders.set(terms);
    this.#addRemainders(terms.length);
  }

  #addRemainders(length: number): void {
    // The carrier is over four times the size, so every partial sum of the parts lies on its grid.
    let size = sumOfSizes(length);
    for (; size > TINY && size < HUGE; size = sumOfSizes(length))
      this.#addTerm(takeParts(length, powerOfTwo(exponentOf(size) + 3)));
    for (let i = 0; size !== 0 && i < length; i++) this.#addTerm(remainders[i]);
  }

  #addTerm(term: number): void {
    if (Number.isFinite(term)) this.#total[0] += unitsOf(term);
    else this.#total[Number.isNaN(term) ? 1 : term > 0 ? 2 : 3]++;
  }
}

function takeColumn(values: Float32Array, columns: number, count: number): void {
  for (let i = 0; i < count; i++) remainders[i] = values[i * columns];
}

function weigh(weights: Float32Array, count: number): void {
  for (let i = 0; i < count; i++) remainders[i] *= weights[i];
}

function sumOfSizes(count: number): number {
  let size = 0;
  for (let i = 0; i < count; i++) size += Math.abs(remainders[i]);
  return size;
}

/** Takes from each remainder the part that survives being added to `carrier`, and returns their sum. */
function takeParts(count: number, carrier: number): number {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const part = remainders[i] + carrier - carrier;
    remainders[i] -= part;
    sum += part;
  }
  return sum;
}

function unitsOf(term: number): bigint {
  bits.setFloat64(0, Math.abs(term));
  const exponent = bits.getUint16(0) >> 4;
  // Subnormal numbers have no leading one, and the scale of exponent 1.
  bits.setUint16(0, (bits.getUint16(0) & 0xf) | (exponent ? 0x10 : 0));
  const units = bits.getBigUint64(0) << BigInt(exponent || 1);
  return term < 0 ? -units : units;
}

async function totalOfAll([own, ...nonFinite]: Total, collective: Collective): Promise<Total> {
  const shared = new BigInt64Array(DIGITS + nonFinite.length);
  shared.set(nonFinite, DIGITS);
  for (let digit = 0, rest = own; digit < DIGITS; digit++, rest >>= 32n)
    shared[digit] = digit === DIGITS - 1 ? rest : BigInt.asUintN(32, rest);
  await collective.allReduce(shared);
  const units = shared.subarray(0, DIGITS).reduceRight((sum, digit) => (sum << 32n) + digit, 0n);
  return [units, shared[DIGITS], shared[DIGITS + 1], shared[DIGITS + 2]];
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
