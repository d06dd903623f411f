// Conformal prediction intervals. A few more trees learn how large the out-of-fold errors are, and
// quantiles of the errors in that unit give the bounds. Each band of predictions has its own
// quantiles, so the bounds also follow errors that are skewed.
import { exp, GbtError } from "@gbt/core";
import { counted, showOption } from "@gbt/core/internal";
import { labelsOf, type MatrixData, selectedRows } from "@gbt/dmatrix/internal";
import type { Interval, Model } from "@gbt/model";
import { finishOutput } from "@gbt/model/internal";
import { predictEncoded, requestOf } from "@gbt/predict/internal";
import type { Examined } from "../examine.js";
import { foldsAtRandom } from "../folds/at-random.js";
import { type Folds, scoredRows } from "../folds/folds.js";
import { joined, singleRows, type Units } from "../folds/units.js";
import type { Learner } from "../learner.js";
import { type OutOfFold, outOfFold } from "../out-of-fold.js";
import { runTrials } from "../run-trials.js";
import type { Setup } from "../setup.js";
import { Trial } from "../trial.js";
import { WorkerPool } from "../workers/pool.js";

/** Sizes of errors are noisy, so their trees are small. */
const SPREAD = {
  settings: { eta: 0.1, maxDepth: 3, minChildWeight: 20, subsample: 0.6, colsampleBynode: 0.5 },
  stopping: {
    rounds: 300,
    patience: 20,
    tolerance: { share: 1e-3, amount: 0 },
    higherIsBetter: false,
  },
  folds: 5,
};
/** Every size counts as this share of the mean more, so that none is zero. */
const LEAST_SIZE = 0.02;
/** Of the errors that are to lie outside the bounds, this share count as no larger than the next. */
const CAPPED = 0.1;
/** A band should have this many rows outside its bounds, for its quantiles to be steady. */
const BANDS = { outside: 40, most: 10 };
/** What a band has for `least` where labels may be negative. */
const NO_LEAST = -Number.MAX_VALUE;

/** Refuses, before any training, folds with too few rows to place such bounds. */
export function checkLevel(level: number, folds: Folds): void {
  const needed = Math.ceil(2 / (1 - level) - 1 - 1e-6);
  const { length } = scoredRows(folds);
  if (length >= needed) return;
  throw new GbtError(
    "INVALID_SHAPE",
    `An ${showOption("interval")} of ${level} needs at least ${counted(needed, "held-out row")}, but there are ${length}. Lower it, or give more rows.`,
  );
}

interface Request {
  readonly level: number;
  /** Fits positive sizes under the link "exp". */
  readonly learner: Learner;
  /** The model that the bounds are for, and whether it was trained on the held-out rows too. */
  readonly model: Model;
  readonly refitted: boolean;
}

export async function intervalOf(
  predicted: OutOfFold,
  examined: Examined,
  { level, learner, model, refitted }: Request,
  setup: Setup,
): Promise<Interval> {
  const { heldOut, folds, shape, margins } = predicted;
  const rows = scoredRows(folds);
  const all = finishOutput(shape, "value", margins.slice());
  const labels = heldOut.exactLabels ?? labelsOf(heldOut);
  const values = Float64Array.from(rows, (row) => all[row]);
  const errors = values.map((value, at) => labels[rows[at]] - value);
  const own = selectedRows(heldOut, rows);
  const given = own.weights ?? new Float32Array(rows.length).fill(1);
  const meanWeight = given.reduce((sum, weight) => sum + weight) / rows.length;
  const weights = given.map((weight) => weight / meanWeight);
  // How far the worst errors lie outside the bounds says nothing of where those are.
  const largest = errors.map(Math.abs).sort()[Math.floor((1 - CAPPED * (1 - level)) * rows.length)];
  const sizeOf = (error: number): number => Math.min(largest, Math.abs(error));
  const meanSizeOf = (some: Float64Array): number =>
    some.reduce((sum, error, at) => sum + weights[at] * sizeOf(error), 0) / rows.length;
  const meanSize = meanSizeOf(errors);

  const sizes: MatrixData = {
    ...{ schema: { features: own.schema.features, named: own.schema.named }, rows: own.rows },
    ...{ values: own.values, absentDeclared: own.absentDeclared, place: own.place, weights },
    labels: Float32Array.from(errors, (error) => sizeOf(error) / (meanSize || 1) + LEAST_SIZE),
  };
  const units =
    folds.split === "valid" ? singleRows(rows.length) : unitsAmong(examined.units, rows);
  const { trees, logSpreads } = await spreadOf(sizes, units, { ...setup, learner });
  const learnsMore = refitted && folds.split !== "time" && meanSize > 0;
  const fitted = learnsMore ? await trainingErrors(model, own, setup) : errors;
  const factor = factorForAllRows(meanSizeOf(fitted) / (meanSize || 1), examined);
  const ratios = errors.map((error, at) => (factor * error) / exp(logSpreads[at]));
  const neverNegative =
    examined.used.every((row) => labelsOf(examined.data)[row] >= 0) &&
    rows.every((row) => labels[row] >= 0);
  const bands = bandsOf(values, level).map(({ from, members }) => {
    const tail = (1 - level) / 2;
    const sorted = members.sort((a, b) => ratios[a] - ratios[b]);
    const lower = quantile(sorted, ratios, weights, tail);
    const upper = quantile(sorted, ratios, weights, 1 - tail);
    return [from + 0, Math.min(0, lower) + 0, Math.max(0, upper), neverNegative ? 0 : NO_LEAST];
  });
  return { level, trees, bands };
}

