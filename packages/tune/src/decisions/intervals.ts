// Conformal prediction intervals. A few more trees learn how large the out-of-fold errors are, and
// quantiles of the errors in that unit give the bounds.
import { counted, exp, GbtError, isSparse, showOption } from "@gbt/core";
import { labelsOf, type MatrixData, selectedRows } from "@gbt/dmatrix";
import { type Interval, type Model, outputFromMargins } from "@gbt/model";
import { withBounds } from "@gbt/model/internal";
import { Predictor } from "@gbt/predict";
import { type Folds, scoredRows } from "../folds/folds.js";
import type { Examined } from "../held-out/examine.js";
import type { OutOfFold } from "../held-out/out-of-fold.js";
import type { Setup } from "../held-out/setup.js";
import type { Learner } from "../learner.js";
import { singleRows } from "../rows/units.js";
import { bandsOf, growthOf, NO_GROWTH, type Ratios } from "./bands.js";
import { spreadOf, unitsAmong } from "./spread.js";

/** Every size counts as this share of the mean more, so that none is zero. */
const LEAST_SIZE = 0.02;
/** Of the errors that are to lie outside the bounds, this share count as no larger than the next. */
const CAPPED = 0.1;
/** In time, the later folds alone are used if they have this many rows outside the bounds. */
const LEAST_OUTSIDE = 20;
/** What a band has for `least` where labels may be negative. */
const NO_LEAST = -Number.MAX_VALUE;
/** To measure coverage on a single held-out set, each of so many parts gets its bounds from the others. */
const PARTS = 5;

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

interface IntervalOptions {
  readonly level: number;
  /** Fits positive sizes under the link "exp". */
  readonly learner: Learner;
  /** The model that the bounds are for, and whether it was trained on the held-out rows too. */
  readonly model: Model;
  readonly refitted: boolean;
}

export interface Intervals {
  readonly interval: Interval;
  /** A lower and an upper bound for each held-out row, placed without its own error; or NaN. */
  heldOutBounds(): Float64Array;
}

export async function intervalOf(
  { heldOut, folds, shape, margins }: OutOfFold,
  examined: Examined,
  { level, learner, model, refitted }: IntervalOptions,
  setup: Setup,
): Promise<Intervals> {
  const rows = tellingRows(folds, level);
  const own = selectedRows(heldOut, rows);
  const all = outputFromMargins(shape, "value", margins);
  const labels = own.exactLabels ?? labelsOf(own);
  const values = Float64Array.from(rows, (row) => all[row]);
  const plain = values.map((value, at) => labels[at] - value);
  // The trees cannot see base margins, such as an exposure.
  const growth = own.baseMargins ? growthOf(values, plain) : NO_GROWTH;
  const inUnits = (some: Float64Array): Float64Array =>
    some.map((error, at) => error / growth.sizeAt(values[at]));
  const errors = inUnits(plain);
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
    // Of free text and lists, these trees see only the length.
    schema: {
      features: own.schema.features.map(({ content: _, length: __, ...feature }) => feature),
      named: own.schema.named,
    },
    rows: own.rows,
    values: withoutTime(own, examined.time),
    absentDeclared: own.absentDeclared,
    place: own.place,
    weights,
    labels: Float32Array.from(errors, (error) => sizeOf(error) / (meanSize || 1) + LEAST_SIZE),
  };
  const units =
    folds.split === "valid" ? singleRows(rows.length) : unitsAmong(examined.units, rows);
  const { trees, logSpreads } = await spreadOf(sizes, units, { ...setup, learner });
  const learnsMore = refitted && folds.split !== "time" && meanSize > 0;
  const factor = learnsMore
    ? factorForAllRows(
        meanSizeOf(inUnits(await trainingErrors(model, own, setup))) / meanSize,
        examined,
      )
    : 1;
  const ratios = errors.map((error, at) => (factor * error) / exp(logSpreads[at]));
  const trained = labelsOf(examined.data);
  const neverNegative =
    examined.used.every((row) => trained[row] >= 0) && labels.every((label) => label >= 0);
  const intervalFrom = (some: Ratios): Interval => {
    // Adding zero turns −0, which a file cannot hold, into 0.
    const bands = bandsOf(some, level, growth).map(({ from, lower, upper }) => [
      from + 0,
      lower + 0,
      upper,
      neverNegative ? 0 : NO_LEAST,
    ]);
    return { level, trees, bands };
  };
  const heldOutBounds = (): Float64Array => {
    const bounds = new Float64Array(2 * heldOut.rows).fill(NaN);
    const parts = rows.map((row, at) => (folds.count > 1 ? folds.scoredIn[row] : at % PARTS));
    for (const part of new Set(parts)) {
      const isOther = (_: number, at: number): boolean => parts[at] !== part;
      if (!parts.some(isOther)) break;
      const theirs = intervalFrom({
        values: values.filter(isOther),
        // These errors are the folds' own, so the allowance for more rows is taken back.
        ratios: ratios.filter(isOther).map((ratio) => ratio / factor),
        weights: weights.filter(isOther),
      });
      for (const [at, row] of rows.entries())
        if (parts[at] === part)
          bounds.set(withBounds(theirs, values[at], logSpreads[at]).slice(1), 2 * row);
    }
    return bounds;
  };
  return { interval: intervalFrom({ values, ratios, weights }), heldOutBounds };
}

/** Early folds in time had little to learn from, and err more than the model will. */
function tellingRows(folds: Folds, level: number): Uint32Array {
  const rows = scoredRows(folds);
  if (folds.split !== "time") return rows;
  const later = rows.filter((row) => folds.scoredIn[row] >= folds.count >> 1);
  return later.length * (1 - level) >= LEAST_OUTSIDE ? later : rows;
}

/** New rows lie beyond the last time, and would all get the spread of the last few. */
function withoutTime(
  { values, schema: { features } }: MatrixData,
  time?: string,
): MatrixData["values"] {
  const index = features.findIndex(({ name }) => name === time);
  if (index < 0 || isSparse(values)) return values;
  return values.map((value, at) => (at % features.length === index ? 0 : value));
}

async function trainingErrors(
  model: Model,
  rows: MatrixData,
  { threads, signal }: Setup,
): Promise<Float64Array> {
  const labels = rows.exactLabels ?? labelsOf(rows);
  const values = await new Predictor(model, { threads, signal }).predict(rows, "value");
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
