import { type Executor, ranges, shares } from "@gbt/core";
import {
  type DMatrix,
  gatherRows,
  rowSource,
  selectedRows,
  type TableLike,
  withDerived,
} from "@gbt/dmatrix";
import { RowStage } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { forestOf, placeForest } from "@gbt/model/internal";
import { type EncodedRows, Predictor, type PredictorOptions, type ResultArray } from "@gbt/predict";
import { withExecutor } from "@gbt/runtime";
import { queued } from "@gbt/runtime/internal";
import { explainsNegation } from "../format/margins.js";
import * as kernels from "../generated/kernels.js";
import { addToColumns, creditedFeatures } from "./column-shares.js";
import { TREE_WORDS, WORK_BYTES } from "./layout.js";
import { placeSplitLists } from "./split-lists.js";

/** Rough nanoseconds for one tree's part in one value. */
const VALUE_COST = 100;

/** The options of `shapValues` and `shapInteractions`. */
export type ShapOptions = PredictorOptions;

/** A task takes up to this many rows, to repay filling each tree's tables, and about this many results. */
const TASK_ROWS = 128;
const TASK_RESULTS = 1 << 18;
/** The values of derived features are held for about so many at a time. */
const DERIVED_RESULTS = 1 << 22;
/** Rough nanoseconds for one row at one split, and how long one job may take. */
const SPLIT_COST = { values: 15, interactions: 40 };
const JOB_COST = 2e7;

/**
 * Each feature's exact contribution to each margin, as XGBoost's `pred_contribs`. For every row and
 * output in turn, the result has a value per feature and then the bias; they sum to the margin,
 * or to its negation if the positive class is the first of two. Those of quantiles sum to the
 * sorted margins, which are the predictions.
 */
export async function shapValues(
  model: Model,
  data: DMatrix | TableLike,
  options: ShapOptions = {},
): Promise<ResultArray> {
  const predictor = new Predictor(model, options);
  return explainEncoded(
    predictor.encode(await gatherRows(data, predictor.signal)),
    false,
    predictor,
  );
}

/**
 * Those contributions divided among pairs of features, as XGBoost's `pred_interactions`. For every row
 * and output, the result has a symmetric matrix whose rows sum to the SHAP values, the bias included.
 */
export async function shapInteractions(
  model: Model,
  data: DMatrix | TableLike,
  options: ShapOptions = {},
): Promise<ResultArray> {
  const predictor = new Predictor(model, options);
  return explainEncoded(
    predictor.encode(await gatherRows(data, predictor.signal)),
    true,
    predictor,
  );
}

export async function explainEncoded(
  encoded: EncodedRows,
  interactions: boolean,
  predictor: Predictor,
): Promise<ResultArray> {
  const { link, outputs } = encoded.model;
  const result = await explainMargins(encoded, interactions, predictor);
  if (link === "sorted" && outputs > 1) sortOutputs(result, encoded.rows.rows, outputs);
  return result;
}

/** Quantiles that cross are predicted in ascending order, so their values are given in that order too. */
function sortOutputs(result: ResultArray, rows: number, outputs: number): void {
  const width = result.length / rows / outputs;
  const sums = new Float64Array(outputs);
  for (let first = 0; first < result.length; first += outputs * width) {
    sums.fill(0);
    for (let output = 0, at = first; output < outputs; output++)
      for (const end = at + width; at < end; at++) sums[output] += result[at];
    if (sums.every((sum, output) => output === 0 || sums[output - 1] <= sum)) continue;
    const own = result.slice(first, first + outputs * width);
    for (const [place, output] of [...sums.keys()].sort((a, b) => sums[a] - sums[b]).entries())
      result.set(own.subarray(output * width, (output + 1) * width), first + place * width);
  }
}

async function explainMargins(
  encoded: EncodedRows,
  interactions: boolean,
  predictor: Predictor,
): Promise<ResultArray> {
  const { schema, outputs } = encoded.model;
  const side = schema.features.length + 1;
  const result = predictor.allocate(encoded.rows.rows, outputs * side * (interactions ? side : 1));
  const { model, rows } = encoded;
  const credited = creditedFeatures(model);
  const fill = (own: EncodedRows, values: ResultArray): Promise<void> =>
    queued(values.length * predictor.trees * VALUE_COST, () =>
      withExecutor(predictor, (executor) =>
        explain(own, credited, interactions, predictor, values, executor),
      ),
    );
  if (result.length === 0) return result;
  if (!model.derived) return fill(encoded, result).then(() => result);

  const width = outputs * (credited.length + 1) ** (interactions ? 2 : 1);
  for (const [first, end] of ranges(rows.rows, Math.ceil(DERIVED_RESULTS / width))) {
    const some = selectedRows(
      rows,
      Uint32Array.from({ length: end - first }, (_, at) => first + at),
    );
    const found = new Float64Array(some.rows * width);
    await fill({ model, rows: withDerived(some, model.derived) }, found);
    addToColumns(
      model,
      some,
      found,
      interactions,
      result.subarray((first * result.length) / rows.rows),
    );
  }
  return result;
}