async function trainingErrors(
  model: Model,
  rows: MatrixData,
  { threads, signal }: Setup,
): Promise<Float64Array> {
  const labels = rows.exactLabels ?? labelsOf(rows);
  const values = await predictEncoded(
    { model, rows },
    "value",
    requestOf(model, { threads, signal }),
  );
  return Float64Array.from(values, (value, row) => labels[row] - value);
}

/**
 * The folds' models had fewer rows than the one that is kept, and so err a little more. Half the gap
 * between held-out and training errors is taken to be their variance, which falls in step with the rows.
 */
function factorForAllRows(trainingShare: number, { folds, used }: Examined): number {
  const lacking = scoredRows(folds).length / folds.count / used.length;
  return 1 - (lacking * Math.max(0, 1 - trainingShare)) / 2;
}

/** The same units, numbered among the listed rows. If they are too few to divide, each row is its own. */
function unitsAmong(units: Units, rows: Uint32Array): Units {
  const numbers = new Map<number, number>();
  const keys = rows.map(
    (row) => numbers.get(units[row]) ?? numbers.set(units[row], numbers.size).size - 1,
  );
  const alone = singleRows(rows.length);
  return numbers.size >= SPREAD.folds ? joined(alone, keys, alone) : alone;
}

/** Trees for the logarithm of the sizes, and its prediction for each row from those that did not see it. */
async function spreadOf(
  data: MatrixData,
  units: Units,
  setup: Setup,
): Promise<{ trees: Interval["trees"]; logSpreads: Float64Array }> {
  const rows = singleRows(data.rows);
  const { seed } = setup.request;
  const count = Math.min(SPREAD.folds, data.rows);
  if (count < 2) return { trees: [], logSpreads: new Float64Array(data.rows) };
  const folds: Folds = {
    split: "plain",
    count,
    scoredIn: foldsAtRandom({ units, rows, count, seed }),
  };
  const division = { data, heldOut: data, folds };
  const options = { ...setup, settings: {}, workerEntry: undefined, onWarning() {} };
  const pool = new WorkerPool(division, options, {
    runs: count + 1,
    rounds: SPREAD.stopping.rounds,
    keepsModels: true,
  });
  try {
    const trial = new Trial({ ...SPREAD.settings, seed }, SPREAD.stopping, count);
    await runTrials(pool, [trial], { keep: "whole" });
    const model = trial.model as Model;
    const parts = await pool.margins(trial.jobs.map((job) => [job, trial.bestRound]));
    const { margins } = outOfFold(division, model, parts);
    return {
      trees: model.trees.filter(({ round }) => round <= trial.bestRound),
      logSpreads: Float64Array.from(margins, (margin) => margin - model.baseMargin[0]),
    };
  } finally {
    await pool.close();
  }
}

/** About equally many of the predictions in each. Equal ones share a band. */
function bandsOf(values: Float64Array, level: number): { from: number; members: number[] }[] {
  const { length } = values;
  const size = Math.max(BANDS.outside / (1 - level), length / BANDS.most);
  const each = Math.floor(length / Math.max(1, Math.floor(length / size)));
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const bands: { from: number; members: number[] }[] = [];
  for (const [rank, at] of order.entries()) {
    const last = bands.at(-1);
    const isFull = last && last.members.length >= each && length - rank >= each / 2;
    if (!last || (isFull && values[at] > values[order[rank - 1]]))
      bands.push({ from: values[at], members: [at] });
    else last.members.push(at);
  }
  return bands;
}

/** The value that a new row falls below with this chance. Among n equal weights, the kth has k / (n + 1). */
function quantile(
  sorted: readonly number[],
  values: Float64Array,
  weights: Float32Array,
  chance: number,
): number {
  const total = sorted.reduce((sum, at) => sum + weights[at], 0);
  const mean = total / sorted.length;
  const wanted = chance * (total + mean);
  let [passed, lastPlace] = [0, 0];
  for (const [rank, at] of sorted.entries()) {
    const place = passed + (weights[at] + mean) / 2;
    if (place >= wanted) {
      const before = values[sorted[Math.max(0, rank - 1)]];
      return before + ((values[at] - before) * (wanted - lastPlace)) / (place - lastPlace);
    }
    [passed, lastPlace] = [passed + weights[at], place];
  }
  return values[sorted[sorted.length - 1]];
}
