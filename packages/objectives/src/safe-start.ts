import type { LabelledRows, Loss, Objective } from "@gbt/core";
import { meanOf } from "./residuals.js";

/**
 * For each target, one Newton step from zero. Where that leaves the range of the labels, as it does
 * without curvature, the median label is taken instead if its loss is lower.
 */
export function safeStart(objective: Objective, given: Loss, rows: LabelledRows): number[] {
  const { labels, targets } = rows;
  const loss = given as (margin: number, label: number) => number;
  const out = { grad: new Float32Array(labels.length), hess: new Float32Array(labels.length) };
  objective.gradients(
    { ...rows, margins: new Float32Array(labels.length), outputs: targets, offset: 0, key: 0 },
    out,
  );
  return Array.from({ length: targets }, (_, target) => {
    const [grad, hess] = [out.grad, out.hess].map((values) =>
      meanOf({ ...rows, labels: values }, target, (value) => value),
    );
    const step = Math.fround(-grad / hess);
    const sorted = labels.filter((_, at) => at % targets === target).sort();
    if (step >= sorted[0] && step <= sorted[sorted.length - 1]) return step;
    const median = sorted[(sorted.length - 1) >> 1] / 2 + sorted[sorted.length >> 1] / 2;
    const lossAt = (margin: number): number => meanOf(rows, target, (label) => loss(margin, label));
    return Number.isFinite(step) && lossAt(step) <= lossAt(median) ? step : median;
  });
}
