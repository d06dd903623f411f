import type { Arena, TrainingRows } from "@gbt/core";

/** Raw values pass through the arena about this many at a time. */
const BATCH_VALUES = 1 << 18;
const MIN_BATCH_ROWS = 16;

export interface StagedBatch {
  /** Row-major, in the arena. */
  readonly values: Float32Array;
  readonly firstRow: number;
  readonly rows: number;
}

/** One pass over the raw values, each batch copied to the same place in the arena. */
export async function* stageBatches(data: TrainingRows, arena: Arena): AsyncGenerator<StagedBatch> {
  const columns = data.features.length;
  const maxRows = Math.max(MIN_BATCH_ROWS, Math.floor(BATCH_VALUES / columns));
  const stage = arena.allocate(Float32Array, Math.min(data.rows, maxRows) * columns);
  let firstRow = 0;
  for await (const batch of data.batches(maxRows)) {
    const rows = batch.length / columns;
    stage.set(batch);
    yield { values: stage.subarray(0, batch.length), firstRow, rows };
    firstRow += rows;
  }
}
