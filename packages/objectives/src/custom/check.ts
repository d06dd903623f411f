import {
  canonicalOptions,
  checkType,
  GbtError,
  isSoftmaxLink,
  type Loss,
  type Objective,
  type RowBlock,
  random,
  randomKey,
  resolveParameters,
  type SideValues,
  shortestFloat32,
  show,
} from "@gbt/core";
import { checkFilled } from "@gbt/core/internal";
import { lossDerivatives, numerical } from "./define.js";

/** The options of `checkObjective`. */
export interface CheckOptions<Given extends Loss = Loss> {
  /** The loss that the gradient should be the slope of. Default: the one given to `defineObjective`. */
  readonly loss?: Given;
  /** The labels to try. Default: a few of those that the objective accepts. */
  readonly labels?: readonly number[];
  /** The margins to try with each label. Default: 24 between −3 and 3. */
  readonly margins?: readonly number[];
  /** The values of side columns to try. Default: 1 for each that the objective names. */
  readonly side?: SideValues;
  /** False skips the hessian, for one that is meant to differ from the second derivative. */
  readonly hessian?: boolean;
  /** The largest error allowed, relative to the derivative or to 1. Default 0.001. */
  readonly tolerance?: number;
}

/** The largest error found in each derivative that was checked. */
export interface ObjectiveErrors {
  readonly gradient?: number;
  readonly hessian?: number;
}

const SETTINGS = {
  labels: { type: "numbers", help: "" },
  margins: { type: "numbers", help: "" },
  hessian: { type: "boolean", default: true, help: "" },
  tolerance: { type: "number", above: 0, default: 1e-3, help: "" },
} as const;
const KEY = randomKey(0, "objective check");
const USUAL_MARGINS = Array.from({ length: 24 }, (_, i) => (i + random(KEY, i)) / 4 - 3);
const USUAL_LABELS = [0, 1, 0.3, 2, 3.5, -1.7];
/** Steps for differencing float32 gradients: the long one resolves more digits, the short one a kink. */
const STEPS = [1 / 128, 1 / 1024];

/**
 * Compares an objective's gradient with finite differences of its loss, if there is one, and its
 * hessian with finite differences of its gradient. Throws at the worst point beyond the tolerance.
 */
export function checkObjective(
  objective: Objective,
  options?: CheckOptions<(margin: number, label: number, side: SideValues) => number>,
): ObjectiveErrors;
export function checkObjective(objective: Objective, options?: CheckOptions): ObjectiveErrors;
export function checkObjective(objective: Objective, options: CheckOptions = {}): ObjectiveErrors {
  checkType("objective.gradients", objective?.gradients ?? null, "function");
  const named = canonicalOptions(options, { ...SETTINGS, loss: {}, side: {} });
  // A hessian that is itself a finite difference has nothing to be checked against.
  const usual = { hessian: !numerical.has(objective.gradients) };
  const { hessian, tolerance, ...points } = resolveParameters(SETTINGS, { ...usual, ...named });
  const { loss = objective.loss, side: given }: CheckOptions = named;
  checkType("loss", loss, "function");
  if (!loss && !hessian)
    refuse("With hessian false and no loss, there is nothing to check. Give the loss.");
  if ((objective.scope ?? "row") !== "row" || objective.averaged)
    refuse(
      `checkObjective needs a loss of one row alone, but ${show(objective.name)} depends on other rows too.`,
    );

  const side = { ...Object.fromEntries(objective.side?.map((name) => [name, 1]) ?? []), ...given };
  const block = blockOf(objective, points, side);
  const { grad, hess } = derivativesAt(objective, block);
  const compare = (
    name: string,
    given: Float32Array,
    source: string,
    estimates: (index: number) => number[],
  ): number => {
    let worst = { error: -1, index: 0, expected: 0 };
    given.forEach((value, index) => {
      const [expected] = estimates(index).sort((a, b) => Math.abs(a - value) - Math.abs(b - value));
      const error = Math.abs(value - expected) / Math.max(1, Math.abs(expected));
      if (!(error <= worst.error || Number.isNaN(worst.error))) worst = { error, index, expected };
    });
    if (worst.error <= tolerance) return worst.error;
    const { index, expected } = worst;
    throw new GbtError(
      "INVALID_GRADIENT",
      `At margin ${shortestFloat32(block.margins[index])}${block.outputs > 1 ? ` of output ${index % block.outputs}` : ""} ` +
        `and label ${shortestFloat32(block.labels[Math.floor(index / block.outputs)])}, ${show(objective.name)} gives a ${name} of ` +
        `${shortestFloat32(given[index])}, but finite differences of its ${source} give ${Number(expected.toPrecision(6))}. ` +
        (Number.isFinite(expected)
          ? `Correct the formula${name === "hessian" ? ", or pass hessian: false if that is intended" : ""}.`
          : "If the loss is not defined there, give other labels or margins to try."),
    );
  };
  return {
    ...(loss && {
      gradient: compare("gradient", grad, "loss", (index) => [
        lossDerivatives(loss, block.outputs > 1, block, index, side)[0],
      ]),
    }),
    ...(hessian && {
      hessian: compare("hessian", hess, "gradient", gradientSlopes(objective, block)),
    }),
  };
}

