// Where the margins start. The roundings to float32 are XGBoost's.

import {
  applyLink,
  type Collective,
  counted,
  ExactSum,
  gather,
  inverseLink,
  isSoftmaxLink,
  log,
  show,
  showOption,
} from "@gbt/core";
import type { Plan } from "../plan/plan.js";
import { allLabels, totalWeight } from "../rows/all-rows.js";
import type { LabelRange } from "../rows/check-rows.js";
import { classWeights } from "../rows/classes.js";
import type { KeptRows } from "../rows/kept-rows.js";
import { refuse } from "../settings/refuse.js";
import type { Gradients } from "./gradients.js";

const { fround } = Math;
const EPSILON = fround(1e-6);
/** A float32 running sum that is further than this from the exact sum has broken down. */
const MAX_DRIFT = 1e-3;

/**
 * The given base score as margins, or else an estimate: the objective's own, the classes' frequencies
 * for softmax, the mean label for logistic and exp, and otherwise one Newton step from zero, which is
 * the mean too under squared error. `gradients.margins` must still be zero.
 */
export async function baseMarginOf(
  rows: KeptRows,
  extremes: readonly LabelRange[],
  origins: readonly number[],
  gradients: Gradients,
  plan: Plan,
): Promise<number[]> {
  const { objective, outputs, collective, settings } = plan;
  const { link, baseScore } = objective;
  if (settings.baseScore !== undefined)
    return checkedMargins("baseScore", settings.baseScore, plan, origins);
  const own =
    typeof baseScore === "function" ? baseScore(await allLabels(rows, collective)) : undefined;
  if (own !== undefined) return checkedMargins("objective.baseScore", own, plan);
  const method = typeof baseScore === "string" && baseScore;
  if (isSoftmaxLink(link) && !method) return classMargins(rows, plan);

  const inDomain = ([least, greatest]: LabelRange): boolean =>
    least >= 0 && (link === "logistic" ? greatest <= 1 : link === "exp" && greatest > 0);
  const byMean = method ? method === "mean" : extremes.every(inDomain) && outputs === rows.targets;
  if (byMean && settings.scalePosWeight === 1) {
    const means: number[] = [];
    for (let output = 0; output < outputs; output++)
      means.push(await meanLabel(rows, output % rows.targets, collective));
    return inverseLink(link, means);
  }

  const margins = await newtonStep(gradients, plan);
  if (link !== "logistic" && link !== "exp" && link !== "step") return margins;
  // XGBoost stores the estimate as a prediction, and takes the margin back from that.
  const predictions = Float32Array.from(margins);
  applyLink(link, predictions, outputs, predictions);
  return inverseLink(link, [...predictions]);
}

async function newtonStep(gradients: Gradients, { outputs, collective }: Plan): Promise<number[]> {
  await gradients.derive(0);
  const margins: number[] = [];
  for (let output = 0; output < outputs; output++) {
    const pairs = gradients.pairs(output);
    const grad = await new ExactSum().addColumn(pairs, 0, 2).total(collective);
    const hess = await new ExactSum().addColumn(pairs, 1, 2).total(collective);
    // XGBoost divides by at least ε, which would shrink the mean under tiny weights.
    margins.push(hess > 0 ? fround(-grad / hess) + 0 : 0);
  }
  return margins;
}

function checkedMargins(
  name: string,
  given: number | readonly number[],
  { objective: { link }, outputs }: Plan,
  origins: readonly number[] = [],
): number[] {
  const listed = typeof given === "number" ? [given] : Array.from(given ?? []);
  if (listed.length !== 1 && listed.length !== outputs)
    refuse(
      `${showOption(name)} has ${counted(listed.length, "number")}, but the model has ${counted(outputs, "output")}. Give one, or one for each.`,
    );
  const scores = Array.from({ length: outputs }, (_, output) => listed[output % listed.length]);
  const [least, most, range] =
    link === "logistic"
      ? [0, 1, "between 0 and 1"]
      : link === "exp"
        ? [0, Infinity, "above 0"]
        : [-Infinity, Infinity, "finite"];
  const bad = scores.findIndex(
    (score) => !(score > least && score < most && Number.isFinite(fround(score))),
  );
  if (bad >= 0)
    refuse(
      `${showOption(name)} is a prediction, so under the ${link} link it must be ${range}, but it is ${show(scores[bad])}.`,
    );
  return inverseLink(
    link,
    scores.map((score, output) => score - (origins[link === "expectile" ? 0 : output] ?? 0)),
  );
}

async function meanLabel(rows: KeptRows, target: number, collective: Collective): Promise<number> {
  const { labels, targets, weights } = rows;
  const sum = new ExactSum().addColumn(labels, target, targets, weights);
  return (await sum.total(collective)) / (await totalWeight(rows, collective));
}

/** ln(frequency + ε) of each class, centred. */
async function classMargins(
  rows: KeptRows,
  { outputs: classes, collective, method }: Plan,
): Promise<number[]> {
  const exact = await classWeights(rows, classes, collective);
  const total = exact.reduce((sum, weight) => sum + weight);
  const running = await runningSums(rows, classes, collective);
  const logs = exact.map((weight, k) => {
    // Classic GBDT starts from the frequencies themselves.
    if (method.exactPriors && weight > 0) return log(weight / total);
    const close = Math.abs(running[k] - weight) <= MAX_DRIFT * weight;
    return fround(log(fround(fround((close ? running[k] : weight) / total) + EPSILON)));
  });
  const mean = logs.reduce((sum, value) => fround(sum + fround(value / classes)), 0);
  return logs.map((value) => fround(value - mean));
}

/**
 * Each class's weight as XGBoost sums it: in float32, in row order. Its last bits decide the order
 * of categories whose leaf weights tie, and so the trees. Each process carries on from the one
 * before, so the result does not depend on how the rows are divided.
 */
async function runningSums(
  { labels, weights }: KeptRows,
  classes: number,
  collective: Collective,
): Promise<Float32Array> {
  let sums = new Float32Array(classes);
  for (let rank = 0; rank < collective.size; rank++) {
    if (rank === collective.rank) addInOrder(sums, labels, weights);
    sums = (await gather(collective, sums))[rank];
  }
  return sums;
}

function addInOrder(sums: Float32Array, labels: Float32Array, weights?: Float32Array): void {
  for (let row = 0; row < labels.length; row++) sums[labels[row]] += weights ? weights[row] : 1;
}
