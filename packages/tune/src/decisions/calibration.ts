// Platt's scaling, and for several classes a temperature with a shift for each: margin × scale + shift.
// That is again a sum of trees, so it goes into the leaves, and whatever reads the model obeys it.
import { exp, log } from "@gbt/core";
import { labelsOf } from "@gbt/dmatrix";
import { type Model as AnyModel, Model } from "@gbt/model";
import type { OutOfFold } from "../held-out/out-of-fold.js";
import type { Margins } from "../learner.js";

/** Penalties, in rows, on a scale away from 1 and on shifts. They keep both finite where classes separate. */
const PENALTY = { scale: 1, shift: 0.01 };
/** A scale of 0 or less would undo the order of the rows, and monotone constraints. */
const LEAST_SCALE = 0.01;
const NEWTON = { steps: 50, halvings: 20, tolerance: 1e-9 };

export interface Calibration {
  /** Of the margins, less any base margins that the rows bring. */
  readonly scale: number;
  /** One per output. */
  readonly shifts: readonly number[];
}

/** The one with the least log loss on these rows. */
export function calibrationOf(predicted: OutOfFold, rows: Uint32Array): Calibration {
  let best: Calibration = { scale: 1, shifts: Array(predicted.shape.outputs).fill(0) };
  let here = lossAt(best, predicted, rows);
  for (let step = 0; step < NEWTON.steps; step++) {
    const before = here.loss;
    for (let halving = 0, length = 1; halving < NEWTON.halvings; halving++, length /= 2) {
      const tried = stepFrom(best, here, length);
      const there = lossAt(tried, predicted, rows);
      if (!(there.loss < before)) continue;
      [best, here] = [tried, there];
      break;
    }
    if (before - here.loss <= NEWTON.tolerance * before) break;
  }
  return best;
}

/** A loss, with its first and second derivatives by the scale, and by each shift; `across` is by both. */
interface Local {
  loss: number;
  grad: number;
  hess: number;
  readonly grads: number[];
  readonly hessians: number[];
  readonly across: number[];
}

/** Newton's step, if the shifts did not depend on one another. With one output that is exact. */
function stepFrom({ scale, shifts }: Calibration, local: Local, length: number): Calibration {
  const { grads, hessians, across } = local;
  let [grad, hess] = [local.grad, local.hess];
  for (let k = 0; k < shifts.length; k++) {
    grad -= (across[k] * grads[k]) / hessians[k];
    hess -= (across[k] * across[k]) / hessians[k];
  }
  // Among several classes that may leave too little curvature. The scale then goes by its own.
  const full =
    hess >= PENALTY.scale / 2 && shifts.length === 1 ? -grad / hess : -local.grad / local.hess;
  const change = Math.max(LEAST_SCALE - scale, full);
  return {
    scale: scale + length * change,
    shifts: shifts.map(
      (shift, k) => shift - (length * (grads[k] + across[k] * change)) / hessians[k],
    ),
  };
}

function lossAt(
  { scale, shifts }: Calibration,
  { heldOut, margins }: OutOfFold,
  rows: Uint32Array,
): Local {
  const { weights, baseMargins } = heldOut;
  const labels = labelsOf(heldOut);
  const outputs = shifts.length;
  const unit = weights ? rows.reduce((sum, row) => sum + weights[row], 0) / rows.length : 1;
  const local: Local = {
    loss: (PENALTY.scale * (scale - 1) * (scale - 1)) / 2,
    grad: PENALTY.scale * (scale - 1),
    hess: PENALTY.scale,
    grads: shifts.map((shift) => PENALTY.shift * shift),
    hessians: shifts.map(() => PENALTY.shift),
    across: shifts.map(() => 0),
  };
  for (const shift of shifts) local.loss += (PENALTY.shift * shift * shift) / 2;
  const [own, logits, chances] = [0, 1, 2].map(() => new Float64Array(outputs));
  for (const row of rows) {
    // A lone margin is the second class's, beside one of 0 for the first.
    let largest = outputs === 1 ? 0 : -Infinity;
    for (let k = 0; k < outputs; k++) {
      const offset = baseMargins ? baseMargins[row * outputs + k] : 0;
      own[k] = margins[row * outputs + k] - offset;
      logits[k] = offset + scale * own[k] + shifts[k];
      largest = Math.max(largest, logits[k]);
    }
    let [total, mean] = [outputs === 1 ? exp(-largest) : 0, 0];
    for (let k = 0; k < outputs; k++) {
      chances[k] = exp(logits[k] - largest);
      total += chances[k];
      mean += chances[k] * own[k];
    }
    mean /= total;
    const weight = weights ? weights[row] / unit : 1;
    local.loss += weight * (largest + log(total));
    for (let k = 0; k < outputs; k++) {
      const chance = chances[k] / total;
      const label = outputs === 1 ? labels[row] : +(labels[row] === k);
      local.loss -= weight * label * logits[k];
      local.grad += weight * (chance - label) * own[k];
      local.hess += weight * chance * own[k] * (own[k] - mean);
      local.grads[k] += weight * (chance - label);
      local.hessians[k] += weight * chance * (1 - chance);
      local.across[k] += weight * chance * (own[k] - mean);
    }
  }
  return local;
}

export function calibratedMargins(
  { heldOut, margins }: OutOfFold,
  { scale, shifts }: Calibration,
): Margins {
  return margins.map((margin, at) => {
    const offset = heldOut.baseMargins?.[at] ?? 0;
    return offset + scale * (margin - offset) + shifts[at % shifts.length];
  });
}

/** The shifts go into each output's first tree, since rows that bring base margins pass over the model's. */
export function calibratedModel(model: AnyModel, { scale, shifts }: Calibration): AnyModel {
  const { linear } = model;
  const unshifted = new Set(shifts.keys());
  const trees = model.trees.map((tree) => {
    const own = tree.output === "all" ? [...shifts.keys()] : [tree.output];
    const added = own.map((k) => (unshifted.delete(k) ? shifts[k] / (tree.weight ?? 1) : 0));
    const value = tree.value.map(
      (old, at) => Math.fround(scale * old + added[at % own.length]) + 0,
    );
    return { ...tree, value };
  });
  const baseMargin = model.baseMargin.map((margin) => Math.fround(scale * margin) + 0);
  return new Model({
    ...model,
    trees,
    baseMargin,
    ...(linear && {
      linear: {
        ...linear,
        weights: linear.weights.map((weight) => Math.fround(scale * weight) + 0),
      },
    }),
    parameters: { ...model.parameters, calibrationScale: scale },
  });
}
