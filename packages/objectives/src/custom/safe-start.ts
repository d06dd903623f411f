// Where the margins of a defined objective start. A Newton step from zero will not do without curvature.
import {
  type LabelledRows,
  type Objective,
  type RowBlock,
  type SideValues,
  sideReader,
} from "@gbt/core";
import { meanOf } from "../shared/residuals.js";
import type { LossShape, Smoothing } from "./smoothing.js";

type RowTerm = (margin: number, label: number, side: SideValues) => number;

export interface DefinedLoss {
  readonly gradients: Objective["gradients"];
  readonly shape: LossShape;
  readonly loss?: RowTerm;
  readonly smoothing?: Smoothing;
}

/**
 * For each target, one Newton step from zero. Where the loss is flat, or the step leaves the range
 * of the labels, the label with the least loss is taken instead if it does better.
 */
export function safeStart(defined: DefinedLoss, rows: LabelledRows): number[] | undefined {
  const { gradients, loss, smoothing } = defined;
  const { labels, targets, side = {} } = rows;
  const margins = new Float32Array(labels.length);
  const totalRows = labels.length / targets;
  const block: RowBlock = {
    ...rows,
    side,
    margins,
    outputs: targets,
    totalRows,
    offset: 0,
    key: 0,
  };
  const flat = smoothing?.flatAt(block) ?? [];
  if (!loss && !flat.includes(true)) return undefined;

  const out = { grad: new Float32Array(labels.length), hess: new Float32Array(labels.length) };
  gradients(block, out);
  return Array.from({ length: targets }, (_, target) => {
    const [grad, hess] = [out.grad, out.hess].map((values) =>
      meanOf({ ...rows, labels: values }, target, (value) => value),
    );
    const step = Math.fround(-grad / hess);
    const sorted = labels.filter((_, at) => at % targets === target).sort();
    const inRange = step >= sorted[0] && step <= sorted[sorted.length - 1];
    return inRange && !flat[target] ? step : bestConstant(defined, rows, target, sorted, step);
  });
}

/** Differences of the loss are taken over about this share of the labels' range. */
const FINE = 1e-6;

/** Of the step, the median, and the two labels between which the mean gradient changes sign. */
function bestConstant(
  { shape, loss }: DefinedLoss,
  rows: LabelledRows,
  target: number,
  sorted: Float32Array,
  step: number,
): number {
  const sideAt = sideReader(rows.side);
  const meanAt = (margin: number, term: RowTerm): number =>
    meanOf(rows, target, (label, row) => term(margin, label, sideAt(row)));
  const last = sorted.length - 1;
  const reach = FINE * (sorted[last] - sorted[0] || 1);
  const slope: RowTerm = (margin, label, side) => shape.slope(margin, label, side, reach);
  let [low, high] = [0, last];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (meanAt(sorted[middle], slope) < 0) low = middle;
    else high = middle;
  }
  if (!loss) return meanAt(sorted[low], slope) < 0 ? sorted[high] : sorted[low];

  const median = sorted[last >> 1] / 2 + sorted[(last + 1) >> 1] / 2;
  let best = { margin: median, loss: Infinity };
  for (const margin of [step, median, sorted[low], sorted[high]].filter(Number.isFinite)) {
    const own = meanAt(margin, loss);
    if (own < best.loss) best = { margin, loss: own };
  }
  return best.margin;
}
