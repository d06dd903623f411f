// Runs LambdaMART's "topk" pairs as a kernel, on threads.
import { groupWeight, type RowBlock } from "@gbt/core";
import type { Accelerated } from "@gbt/core/internal";
import { discountAt, idealDcg, MAX_RANKED_ROWS } from "@gbt/metrics/internal";
import * as kernels from "../generated/kernels.js";
import {
  BY_NDCG,
  FIRST_ROW,
  GROUP_FIELDS,
  IDEAL,
  MAX_GROUP_ROWS,
  ROWS,
  WEIGHT,
} from "./top-pairs-layout.js";

/** Rough nanoseconds for a pair, and for a task of whole groups. */
const PAIR_COST = 4;
const TASK_COST = 200_000;

export interface KernelMeasure {
  /** EQUALLY, BY_NDCG or BY_PRECISION. */
  readonly weighs: number;
  readonly exponential?: boolean;
}

export type PairedRows = Pick<RowBlock, "labels" | "weights" | "side"> & {
  readonly groups: Uint32Array;
};

/** What the pairs take from their rows. */
export interface PairInputs {
  readonly labels: Float32Array;
  /** Each row's weight over its group's, unless all are 1. */
  readonly shares?: Float32Array;
  /** Each row's chance of being looked at, if position bias is corrected for. */
  readonly rowPropensities?: Float32Array;
}

export type PairInputsOf = (rows: PairedRows) => PairInputs;

interface TopPairSettings {
  readonly lambdarankNumPairPerSample: number;
  readonly lambdarankNormalization: boolean;
  readonly lambdarankScoreNormalization: boolean;
}

export function topPairsKernel(
  settings: TopPairSettings,
  { weighs, exponential = false }: KernelMeasure,
  inputsOf: PairInputsOf,
): Accelerated {
  const top = Math.min(settings.lambdarankNumPairPerSample, MAX_GROUP_ROWS);
  return {
    overGroups({ margins, pairs, side = {}, ...rows }, executor) {
      const { weights, groups } = rows;
      const sizes = groups.subarray(1).map((end, group) => end - groups[group]);
      const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
      if (largest > Math.min(MAX_GROUP_ROWS, MAX_RANKED_ROWS)) return undefined;

      const { arena } = executor;
      const records = arena.allocate(Float64Array, sizes.length * GROUP_FIELDS);
      const { labels, shares, rowPropensities } = inputsOf({ ...rows, side });
      const addressOf = (values: Float32Array | undefined): number => {
        if (!values) return 0;
        const placed = arena.allocate(Float32Array, values.length);
        placed.set(values);
        return placed.byteOffset;
      };
      const discounts = arena.allocate(Float64Array, largest);
      for (let rank = 0; rank < largest; rank++) discounts[rank] = discountAt(rank);
      const shared = {
        margins: margins.byteOffset,
        labels: addressOf(labels),
        shares: addressOf(shares),
        rowPropensities: addressOf(rowPropensities),
        discounts: discounts.byteOffset,
        pairs: pairs.byteOffset,
        top,
        weighs,
        exponential,
        byScore: settings.lambdarankScoreNormalization,
        normalises: settings.lambdarankNormalization,
      };
      const spans = spansOf(sizes, top);

      async function fillRecords(): Promise<void> {
        for (const span of spans) {
          for (let group = span[0]; group < span[1]; group++) {
            const record = group * GROUP_FIELDS;
            const own = labels.subarray(groups[group], groups[group + 1]);
            records[record + FIRST_ROW] = groups[group];
            records[record + ROWS] = own.length;
            records[record + WEIGHT] = groupWeight(weights, groups[group], groups[group + 1]);
            if (weighs === BY_NDCG) records[record + IDEAL] = idealDcg(own, top, exponential);
          }
          await executor.yieldIfDue();
        }
      }

      let filled: Promise<void> | undefined;
      return async (meanGroupWeight) => {
        filled ??= fillRecords();
        await filled;
        const tasks = spans.map(([first, end]) => ({
          ...shared,
          records: records.byteOffset + 8 * GROUP_FIELDS * first,
          count: end - first,
          overMeanWeight: 1 / meanGroupWeight,
        }));
        await executor.run(kernels.topPairs, tasks, tasks.length * TASK_COST);
      };
    },
  };
}

/** Cuts the groups into runs that cost about TASK_COST. */
function spansOf(sizes: Uint32Array, top: number): [first: number, end: number][] {
  const spans: [number, number][] = [];
  for (let first = 0, end = 0; first < sizes.length; first = end) {
    for (let cost = 0; end < sizes.length && cost < TASK_COST; end++)
      cost += PAIR_COST * sizes[end] * Math.min(top, sizes[end]);
    spans.push([first, end]);
  }
  return spans;
}
