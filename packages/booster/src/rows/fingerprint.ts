// Tells whether data is the same as before. It guards against mistakes, not against forgery.
import { allCount, type Collective, gather, turnOfEventLoop } from "@gbt/core";
import type { KeptRows } from "./kept-rows.js";

const BATCH_VALUES = 1 << 20;
/** Odd constants for two independent 32-bit hashes. */
const [FIRST, SECOND] = [0x7feb352d, 0x846ca68b];
const ONE_NAN = 0x7fc0_0000;
const SIZE_BITS = 0x7fff_ffff;
const INFINITY_BITS = 0x7f80_0000;

const stir = (hash: number, word: number, factor: number): number => {
  const product = Math.imul(hash ^ word, factor);
  return product ^ (product >>> 15);
};

/** A sum over rows of a hash of each and of its global index, so that it does not matter which process has which. */
class RowSums {
  readonly sums = [0, 0];

  add(
    kind: number,
    row: number,
    words: Int32Array | Uint32Array,
    start: number,
    end: number,
  ): void {
    let first = stir(kind, row + 1, FIRST);
    let second = stir(kind, row + 1, SECOND);
    for (let at = start; at < end; at++) {
      const word = (words[at] & SIZE_BITS) > INFINITY_BITS ? ONE_NAN : words[at];
      first = stir(first, word, FIRST);
      second = stir(second, word, SECOND);
    }
    this.sums[0] = (this.sums[0] + stir(first, second, SECOND)) | 0;
    this.sums[1] = (this.sums[1] + stir(second, 0, FIRST)) | 0;
  }
}

const wordsOf = ({ buffer, byteOffset, byteLength }: Float32Array | Float64Array): Int32Array =>
  new Int32Array(buffer, byteOffset, byteLength / 4);
const hex = (sums: readonly number[]): string =>
  sums.map((sum) => (sum >>> 0).toString(16).padStart(8, "0")).join("");

export async function fingerprintOfRows(rows: KeptRows, collective: Collective): Promise<string> {
  const counts = await gather(collective, Float64Array.of(rows.rows));
  const offset = counts.slice(0, collective.rank).reduce((sum, [count]) => sum + count, 0);
  const sums = new RowSums();
  const addAll = (
    kind: number,
    values: Float32Array | Float64Array,
    first: number,
    width: number,
  ): void => {
    const words = wordsOf(values);
    for (let at = 0, row = offset + first; at < words.length; at += width)
      sums.add(kind, row++, words, at, at + width);
  };
  const { sparse, absent, labels, weights, baseMargins, groups, features } = rows;
  // Sparse rows count the same once they have been written out in full.
  const entries = new Int32Array(2 * features.length);
  const addEntries = (row: number, values: Float32Array, indices?: Uint32Array): void => {
    const words = wordsOf(values);
    let end = 0;
    for (let at = 0; at < values.length; at++) {
      if (absent === "zero" ? values[at] === 0 : Number.isNaN(values[at])) continue;
      entries[end++] = indices ? indices[at] : at;
      entries[end++] = words[at];
    }
    sums.add(absent === "zero" ? 5 : 6, offset + row, entries, 0, end);
  };
  if (sparse) {
    const { offsets, indices, values } = sparse;
    for (let row = 0; row < rows.rows; row++) {
      const [start, end] = [offsets[row], offsets[row + 1]];
      addEntries(row, values.subarray(start, end), indices.subarray(start, end));
    }
  } else {
    const width = features.length;
    let first = 0;
    for (const batch of rows.batches(Math.ceil(BATCH_VALUES / width))) {
      if (!absent) addAll(0, batch, first, width);
      for (let at = 0; absent && at < batch.length; at += width)
        addEntries(first + at / width, batch.subarray(at, at + width));
      first += batch.length / width;
      await turnOfEventLoop();
    }
  }
  addAll(1, labels, 0, rows.targets);
  if (baseMargins) addAll(2, baseMargins, 0, baseMargins.length / rows.rows);
  for (const [name, column] of Object.entries(rows.side ?? {}))
    addAll(Number.parseInt(fingerprintOfText(name).slice(0, 7), 16), column, 0, 2);
  const weightWords = weights && wordsOf(weights);
  for (let row = 0; weights && row < rows.rows; row++)
    if (weights[row] !== 1) sums.add(3, offset + row, weightWords as Int32Array, row, row + 1);
  for (const start of groups?.subarray(0, -1) ?? [])
    sums.add(4, offset + start, groups as Uint32Array, 0, 0);
  return hex(await allCount(collective, sums.sums));
}

/** Of one text, whole or in pieces. */
export function fingerprintOfText(text: string | Iterable<string>): string {
  let [first, second] = [stir(0, 1, FIRST), stir(0, 1, SECOND)];
  for (const piece of typeof text === "string" ? [text] : text) {
    for (let at = 0; at < piece.length; at++) {
      first = stir(first, piece.charCodeAt(at), FIRST);
      second = stir(second, piece.charCodeAt(at), SECOND);
    }
  }
  return hex([stir(first, second, SECOND), stir(second, 0, FIRST)]);
}
