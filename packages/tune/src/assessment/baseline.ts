// What a model scores that ignores the features, under any objective.
import { marginScorer } from "@gbt/booster";
import { asLoss, GbtError, isSoftmaxLink, log, type Metric, taskOf } from "@gbt/core";
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Predictor, ResultArray } from "@gbt/predict";
import type { Catalog } from "../catalog.js";
import { metricContext } from "../evaluation/metric-choice.js";

/** Keeps a class that has no row, or a mean of zero, off infinity. */
const LEAST = 1e-12;
/** Beyond so many outputs, each stays where the labels' mean puts it. */
const MOST_SEARCHED = 12;
/** A search ends when its step is this share of the first, or after so many. */
const SEARCH = { least: 1e-4, steps: 60, gain: 1e-9 };

type Loss = (margins: ResultArray) => Promise<number>;

/** One for each metric. As in `fit`, the baseline has no threshold, and so predicts the commoner class. */
export async function baselineScores(
  predictor: Predictor,
  rows: MatrixData,
  metrics: readonly Metric[],
  catalog: Catalog,
): Promise<number[]> {
  const margins = await constantMargins(predictor, rows, lossOf(predictor, rows, catalog));
  return scorerOf(predictor, rows, metrics)(margins);
}

function scorerOf(
  predictor: Predictor,
  rows: MatrixData,
  metrics: readonly Metric[],
): ReturnType<typeof marginScorer> {
  const { link, outputs, schema } = predictor.model;
  const exact = predictor.allocate(0, 0) instanceof Float64Array;
  return marginScorer(rows, metrics, { link, outputs, schema }, { exact });
}

/** By the objective's own metric, whichever are shown. In a ranking, every constant ties. */
function lossOf(predictor: Predictor, rows: MatrixData, catalog: Catalog): Loss | undefined {
  const { traits, labels, settings } = metricContext(predictor, rows, catalog);
  try {
    const [metric] = catalog.metrics(catalog.suitableMetrics(traits, labels, settings), settings);
    if (!metric || taskOf(traits) === "ranking") return undefined;
    const score = scorerOf(predictor, rows, [metric]);
    return async (margins) => asLoss(metric, (await score(margins))[0]);
  } catch (error) {
    // Other metrics may have been named because this one cannot take the labels.
    if (error instanceof GbtError) return undefined;
    throw error;
  }
}

/**
 * The best constant for these rows, added to any base margins. It starts from the labels' mean, and
 * moves if the objective's metric gains by that, as under a quantile's loss.
 */
async function constantMargins(
  predictor: Predictor,
  rows: MatrixData,
  objectiveLoss?: Loss,
): Promise<ResultArray> {
  const { model } = predictor;
  const { outputs } = model;
  const offsets = predictor.baseMargins(rows);
  const marginsAt = (constant: readonly number[]): ResultArray => {
    const margins = predictor.allocate(rows.rows, outputs);
    for (let at = 0; at < margins.length; at++) margins[at] = constant[at % outputs];
    return offsets ? margins.map((margin, at) => margin + offsets[at]) : margins;
  };
  const { means, spread } = labelMargins(model, rows);
  let constant = means.map((margin) => (offsets ? 0 : margin));
  const isSettled = isSoftmaxLink(model.link) && !offsets;
  if (!objectiveLoss || isSettled || outputs > MOST_SEARCHED) return marginsAt(constant);

  const lossAt = (own: readonly number[]): Promise<number> => objectiveLoss(marginsAt(own));
  let loss = await lossAt(constant);
  for (let output = 0; output < outputs; output++) {
    let step = spread;
    for (let tries = 0; tries < SEARCH.steps && Math.abs(step) > SEARCH.least * spread; tries++) {
      const moved = constant.with(output, constant[output] + step);
      const own = await lossAt(moved);
      const gains = own < loss - SEARCH.gain * Math.abs(loss);
      if (gains) [constant, loss] = [moved, own];
      step *= gains ? 1.5 : -0.6;
    }
  }
  return marginsAt(constant);
}

/** For each output, the margin that predicts the mean label; and a step of a size that suits margins. */
function labelMargins(
  { link, outputs }: Model,
  data: MatrixData,
): { means: number[]; spread: number } {
  const { rows, weights, targets = 1 } = data;
  const labels = data.exactLabels ?? labelsOf(data);
  const byClass = isSoftmaxLink(link);
  const sums = Array<number>(outputs).fill(0);
  let [total, least, most] = [0, Infinity, -Infinity];
  for (let row = 0; row < rows; row++) {
    const weight = weights?.[row] ?? 1;
    total += weight;
    if (byClass) sums[labels[row]] += weight;
    for (let output = 0; output < outputs && !byClass; output++) {
      const label = labels[row * targets + (output % targets)];
      sums[output] += weight * label;
      [least, most] = [Math.min(least, label), Math.max(most, label)];
    }
  }
  const logOf = (value: number): number => log(Math.max(LEAST, value));
  const means = sums.map((sum) => {
    const mean = sum / total;
    if (byClass || link === "exp") return logOf(mean);
    if (link === "logistic" || link === "step") return logOf(mean) - logOf(1 - mean);
    return link === "square" ? Math.sign(mean) * Math.sqrt(Math.abs(mean)) : mean;
  });
  const isOnScale = ["identity", "sorted", "expectile"].includes(link);
  return { means, spread: (isOnScale && (most - least) / 10) || 1 };
}
