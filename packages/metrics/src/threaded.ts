// The steps of the usual metrics that run on threads, when the booster scores a round.
import { type Executor, ranges, type ScoredSet } from "@gbt/core";
import type { ThreadedMetric } from "@gbt/core/internal";
import { MAX_RANKED_ROWS, type Ranking } from "./definitions/dcg.js";
import * as kernels from "./generated/kernels.js";

/** Up to this many rows, every count of pairs is exact, in script's running sums too. */
const MAX_PAIRED_ROWS = 1 << 26;
/** A metric is left to script rather than take more than this share of the free memory. */
const MEMORY_SHARE = 1 / 8;
const TASK_ROWS = 8192;
/** Rough nanoseconds per row. */
const COST = { loss: 5, sort: 10, merge: 3, rank: 20 };

/** Marks a metric's function as having a twin on threads, which the booster runs in its place. */
export function threaded<Own extends object>(
  onThreads: ThreadedMetric["onThreads"],
  own: Own,
): Own {
  return Object.assign(own, { onThreads });
}

/** How many labels are 1, if the rest are 0. */
function positivesIn(labels: Float32Array): number | undefined {
  let positives = 0;
  for (let row = 0; row < labels.length; row++) {
    if (labels[row] * (1 - labels[row]) !== 0) return undefined;
    positives += labels[row];
  }
  return positives;
}

function fits(bytes: number, { arena }: Executor): boolean {
  return bytes <= MEMORY_SHARE * arena.free;
}

function copyToArena(labels: Float32Array, { arena }: Executor): number {
  const copy = arena.allocate(Float32Array, labels.length);
  copy.set(labels);
  return copy.byteOffset;
}

/** `logloss`'s loss for every row, if each has one label of 0 or 1. */
export function logLosses(
  set: ScoredSet,
  executor: Executor,
): (() => Promise<Float64Array>) | undefined {
  const { labels, outputs } = set;
  const hard = outputs === 1 && positivesIn(labels) !== undefined;
  return hard ? lossesBy(kernels.hardLogLosses, set, executor) : undefined;
}

/** `mlogloss`'s. */
export function classLogLosses(
  set: ScoredSet,
  executor: Executor,
): (() => Promise<Float64Array>) | undefined {
  return lossesBy(kernels.classLogLosses, set, executor);
}

function lossesBy(
  kernel: typeof kernels.classLogLosses,
  { predictions, labels, outputs }: ScoredSet,
  executor: Executor,
): (() => Promise<Float64Array>) | undefined {
  const rows = labels.length;
  if (!fits(12 * rows, executor)) return undefined;
  const labelsAt = copyToArena(labels, executor);
  const losses = executor.arena.allocate(Float64Array, rows);
  const tasks = ranges(rows, TASK_ROWS).map(([first, end]) => ({
    predictions: predictions.byteOffset + 4 * first * outputs,
    labels: labelsAt + 4 * first,
    rows: end - first,
    outputs,
    out: losses.byteOffset + 8 * first,
  }));
  return async () => {
    await executor.run(kernel, tasks, rows * COST.loss);
    return losses;
  };
}

/** `auc` for unweighted labels of 0 or 1: sorts each class's scores, and counts the pairs won and lost. */
export function rocAreaByCounting(
  { predictions, labels, outputs, weights, groups }: ScoredSet,
  executor: Executor,
): (() => Promise<number>) | undefined {
  const rows = labels.length;
  if (outputs > 1 || weights || groups || rows > MAX_PAIRED_ROWS) return undefined;
  const positives = positivesIn(labels);
  if (positives === undefined || !fits(12 * rows, executor)) return undefined;
  const { arena } = executor;
  // Each array has the negative rows' entries, and then the positive ones'.
  const [listed, keys, spare] = [0, 1, 2].map(() => arena.allocate(Uint32Array, rows));
  const next = Uint32Array.of(0, rows - positives);
  for (let row = 0; row < rows; row++) listed[next[labels[row] | 0]++] = row;
  const [negative, positive] = [rows - positives, positives].map((count, label) => {
    const at = (array: Uint32Array): number => array.byteOffset + 4 * label * (rows - positives);
    return {
      scores: predictions.byteOffset,
      rows: at(listed),
      count,
      keys: at(keys),
      spare: at(spare),
    };
  });
  const counts = arena.allocate(Float64Array, 2);
  const merges = [
    [positive, negative],
    [negative, positive],
  ].map(([{ keys, count }, other], index) => ({
    keys,
    count,
    others: other.keys,
    otherCount: other.count,
    out: counts.byteOffset + 8 * index,
  }));
  const pairs = positives * (rows - positives);
  return async () => {
    await executor.run(kernels.sortScores, [negative, positive], rows * COST.sort);
    await executor.run(kernels.countHigher, merges, 2 * rows * COST.merge);
    const [won, lost] = counts;
    return (won + (pairs - won - lost) / 2) / pairs;
  };
}

/** The labels, each group's in order of prediction. */
export function rankedLabels(
  { predictions, labels, groups }: ScoredSet,
  executor: Executor,
): (() => Promise<Ranking>) | undefined {
  const rows = labels.length;
  if (!groups || !fits(12 * rows + groups.byteLength, executor)) return undefined;
  if (groups.subarray(1).some((end, group) => end - groups[group] > MAX_RANKED_ROWS))
    return undefined;
  const bounds = executor.arena.allocate(Uint32Array, groups.length);
  bounds.set(groups);
  const ranked = executor.arena.allocate(Float32Array, rows);
  const scores = executor.arena.allocate(Float32Array, rows);
  const shared = {
    predictions: predictions.byteOffset,
    labels: copyToArena(labels, executor),
    ranked: ranked.byteOffset,
    scores: scores.byteOffset,
  };
  const count = groups.length - 1;
  const tasks = ranges(count, Math.ceil((TASK_ROWS * count) / rows)).map(([first, end]) => {
    return { ...shared, bounds: bounds.byteOffset + 4 * first, count: end - first };
  });
  return async () => {
    await executor.run(kernels.rankLabels, tasks, rows * COST.rank);
    return { labels: ranked, scores };
  };
}
