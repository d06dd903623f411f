// The rows that derivations learn from: their labels as targets, and their division into folds.
import { GbtError, random, randomKey, showOption } from "@gbt/core";
import { labelsOf, type MatrixData, matrixOf, selectedRows } from "@gbt/dmatrix";

/** A row's features are learned from the other folds, so that they know nothing of its label. */
export const FOLDS = 5;
/** So few units are dealt to the folds in turn, since chance could put most in one. */
const FEW_UNITS = 100;
/** With more classes or targets than this, only so many are learned of: the commonest, or the first. */
export const MOST_TARGETS = 12;

export interface Examples {
  /** Dense, and with no row of zero weight. */
  readonly data: MatrixData & { readonly values: Float32Array };
  /** Targets for each row. */
  readonly width: number;
  /** Row-major, less their means. A class is 1 or 0. */
  readonly targets: Float64Array;
  readonly means: readonly number[];
  /** Whether the targets are the chances of the second of two classes, or of all classes. */
  readonly areChances: boolean;
  /** Their mean is 1. */
  readonly weights: Float64Array;
  /** The targets times their rows' weights, and the weighted sum of the targets' squares. */
  readonly weightedTargets: Float64Array;
  readonly squares: number;
  readonly folds: Uint8Array;
  readonly signal?: AbortSignal;
}

function denseWeightedRows(given: MatrixData): Examples["data"] {
  const { weights, stored, rows } = given;
  if (stored)
    throw new GbtError(
      "UNSUPPORTED",
      `Derived features need all rows in memory, but these are streamed. Leave ${showOption("derive")} and ${showOption("text")} out.`,
    );
  const used =
    weights?.includes(0) &&
    Uint32Array.from({ length: rows }, (_, row) => row).filter((row) => weights[row] > 0);
  const data = used ? selectedRows(given, used) : given;
  return { ...data, values: matrixOf(data).values };
}

/** `classes` is their number, or 0 if the labels are numbers. */
export function examplesOf(given: MatrixData, classes: number, seed: number): Examples {
  const data = denseWeightedRows(given);
  const { rows, units = data.groups } = data;
  const weights = data.weights ? Float64Array.from(data.weights) : new Float64Array(rows).fill(1);
  const total = weights.reduce((sum, weight) => sum + weight);
  for (let row = 0; row < rows; row++) weights[row] *= rows / total;
  const targets = classes > 2 ? indicators(data, classes, weights) : numbers(data, classes === 0);
  const width = targets.length / rows;
  const means = Array<number>(width).fill(0);
  for (let row = 0, at = 0; row < rows; row++)
    for (let k = 0; k < width; k++) means[k] += (weights[row] * targets[at++]) / rows;
  const weightedTargets = new Float64Array(targets.length);
  let squares = 0;
  for (let row = 0, at = 0; row < rows; row++) {
    for (let k = 0; k < width; k++, at++) {
      targets[at] -= means[k];
      weightedTargets[at] = weights[row] * targets[at];
      squares += weightedTargets[at] * targets[at];
    }
  }
  const key = randomKey(seed, "derived features");
  const folds = new Uint8Array(rows);
  const areFew = units?.every((unit) => unit < FEW_UNITS);
  for (let row = 0; row < rows; row++) {
    const unit = units?.[row] ?? row;
    folds[row] = areFew ? unit % FOLDS : FOLDS * random(key, unit);
  }
  const areChances = classes === 2 ? width === 1 : classes === width;
  return { data, width, targets, means, areChances, weights, weightedTargets, squares, folds };
}

function indicators(data: MatrixData, classes: number, weights: Float64Array): Float64Array {
  const labels = labelsOf(data);
  const totals = new Float64Array(classes);
  for (let row = 0; row < data.rows; row++) totals[labels[row]] += weights[row];
  const kept = [...totals.keys()]
    .sort((a, b) => totals[b] - totals[a])
    .slice(0, MOST_TARGETS)
    .sort((a, b) => a - b);
  const targets = new Float64Array(data.rows * kept.length);
  for (let row = 0; row < data.rows; row++) {
    const place = kept.indexOf(labels[row]);
    if (place >= 0) targets[row * kept.length + place] = 1;
  }
  return targets;
}

/** What base margins leave unexplained, if they are on the labels' scale. An open bound counts as the row's other one. */
function numbers(data: MatrixData, mayBeResiduals: boolean): Float64Array {
  const { rows, targets: all = 1 } = data;
  const labels = data.exactLabels ?? labelsOf(data);
  const margins = mayBeResiduals ? residualBase(data) : undefined;
  const width = Math.min(all, MOST_TARGETS);
  const targets = new Float64Array(rows * width);
  for (let row = 0; row < rows; row++) {
    for (let k = 0; k < width; k++) {
      const own = labels[row * all + k] - (margins?.[row * all + k] ?? 0);
      const other = labels[row * all];
      targets[row * width + k] = Number.isFinite(own) ? own : Number.isFinite(other) ? other : 0;
    }
  }
  return targets;
}

/** Margins under a link, such as the logarithm of an exposure, are on another scale. Taking those away would not make the labels vary less. */
function residualBase(data: MatrixData): ArrayLike<number> | undefined {
  const labels = data.exactLabels ?? labelsOf(data);
  const margins = data.exactBaseMargins ?? data.baseMargins;
  if (margins?.length !== labels.length) return undefined;
  const spread = (valueAt: (at: number) => number): number => {
    let [sum, squares] = [0, 0];
    for (let at = 0; at < labels.length; at++) {
      const value = valueAt(at) - valueAt(0);
      sum += value;
      squares += value * value;
    }
    return squares - (sum * sum) / labels.length;
  };
  return spread((at) => labels[at] - margins[at]) < spread((at) => labels[at])
    ? margins
    : undefined;
}

/** The share of the targets' variance that rows' bins explain, beyond what chance would. */
export function varianceExplained(examples: Examples, bins: Uint32Array, count: number): number {
  const { width, weightedTargets, squares, weights } = examples;
  const sums = new Float64Array(count * width);
  const sizes = new Float64Array(count);
  for (let row = 0, from = 0; row < weights.length; row++) {
    const bin = bins[row];
    sizes[bin] += weights[row];
    for (let to = bin * width, end = to + width; to < end; to++)
      sums[to] += weightedTargets[from++];
  }
  let [between, filled] = [0, 0];
  for (let bin = 0; bin < count; bin++) {
    if (sizes[bin] === 0) continue;
    filled++;
    for (let at = bin * width; at < (bin + 1) * width; at++)
      between += (sums[at] * sums[at]) / sizes[bin];
  }
  const within = (squares - between) / (weights.length - filled);
  return (between - (filled - 1) * within) / squares || 0;
}
