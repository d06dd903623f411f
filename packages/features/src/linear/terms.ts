// The terms of a linear score for all rows, as compressed sparse rows.
import { log } from "@gbt/core";
import { inputsOf } from "@gbt/dmatrix";
import type { Derivation } from "@gbt/model";
import { eachTerm } from "@gbt/model/internal";
import type { Examples } from "../examples.js";

/** A term that fewer rows have says nothing of any other. Of the rest, the commonest are kept. */
const KEPT = { leastRows: 2, most: 1 << 16 };

export interface Terms {
  readonly keys: readonly number[];
  /** By term: what its factors have been multiplied by. */
  readonly emphases: Float64Array;
  readonly offsets: Uint32Array;
  readonly indices: Uint32Array;
  readonly factors: Float32Array;
}

/** With `byRarity`, rare terms are made larger, and so are penalised less: tf-idf. */
export function termsOf({ data }: Examples, score: Derivation, byRarity: boolean): Terms {
  const { rows, schema } = data;
  const inputs = inputsOf(data, score.columns);
  const numbers = new Map<number, number>();
  const counts: number[] = [];
  const offsets = new Uint32Array(rows + 1);
  let indices = new Uint32Array(rows);
  let factors = new Float32Array(rows);
  let size = 0;
  const add = (key: number, factor: number): void => {
    const number = numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
    counts[number] = (counts[number] ?? 0) + 1;
    if (size === indices.length) {
      const [moreIndices, moreFactors] = [new Uint32Array(2 * size), new Float32Array(2 * size)];
      moreIndices.set(indices);
      moreFactors.set(factors);
      [indices, factors] = [moreIndices, moreFactors];
    }
    indices[size] = number;
    factors[size++] = factor;
  };
  for (let row = 0; row < rows; offsets[++row] = size)
    eachTerm(score, schema.features, inputs(row), add);

  const all = [...numbers.keys()];
  const kept = [...counts.keys()]
    .filter((number) => counts[number] >= KEPT.leastRows)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, KEPT.most);
  const places = new Int32Array(all.length).fill(-1);
  for (const [place, number] of kept.entries()) places[number] = place;
  const emphases = Float64Array.from(kept, (number) =>
    byRarity ? rarity(counts[number], rows) : 1,
  );
  let to = 0;
  for (let row = 0, from = 0; row < rows; offsets[++row] = to) {
    for (const end = offsets[row + 1]; from < end; from++) {
      const place = places[indices[from]];
      if (place < 0) continue;
      indices[to] = place;
      factors[to++] = factors[from] * emphases[place];
    }
  }
  return { keys: kept.map((number) => all[number]), emphases, offsets, indices, factors };
}

/** About 1 for a term that one row in twenty has. */
function rarity(count: number, rows: number): number {
  return (1 + log(rows / count)) / 4;
}
