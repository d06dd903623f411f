// What the losses without curvature share.
import type { LabelledRows, Objective } from "@gbt/core";

const { fround } = Math;

/** The mean of √|residual|, squared, is a scale that outliers barely move. */
export const rootResiduals: Objective["averaged"] = ({ margins, labels }, out) => {
  const marginsPerLabel = margins.length / labels.length;
  for (let i = 0; i < margins.length; i++)
    out[i] = Math.sqrt(Math.abs(fround(margins[i] - labels[Math.floor(i / marginsPerLabel)])));
};

export const scaleOf = (meanRoot: number): number => fround(meanRoot * meanRoot);

/** The weighted mean of a term of one target's labels. */
export function meanOf(
  { labels, targets, weights }: LabelledRows,
  target: number,
  term: (label: number, row: number) => number,
): number {
  let sum = 0;
  let total = 0;
  for (let row = 0; row * targets < labels.length; row++) {
    const weight = weights ? weights[row] : 1;
    sum += weight * term(labels[row * targets + target], row);
    total += weight;
  }
  return sum / total;
}

/** One Newton step from the mean label, under a hessian that depends on the residual. */
export function stepFromMean(
  rows: LabelledRows,
  target: number,
  hessianFrom: (mean: number) => (residual: number) => number,
): number {
  const mean = fround(meanOf(rows, target, (label) => label));
  const hessian = hessianFrom(mean);
  const grad = meanOf(
    rows,
    target,
    (label) => fround(mean - label) * hessian(fround(mean - label)),
  );
  const hess = meanOf(rows, target, (label) => hessian(fround(mean - label)));
  return hess > 0 ? fround(mean - fround(grad / hess)) : mean;
}
