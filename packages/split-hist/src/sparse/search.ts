// A histogram of wide, sparse data is mostly empty, and can be larger than the data. So hist keeps
// such data as sorted columns instead, with the same cuts, and finds the same splits.
import {
  type Executor,
  type FinderContext,
  GbtError,
  ranges,
  type SplitSearch,
  showOption,
  type TrainingRows,
} from "@gbt/core";
import { type CategorySettings, ColumnSearch, SortedColumns } from "@gbt/split-core/internal";
import { COST } from "../costs.js";
import { cutAbove, MAX_SORTS, quantileBins, SORT_BYTES_PER_ROW, topUp } from "../cuts/cuts.js";
import { sampleRows } from "../cuts/survey.js";
import { sketchCapacity, thinned } from "../cuts/value-sketch.js";
import * as kernels from "../generated/kernels.js";
import type { HistSettings } from "../parameters.js";

/** Pages are the faster and the smaller while at least this share of the cells is stored. */
export const PAGES = { minDensity: 1 / 12 };
/** The most cells of sparser data that are put in pages all the same. */
const MOST_SPELLED_OUT = 1 << 28;

/** Only histograms can be summed over processes, or hold several outputs. */
export function suitsPages(
  { sparse, rows, features }: TrainingRows,
  { collective, outputs = 1 }: FinderContext,
): boolean {
  if (!sparse || collective.size > 1) return true;
  const cells = rows * features.length;
  if (sparse.offsets[rows] >= PAGES.minDensity * cells) return true;
  if (outputs > 1 && cells > MOST_SPELLED_OUT)
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `To search splits on ${outputs} outputs at once, hist would bin all ${cells} cells of this sparse data, but the limit is ${MOST_SPELLED_OUT}. ` +
        `Set ${showOption("sketchSize")} to 1, which keeps it sparse.`,
    );
  return outputs > 1;
}

export async function sparseSearch(
  data: TrainingRows,
  settings: HistSettings,
  context: FinderContext,
): Promise<SplitSearch> {
  const columns = await SortedColumns.of(data, context.executor);
  await setQuantileCuts(columns, data, settings.maxBin, context.executor);
  return searchAtCuts(columns, settings, context);
}

/** Searches sorted columns at whatever cuts they have, as if those were a histogram's. */
export function searchAtCuts(
  columns: SortedColumns,
  settings: CategorySettings,
  context: FinderContext,
): SplitSearch {
  return new ColumnSearch(
    columns,
    {
      kernel: kernels.searchColumns,
      // Of the cuts between two values, the scan reaches the lowest first, or descending the highest.
      threshold({ split: { feature }, descending, below, above }) {
        const cuts = columns.cutsOf(feature);
        if (descending) return cuts.findLast((cut) => cut <= above) ?? -Infinity;
        return (
          cuts.find((cut) => cut > below) ?? cutAbove(columns.valuesOf(feature).at(-1) as number)
        );
      },
    },
    settings,
    context,
  );
}

/** Gives each feature with too many values the cuts that `chooseCuts` would. */
async function setQuantileCuts(
  columns: SortedColumns,
  data: TrainingRows,
  maxBin: number,
  executor: Executor,
): Promise<void> {
  const { arena, threads } = executor;
  const manyValued = columns.featuresWithMoreValues(maxBin);
  const records = manyValued.map(() => arena.allocate(Uint32Array, maxBin));
  const binsOf = (feature: number): number => quantileBins(maxBin, columns.hasMissing(feature));
  const sample = sampleRows(data, maxBin);

  await arena.temporarily(async () => {
    const weights = arena.allocate(Float32Array, data.rows);
    for (const row of sample) weights[row] = data.weights?.[row] ?? 1;
    const total = sample.reduce((sum, row) => sum + weights[row], 0);
    const rooms = Array.from({ length: Math.min(MAX_SORTS, threads) }, () =>
      arena.allocate(Uint8Array, sample.length * SORT_BYTES_PER_ROW),
    );
    for (const [first, end] of ranges(manyValued.length, rooms.length)) {
      const batch = manyValued.slice(first, end);
      const tasks = batch.map((feature, i) => ({
        table: columns.table.byteOffset,
        feature,
        weights: weights.byteOffset,
        sampled: sample.length,
        sampleWeight: total,
        bins: binsOf(feature),
        work: rooms[i].byteOffset,
        out: records[first + i].byteOffset,
      }));
      const items = batch.reduce((sum, feature) => sum + columns.itemCount(feature), 0);
      await executor.run(kernels.sparseQuantileCuts, tasks, items * COST.binValue);
    }
  });

  for (const [index, feature] of manyValued.entries()) {
    const record = records[index];
    columns.setCuts(feature, record);
    if (sample.length === data.rows) continue;
    const { values } = thinned(columns.valuesOf(feature), sketchCapacity(maxBin));
    const cuts = topUp(columns.cutsOf(feature), values, binsOf(feature) - 1);
    record[0] = cuts.length;
    columns.cutsOf(feature).set(cuts);
    await executor.yieldIfDue();
  }
}
