// Whether a LibSVM file counts its features from 0 or from 1.
import { counted, GbtError, type Schema, showOption } from "@gbt/core";
import type { Rules } from "@gbt/model";
import { SparseTable } from "../tables/sparse-table.js";

/** Batches that do not show it are held back until one does, up to this many entries. */
const MOST_HELD_ENTRIES = 1 << 25;

export type IndexRule = Pick<Rules, "indexBase">;

/** Which indices a file, or a batch of it, uses. */
export interface SparseExtent {
  readonly rows: number;
  readonly weighted: boolean;
  readonly lowest: number;
  /** −1 if it has no entries. */
  readonly highest: number;
  readonly indexBase?: 0 | 1;
  readonly readOptions?: Schema["readOptions"];
}

export function sparseExtent({
  rows,
  style: { readOptions },
  contents: { entries, weight, indexBase },
}: SparseTable): SparseExtent {
  let [lowest, highest] = [1, -1];
  for (const index of entries.indices) {
    if (index < lowest) lowest = index;
    if (index > highest) highest = index;
  }
  return { rows, weighted: weight !== undefined, lowest, highest, indexBase, readOptions };
}

/** By what the user said, the model's training file, this file's own indices, or the model's library. */
function settledBase(table: SparseTable, model: Schema, rule: IndexRule): 0 | 1 | undefined {
  const known = table.contents.indexBase ?? model.indexBase;
  if (known !== undefined) return known;
  const { lowest, highest } = sparseExtent(table);
  return lowest === 0 ? 0 : highest === model.features.length ? 1 : rule.indexBase;
}

export function indexBaseOf(table: SparseTable, model: Schema, rule: IndexRule): 0 | 1 {
  const base = settledBase(table, model, rule);
  const { highest } = sparseExtent(table);
  const { length } = model.features;
  // With no entry it does not matter, and with one beyond the features neither fits.
  if (base !== undefined || highest < 0 || highest > length) return base ?? 0;
  throw new GbtError(
    "INVALID_FILE",
    `${table.source} uses neither index 0 nor index ${length}, so it may count the model's ${counted(length, "feature")} ` +
      `from 0 or from 1. Say which with ${showOption("indexBase")}.`,
  );
}

/** The same batches, with those of a LibSVM file all counting as the first that shows it does. */
export async function* withOneIndexBase<Batch>(
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  model: Schema,
  rule: IndexRule,
): AsyncGenerator<Batch> {
  let indexBase: 0 | 1 | undefined;
  const held: SparseTable[] = [];
  let entries = 0;
  const counting = ({ contents, place, source, style }: SparseTable): Batch =>
    new SparseTable(
      { ...contents, indexBase: contents.indexBase ?? indexBase },
      place,
      source,
      style,
    ) as Batch;
  for await (const batch of batches) {
    if (!(batch instanceof SparseTable)) {
      yield* held.splice(0).map(counting);
      yield batch;
      continue;
    }
    indexBase ??= settledBase(batch, model, rule);
    held.push(batch);
    entries += batch.rows + batch.contents.entries.indices.length;
    if (indexBase !== undefined || entries > MOST_HELD_ENTRIES) yield* held.splice(0).map(counting);
  }
  yield* held.map(counting);
}
