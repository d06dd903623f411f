import type { Executor, SparseRows, TrainingRows } from "@gbt/core";
import { ITEM_WORDS } from "./layout.js";

/** The event loop may turn after about this many values. */
const BATCH_VALUES = 1 << 18;

/** Where values go, column by column. Without `items`, they are only counted. */
export interface Transposition {
  /** Each feature's next item; every value adds one. */
  readonly next: Uint32Array;
  readonly items?: { readonly words: Uint32Array; readonly floats: Float32Array };
}

/** One pass over the values that get an item: all but those that an absent entry stands for. */
export async function transpose(
  data: TrainingRows,
  target: Transposition,
  executor: Executor,
): Promise<void> {
  const { rows, sparse, features } = data;
  const perRow = sparse ? sparse.offsets[rows] / rows : features.length;
  const batchRows = Math.ceil(BATCH_VALUES / Math.max(1, perRow));
  if (sparse) {
    for (let first = 0; first < rows; first += batchRows) {
      transposeSparse(sparse, first, Math.min(rows, first + batchRows), target);
      await executor.yieldIfDue();
    }
    return;
  }
  let first = 0;
  for await (const batch of data.batches(batchRows)) {
    transposeDense(batch, first, target);
    first += batch.length / features.length;
    await executor.yieldIfDue();
  }
}

function transposeDense(batch: Float32Array, first: number, { next, items }: Transposition): void {
  for (let row = first, cell = 0; cell < batch.length; row++) {
    for (let feature = 0; feature < next.length; feature++) {
      const value = batch[cell++];
      if (Number.isNaN(value)) continue;
      const at = ITEM_WORDS * next[feature]++;
      if (!items) continue;
      items.floats[at] = value;
      items.words[at + 1] = row;
    }
  }
}

function transposeSparse(
  { offsets, indices, values, absent }: SparseRows,
  first: number,
  end: number,
  { next, items }: Transposition,
): void {
  const absentIsZero = absent === "zero";
  for (let row = first; row < end; row++) {
    for (let entry = offsets[row], last = offsets[row + 1]; entry < last; entry++) {
      const value = values[entry];
      if (absentIsZero ? value === 0 : Number.isNaN(value)) continue;
      const at = ITEM_WORDS * next[indices[entry]]++;
      if (!items) continue;
      items.floats[at] = value;
      items.words[at + 1] = row;
    }
  }
}