async function explain(
  { model, rows: data }: EncodedRows,
  credited: readonly number[],
  interactions: boolean,
  predictor: Predictor,
  result: ResultArray,
  executor: Executor,
): Promise<void> {
  const { arena, threads } = executor;
  const { outputs, linear } = model;
  const { trees } = predictor;
  const baseMargins = predictor.baseMargins(data);
  // The rows have any derived features already.
  const columns = credited.length;
  const width = result.length / data.rows;
  const { nodes, numbers, sets, unseen } = placeForest(forestOf(model), trees, model.rules, arena);
  const lists = placeSplitLists(model, trees, credited, arena);
  const taskRows = Math.max(1, Math.min(TASK_ROWS, Math.floor(TASK_RESULTS / width)));
  const stage = new RowStage(
    { ...rowSource(data), sparse: undefined },
    arena,
    Infinity,
    threads * taskRows,
  );
  const out = arena.allocate(Float64Array, stage.rows * width);
  const works = shares(stage.rows, threads).map(() =>
    arena.allocate(Uint8Array, (lists.mostSplits + 1) * WORK_BYTES),
  );
  const splitCost = interactions ? SPLIT_COST.interactions : SPLIT_COST.values;
  const jobs = jobsOf(lists.sizes, JOB_COST / (taskRows * splitCost));
  // The contributions, and the bias, lie this far apart: with interactions, on the diagonal.
  const step = interactions ? columns + 2 : 1;

  for (const [first, end] of stage.batches()) {
    out.fill(0);
    for (const { start, count, size } of jobs) {
      const tasks = shares(end - first, threads).map(([from, to], task) => ({
        nodes,
        numbers,
        sets,
        unseen,
        columns,
        outputs,
        interactions,
        trees: lists.trees.byteOffset + 4 * start * TREE_WORDS,
        treeCount: count,
        work: works[task].byteOffset,
        values: stage.values.byteOffset + 4 * from * columns,
        rows: to - from,
        out: out.byteOffset + 8 * from * width,
      }));
      await executor.run(kernels.explainRows, tasks, (end - first) * size * splitCost);
    }
    for (let row = 0, at = 0; row < end - first; row++) {
      for (let output = 0; output < outputs; output++, at += width / outputs) {
        const base = baseMargins?.[(first + row) * outputs + output] ?? model.baseMargin[output];
        out[at + columns * step] = base + lists.expected[output] + (linear?.bias[output] ?? 0);
        for (let feature = 0; linear && feature < columns; feature++)
          out[at + feature * step] +=
            (stage.values[row * columns + feature] || 0) *
            linear.weights[feature * outputs + output];
        if (interactions) sharePairs(out, at, columns);
      }
    }
    if (explainsNegation(model)) for (let at = 0; at < out.length; at++) out[at] = 0 - out[at];
    result.set(out.subarray(0, (end - first) * width), first * width);
    await executor.yieldIfDue();
  }
}

/** Runs of trees that each come to about `most`, so that the event loop can turn between them. */
function jobsOf(
  sizes: readonly number[],
  most: number,
): { start: number; count: number; size: number }[] {
  const jobs: ReturnType<typeof jobsOf> = [];
  for (const [index, size] of sizes.entries()) {
    if (index === 0 || jobs[jobs.length - 1].size >= most)
      jobs.push({ start: index, count: 0, size: 0 });
    jobs[jobs.length - 1].count++;
    jobs[jobs.length - 1].size += size;
  }
  return jobs;
}

/** Gives each of a pair half of their sum, and takes that out of their own contributions. */
function sharePairs(matrix: Float64Array, first: number, columns: number): void {
  const side = columns + 1;
  for (let i = 0; i < columns; i++) {
    for (let k = 0; k < i; k++) {
      const half = (matrix[first + i * side + k] + matrix[first + k * side + i]) / 2;
      matrix[first + i * side + k] = half;
      matrix[first + k * side + i] = half;
      matrix[first + i * (side + 1)] -= half;
      matrix[first + k * (side + 1)] -= half;
    }
  }
}
