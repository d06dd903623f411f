// Target statistics: for each category, or each pair of them, its rows' mean targets and their number.
import type { Derivation } from "@gbt/model";
import { DERIVED_LIMITS, slotOf } from "@gbt/model/internal";
import { shortened } from "../digits.js";
import { type Examples, FOLDS, varianceExplained } from "../examples.js";
import type { Learned } from "../step.js";

/** A mean is shrunk as if its category had this many more rows, all at the overall mean. */
const PRIOR_ROWS = { least: 1, most: 50 };

/** The rows by their keys. */
export interface Cells {
  readonly columns: readonly number[];
  /** By row, its cell. */
  readonly ids: Uint32Array;
  readonly count: number;
  /** By cell, for a pair. */
  readonly keys?: readonly number[];
}

export function cellsOf({ data }: Examples, columns: readonly number[]): Cells {
  const { values, rows, schema } = data;
  const { features } = schema;
  const [first, second] = columns;
  const slotAt = (row: number, column: number): number =>
    slotOf(features[column], values[row * features.length + column]);
  const slots = (column: number): number => (features[column].levels as number) + 1;
  const ids = new Uint32Array(rows);
  if (second === undefined) {
    for (let row = 0; row < rows; row++) ids[row] = slotAt(row, first);
    return { columns, ids, count: slots(first) };
  }
  const numbers = new Map<number, number>();
  const secondSlots = slots(second);
  for (let row = 0; row < rows; row++) {
    const key = slotAt(row, first) * secondSlots + slotAt(row, second);
    ids[row] = numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
  }
  return { columns, ids, count: numbers.size, keys: [...numbers.keys()] };
}

/** Empirical Bayes: the variance within cells ÷ that between their true means. */
function priorRows(examples: Examples, { ids, count }: Cells): number {
  const between = varianceExplained(examples, ids, count);
  const rows = between > 0 ? (1 - between) / between : Infinity;
  return Math.max(PRIOR_ROWS.least, Math.min(PRIOR_ROWS.most, rows));
}

/** By cell: each target's weighted sum, the weight, and the rows. In one plane for each fold, and then one for all. */
function sumsOf(
  { width, weightedTargets, weights, folds }: Examples,
  { ids, count }: Cells,
): Float64Array {
  const fields = width + 2;
  const plane = count * fields;
  const sums = new Float64Array((FOLDS + 1) * plane);
  for (let row = 0; row < ids.length; row++) {
    const at = folds[row] * plane + ids[row] * fields;
    for (let k = 0; k < width; k++) sums[at + k] += weightedTargets[row * width + k];
    sums[at + width] += weights[row];
    sums[at + width + 1]++;
  }
  for (let at = 0; at < FOLDS * plane; at++) sums[FOLDS * plane + (at % plane)] += sums[at];
  return sums;
}

/** Its features are each target's shrunk mean, less the overall one, and then the number of rows: as many as the trees would have seen, which were trained on `trainedShare` of these. */
export function learnTable(examples: Examples, cells: Cells, trainedShare = 1): Learned {
  const { width, folds } = examples;
  const { ids, count } = cells;
  const prior = priorRows(examples, cells);
  const sums = sumsOf(examples, cells);
  const fields = width + 2;
  const all = FOLDS * count * fields;
  const values = new Float32Array(ids.length * (width + 1));
  for (let row = 0, to = 0; row < ids.length; row++) {
    const whole = all + ids[row] * fields;
    const own = (folds[row] * count + ids[row]) * fields;
    const weight = sums[whole + width] - sums[own + width];
    const others = sums[whole + width + 1] - sums[own + width + 1];
    // A difference of equal sums need not be zero, and what is left of it would tell of the label.
    for (let k = 0; k < width; k++)
      values[to++] = others > 0 ? (sums[whole + k] - sums[own + k]) / (weight + prior) : 0;
    values[to++] = others;
  }
  return {
    derivation: tableOf(
      cells,
      sums.subarray(all),
      width,
      prior,
      (trainedShare * (FOLDS - 1)) / FOLDS,
    ),
    values,
  };
}

function tableOf(
  { columns, count, keys }: Cells,
  sums: Float64Array,
  width: number,
  prior: number,
  countedShare: number,
): Derivation {
  const fields = width + 2;
  const rowsIn = (cell: number): number => sums[cell * fields + width + 1];
  let kept = Array.from({ length: count }, (_, cell) => cell);
  if (keys) {
    if (count > DERIVED_LIMITS.keys)
      kept = kept.sort((a, b) => rowsIn(b) - rowsIn(a)).slice(0, DERIVED_LIMITS.keys);
    kept.sort((a, b) => keys[a] - keys[b]);
  }
  const values: number[] = [];
  for (const cell of kept) {
    for (let k = 0; k < width; k++)
      values.push(shortened(sums[cell * fields + k] / (sums[cell * fields + width] + prior)));
    values.push(Math.round(countedShare * rowsIn(cell)));
  }
  const base = Array<number>(width + 1).fill(0);
  return {
    kind: "table",
    columns,
    base,
    ...(keys && { keys: kept.map((cell) => keys[cell]) }),
    values,
  };
}
