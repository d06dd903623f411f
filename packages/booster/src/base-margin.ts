// Where the margins start. The roundings to float32 are XGBoost's.
import { type Collective, GbtError, type Link, log } from "@gbt/core";
import { ExactSum } from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import { isSoftmaxLink } from "@gbt/model/internal";
import type { Gradients } from "./gradients.js";
import type { Plan } from "./options.js";

const { fround } = Math;
const EPSILON = fround(1e-6);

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
  const inDomain = least >= 0 && (link === "logistic" ? greatest <= 1 : link === "exp" && greatest > 0);
  if (inDomain && outputs === 1 && settings.scalePosWeight === 1) {
    return [inverseLink(link, fround(await meanLabel(rows, collective)))];
  }

  await gradients.derive(0);
  const margins: number[] = [];
  for (let output = 0; output < outputs; output++) {
    await gradients.checkedPeaks(0, output);
    const pairs = gradients.pairs(output);
    const sums = [new ExactSum(), new ExactSum()];
    for (let i = 0; i < pairs.length; i++) sums[i & 1].add(pairs[i]);
    const grad = await sums[0].total(collective);
    const hess = await sums[1].total(collective);
    // XGBoost divides by at least ε, which would shrink the mean under tiny weights.
    margins.push(hess > 0 ? fround(-grad / hess) + 0 : 0);
  }
  return margins;
}

function givenMargin(link: Link, score: number): number {
  const range = link === "logistic" && !(score > 0 && score < 1) ? "between 0 and 1" : link === "exp" && score <= 0 ? "above 0" : "";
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

async function meanLabel({ labels, weights }: KeptRows, collective: Collective): Promise<number> {
  const sum = new ExactSum();
  const total = new ExactSum();
  for (let row = 0; row < labels.length; row++) {
    const weight = weights ? weights[row] : 1;
    sum.add(weight * labels[row]);
    total.add(weight);
  }
  return (await sum.total(collective)) / (await total.total(collective));
}

/** ln(frequency + ε) of each class, centred. */
async function classMargins({ labels, weights }: KeptRows, classes: number, collective: Collective): Promise<number[]> {
  const weightsByClass = Array.from({ length: classes }, (): number[] => []);
  labels.forEach((label, row) => {
    weightsByClass[label].push(weights ? weights[row] : 1);
  });
  const totals: number[] = [];
  for (const classWeights of weightsByClass) {
    const sum = new ExactSum();
    for (const weight of classWeights) sum.add(weight);
    totals.push(await sum.total(collective));
  }
  const total = totals.reduce((sum, weight) => sum + weight);
  const logs = totals.map((weight) => fround(log(fround(fround(weight / total) + EPSILON))));
  const mean = fround(logs.reduce((sum, value) => sum + value) / classes);
  return logs.map((value) => fround(value - mean));
}

/** Sets every row's margins to its own base margins, or else to the model's. */
export function startMargins(margins: Float32Array, { baseMargins }: Pick<KeptRows, "baseMargins">, base: readonly number[]): void {
  if (baseMargins) margins.set(baseMargins);
  else for (let i = 0; i < margins.length; i++) margins[i] = base[i % base.length];
}