function refuse(message: string): never {
  throw new GbtError("INVALID_PARAMETER", message);
}

/** A row for every label with every margin. A row's other outputs take the margins further on. */
function blockOf(
  objective: Objective,
  given: Record<"labels" | "margins", number | readonly number[] | undefined>,
  side: SideValues,
): RowBlock {
  const outputs = typeof objective.outputs === "number" ? objective.outputs : 1;
  const usual = isSoftmaxLink(objective.link)
    ? [0, outputs - 1]
    : USUAL_LABELS.filter((label) => objective.labels?.accepts(label) ?? true);
  const labels = [given.labels ?? usual].flat();
  const margins = [given.margins ?? USUAL_MARGINS].flat();
  if (labels.length === 0)
    refuse(`${show(objective.name)} accepts none of the usual labels. Give some as labels.`);
  const rows = labels.length * margins.length;
  return {
    margins: Float32Array.from(
      { length: rows * outputs },
      (_, i) => margins[(Math.floor(i / outputs) + 7 * (i % outputs)) % margins.length],
    ),
    labels: Float32Array.from(
      { length: rows },
      (_, row) => labels[Math.floor(row / margins.length)],
    ),
    side: Object.fromEntries(
      Object.entries(side).map(([name, value]) => [name, new Float64Array(rows).fill(value)]),
    ),
    outputs,
    targets: 1,
    offset: 0,
    totalRows: rows,
    key: KEY,
  };
}

function derivativesAt(
  objective: Objective,
  block: RowBlock,
): Record<"grad" | "hess", Float32Array> {
  const unfilled = (): Float32Array => new Float32Array(block.margins.length).fill(NaN);
  const out = { grad: unfilled(), hess: unfilled() };
  checkFilled(objective.gradients(block, out), out);
  return out;
}

/** For each margin, the hessians that the gradient's slope implies, one per step. */
function gradientSlopes(objective: Objective, block: RowBlock): (index: number) => number[] {
  const { margins, outputs } = block;
  const slopes = Array.from(margins, (): number[] => []);
  for (const step of STEPS) {
    for (let output = 0; output < outputs; output++) {
      const [before, after] = [-step, step].map((shift) => {
        const moved = margins.map((margin, i) =>
          i % outputs === output ? margin + shift * Math.max(1, Math.abs(margin)) : margin,
        );
        return { moved, grad: derivativesAt(objective, { ...block, margins: moved }).grad };
      });
      for (let i = output; i < margins.length; i += outputs) {
        const slope = (after.grad[i] - before.grad[i]) / (after.moved[i] - before.moved[i]);
        slopes[i].push(slope * (objective.hessianFactor ?? 1));
      }
    }
  }
  return (index) => slopes[index];
}
