// Compares rows by the bits of their values, in time that is linear in the cells.
import { isSparse, type SparseRows } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";

/** An odd constant that spreads bits well. */
const FACTOR = 0x7feb352d;
/** Values are counted in a table of at most this many slots. A collision only makes a value seem commoner. */
const MOST_SLOTS = 1 << 22;

function stir(hash: number, word: number): number {
  const product = Math.imul(hash ^ word ^ (word >>> 16), FACTOR);
  return product ^ (product >>> 15);
}

/** A power of two, less one, that is at least twice the count. */
const maskFor = (count: number): number => -1 >>> Math.clz32(2 * count);

const wordsOf = ({ buffer, byteOffset, length }: Float32Array | Uint32Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length);

/** Some 32-bit words for each row: `width` of them, or as sparse rows' offsets say. */
class Words {
  readonly words: Int32Array;
  readonly #width: number;
  readonly #offsets?: Uint32Array;

  constructor(values: Float32Array | Uint32Array, rows: number, sparse?: SparseRows) {
    this.words = wordsOf(values);
    this.#width = values.length / rows;
    this.#offsets = sparse?.offsets;
  }

  start(row: number): number {
    return this.#offsets ? this.#offsets[row] : row * this.#width;
  }

  stirInto(hashes: Int32Array, rows: Uint32Array): void {
    for (let index = 0; index < rows.length; index++)
      hashes[index] = this.#stirRow(hashes[index], rows[index]);
  }

  #stirRow(start: number, row: number): number {
    let hash = start;
    for (let at = this.start(row), end = this.start(row + 1); at < end; at++)
      hash = stir(hash, this.words[at]);
    return hash;
  }

  areEqual(row: number, other: number): boolean {
    const first = this.start(row);
    const theirs = this.start(other);
    const length = this.start(row + 1) - first;
    if (this.start(other + 1) - theirs !== length) return false;
    for (let k = 0; k < length; k++)
      if (this.words[first + k] !== this.words[theirs + k]) return false;
    return true;
  }
}

export class RowHashes {
  readonly #rows: number;
  readonly #values: Words;
  readonly #indices?: Words;
  readonly #labels: Words;

  constructor({ values, rows, labels, exactLabels }: MatrixData) {
    this.#rows = rows;
    const sparse = isSparse(values) ? values : undefined;
    this.#values = new Words(isSparse(values) ? values.values : values, rows, sparse);
    this.#indices = sparse && new Words(sparse.indices, rows, sparse);
    // Labels that float32 would merge are still different.
    const exact = exactLabels && new Uint32Array(exactLabels.slice().buffer);
    this.#labels = new Words(exact ?? (labels as Float32Array), rows);
  }

  /** For each listed row, the first of them that equals it. */
  firstEqual(listed: Uint32Array, withLabels: boolean): Uint32Array {
    const parts = [this.#values, this.#indices ?? [], withLabels ? this.#labels : []].flat();
    const hashes = new Int32Array(listed.length).fill(1);
    for (const part of parts) part.stirInto(hashes, listed);
    const firsts = new Uint32Array(this.#rows);
    const mask = maskFor(listed.length);
    /** Open addressing. A slot holds a position in the list, plus one. */
    const slots = new Uint32Array(mask + 1);
    const areEqual = (a: number, b: number): boolean =>
      parts.every((part) => part.areEqual(listed[a], listed[b]));
    for (let index = 0; index < listed.length; index++) {
      let slot = stir(hashes[index], 1) & mask;
      for (; slots[slot] > 0; slot = (slot + 1) & mask)
        if (hashes[slots[slot] - 1] === hashes[index] && areEqual(slots[slot] - 1, index)) break;
      if (slots[slot] === 0) slots[slot] = index + 1;
      firsts[listed[index]] = listed[slots[slot] - 1];
    }
    return firsts;
  }

  /** Gives the chance of a row's values, if columns were independent and as frequent as in the sample. */
  frequenciesIn(sample: Uint32Array, withLabels: boolean): (row: number) => number {
    const ofValues = frequenciesOf(sample, this.#values, this.#indices);
    const ofLabels = withLabels && frequenciesOf(sample, this.#labels);
    return ofLabels ? (row) => ofValues(row) * ofLabels(row) : ofValues;
  }
}

function frequenciesOf(
  sample: Uint32Array,
  values: Words,
  indices?: Words,
): (row: number) => number {
  let cells = 1;
  for (let index = 0; index < sample.length; index++)
    cells += values.start(sample[index] + 1) - values.start(sample[index]);
  const counts = new Uint32Array(maskFor(Math.min(MOST_SLOTS / 4, 2 * cells)) + 1);
  for (let index = 0; index < sample.length; index++)
    countRow(counts, sample[index], values, indices);
  return (row) => frequencyOfRow(counts, sample.length, row, values, indices);
}

const slotOf = (counts: Uint32Array, column: number, word: number): number =>
  stir(Math.imul(column + 1, FACTOR), word) & (counts.length - 1);

function countRow(counts: Uint32Array, row: number, values: Words, indices?: Words): void {
  const first = values.start(row);
  for (let at = first, end = values.start(row + 1); at < end; at++)
    counts[slotOf(counts, indices ? indices.words[at] : at - first, values.words[at])]++;
}

function frequencyOfRow(
  counts: Uint32Array,
  rows: number,
  row: number,
  values: Words,
  indices?: Words,
): number {
  const first = values.start(row);
  let product = 1;
  for (let at = first, end = values.start(row + 1); at < end; at++) {
    const count =
      counts[slotOf(counts, indices ? indices.words[at] : at - first, values.words[at])];
    if (count < rows) product *= (count || 1) / rows;
  }
  return product;
}
