// Where the margins start. The roundings to float32 are XGBoost's.
import { type Collective, GbtError, type Link, log } from "@gbt/core";
import { ExactSum, gather } from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import { applyLink, isSoftmaxLink } from "@gbt/model/internal";
import type { Gradients } from "./gradients.js";
import type { Plan } from "./options.js";

const { fround } = Math;
const EPSILON = fround(1e-6);
/** A float32 running sum that is further than this from the exact sum has broken down. */
const MAX_DRIFT = 1e-3;

/**
 * The given base score as a margin, or else an estimate that depends on the link: the classes'
 * frequencies for softmax, the mean label for logistic and exp, and otherwise one Newton step from
 * zero, which is the mean too under squared error. `gradients.margins` must still be zero.
 */
export async function baseMarginOf(
  rows: KeptRows,
  [least, greatest]: readonly number[],
  gradients: Gradients,
  plan: Plan,
): Promise<number[]> {
  const { objective, outputs, collective, settings } = plan;
  const { link } = objective;
  if (settings.baseScore !== undefined) {
    return Array(outputs).fill(givenMargin(link, settings.baseScore));
  }
  if (isSoftmaxLink(link)) return classMargins(rows, outputs, collective);
  const inDomain =
    least >= 0 && (link === "logistic" ? greatest <= 1 : link === "exp" && greatest > 0);
  if (inDomain && outputs === 1 && settings.scalePosWeight === 1) {
    return [inverseLink(link, fround(await meanLabel(rows, collective)))];
  }

  await gradients.derive(0);
  const margins: number[] = [];
  for (let output = 0; output < outputs; output++) {
    await gradients.checkedPeaks(0, output);
    const pairs = gradients.pairs(output);
    const grad = await new ExactSum().addAll(rows.rows, (row) => pairs[2 * row]).total(collective);
    const hess = await new ExactSum()
      .addAll(rows.rows, (row) => pairs[2 * row + 1])
      .total(collective);
    // XGBoost divides by at least ε, which would shrink the mean under tiny weights.
    margins.push(hess > 0 ? fround(-grad / hess) + 0 : 0);
  }
  if (link !== "logistic") return margins;
  // XGBoost stores the estimate as a prediction, and takes the margin back from that.
  const predictions = Float32Array.from(margins);
  applyLink(link, predictions, outputs, predictions);
  return Array.from(predictions, (score) => inverseLink(link, score));
}

function givenMargin(link: Link, score: number): number {
  const range =
    link === "logistic" && !(score > 0 && score < 1)
      ? "between 0 and 1"
      : link === "exp" && score <= 0
        ? "above 0"
        : "";
  if (!range) return inverseLink(link, fround(score));
  throw new GbtError(
    "INVALID_PARAMETER",
    `baseScore is a prediction, so under the ${link} link it must be ${range}, but it is ${score}.`,
  );
}

function inverseLink(link: Link, score: number): number {
  if (link === "exp") return fround(log(Math.max(score, 1e-45)));
  if (link !== "logistic") return score;
  const p = Math.min(Math.max(score, EPSILON), fround(1 - EPSILON));
  return fround(0 - log(fround(fround(1 / p) - 1)));
}

async function meanLabel(rows: KeptRows, collective: Collective): Promise<number> {
  const { labels, weights } = rows;
  const sum = new ExactSum().addAll(
    labels.length,
    (row) => (weights ? weights[row] : 1) * labels[row],
  );
  return (await sum.total(collective)) / (await totalWeight(rows, collective));
}

export function totalWeight({ rows, weights }: KeptRows, collective: Collective): Promise<number> {
  const sum = new ExactSum();
  if (weights) sum.addAll(rows, (row) => weights[row]);
  else sum.add(rows);
  return sum.total(collective);
}

/** ln(frequency + ε) of each class, centred. */
async function classMargins(
  rows: KeptRows,
  classes: number,
  collective: Collective,
): Promise<number[]> {
  const { labels, weights } = rows;
  const weightsByClass = Array.from({ length: classes }, (): number[] => []);
  labels.forEach((label, row) => {
    weightsByClass[label].push(weights ? weights[row] : 1);
  });
  const exact: number[] = [];
  for (const classWeights of weightsByClass) {
    exact.push(
      await new ExactSum().addAll(classWeights.length, (i) => classWeights[i]).total(collective),
    );
  }
  const total = exact.reduce((sum, weight) => sum + weight);
  const running = await runningSums(rows, classes, collective);
  const logs = exact.map((weight, k) => {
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
    if (rank === collective.rank) {
      for (let row = 0; row < labels.length; row++) sums[labels[row]] += weights ? weights[row] : 1;
    }
    sums = (await gather(collective, sums))[rank];
  }
  return sums;
}

/** Sets every row's margins to its own base margins, or else to the model's. */
export function startMargins(
  margins: Float32Array | Float64Array,
  { baseMargins }: Pick<KeptRows, "baseMargins">,
  base: readonly number[],
): void {
  if (baseMargins) margins.set(baseMargins);
  else for (let i = 0; i < margins.length; i++) margins[i] = base[i % base.length];
}
