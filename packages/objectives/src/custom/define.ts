import {
  canonicalOptions,
  checkType,
  GbtError,
  type Link,
  type Loss,
  type Objective,
  type RowBlock,
  resolveParameters,
  type SideValues,
  show,
  sideReader,
} from "@gbt/core";
import { differentiate } from "./differences.js";
import { safeStart } from "./safe-start.js";
import { shapeOfDerivatives, shapeOfLoss, smoothingOf } from "./smoothing.js";

type Traits = Omit<Objective, "name" | "link" | "gradients" | "loss"> & {
  /** Default "custom". */
  readonly name?: string;
  /** Default "identity". */
  readonly link?: Link;
  /** For a lone `loss`: the least hessian. With it, a loss that lacks curvature is not smoothed. */
  readonly minHessian?: number;
  /** For a block of rows at a time, as in `Objective`. */
  readonly gradients?: Objective["gradients"];
};

/** What `defineObjective` makes an objective from. */
export type ObjectiveDefinition =
  | (Traits & {
      readonly outputs?: 1 | "perTarget";
      readonly loss?: (margin: number, label: number, side: SideValues) => number;
      readonly derivatives?: (
        margin: number,
        label: number,
        side: SideValues,
      ) => readonly [grad: number, hess: number];
    })
  | (Traits & {
      readonly outputs: number;
      readonly loss?: (margins: Float64Array, label: number, side: SideValues) => number;
    });

const SETTINGS = { minHessian: { type: "number", min: 0, default: 1e-16, help: "" } } as const;
const FIELDS = [
  "name",
  "link",
  "task",
  "metric",
  "outputs",
  "parameters",
  "labels",
  "side",
  "intervals",
  "scope",
  "appliesWeights",
  "baseScore",
  "maxDeltaStep",
  "hessianFactor",
  "shiftInvariant",
  "averaged",
  "tally",
  "prepare",
  "gradients",
  "derivatives",
  "loss",
  "minHessian",
];

/**
 * Makes an objective from `gradients`, from one margin's `derivatives`, or from nothing but a `loss`,
 * which is then differentiated numerically. A loss beside the others is scored, and checks them.
 */
export function defineObjective(
  definition: Extract<ObjectiveDefinition, { outputs?: 1 | "perTarget" }>,
): Objective;
export function defineObjective(definition: ObjectiveDefinition): Objective;
export function defineObjective(definition: ObjectiveDefinition): Objective {
  const named = canonicalOptions(
    definition,
    Object.fromEntries(FIELDS.map((field) => [field, {}])),
  );
  const { minHessian } = resolveParameters(SETTINGS, named);
  const {
    gradients,
    derivatives,
    minHessian: floor,
    ...rest
  } = named as Extract<ObjectiveDefinition, { outputs?: 1 | "perTarget" }>;
  const { loss, outputs, scope = "row", intervals, appliesWeights } = rest;
  for (const [name, value] of Object.entries({ gradients, derivatives, loss }))
    checkType(name, value, "function");
  const joint = typeof outputs === "number" && outputs > 1;
  if (!gradients && !derivatives && !loss) refuse("needs gradients, derivatives or a loss");
  if (gradients && derivatives) refuse("takes gradients or derivatives, not both");
  if (floor !== undefined && (gradients || derivatives))
    refuse("uses minHessian only to differentiate a loss. Leave it out");
  if (derivatives && joint)
    refuse("takes derivatives for one output only. Give gradients or a loss");
  if (!gradients && (scope !== "row" || intervals || appliesWeights))
    refuse("needs gradients for an objective with a scope, intervals or appliesWeights");

  const traits = { name: "custom", link: "identity" as Link, ...rest };
  if (gradients) return { ...traits, gradients };
  if (rest.tally) refuse("needs gradients, to read what a tally counts");

  const checked: typeof derivatives =
    derivatives &&
    ((margin, label, side) => {
      const pair = derivatives(margin, label, side);
      if (Array.isArray(pair)) return pair;
      refuse(`needs derivatives to return [grad, hess], but it returned ${show(pair)}`);
    });
  const shape = checked
    ? shapeOfDerivatives(checked)
    : shapeOfLoss(loss as NonNullable<typeof loss>);
  const { link } = traits;
  const smooths = !joint && floor === undefined && (link === "identity" || link === "exp");
  const smoothing = smooths ? smoothingOf(shape, link) : undefined;

  const fill: Objective["gradients"] = (block, out) => {
    const { margins, labels, outputs = 1 } = block;
    const { grad, hess } = out;
    const sideAt = sideReader(block.side);
    const done = Array.from({ length: outputs }, (_, k) => smoothing?.fill(block, k, out));
    for (let row = 0, i = 0; i < grad.length; row++) {
      const side = sideAt(row);
      for (let output = 0; output < outputs; output++, i++) {
        if (done[output]) continue;
        if (checked) [grad[i], hess[i]] = checked(margins[i], labels[i], side);
        else {
          const [first, second] = lossDerivatives(loss as Loss, joint, block, i, side);
          grad[i] = first;
          hess[i] = Math.max(minHessian, second);
        }
      }
    }
  };
  if (!derivatives) numerical.add(fill);
  const objective: Objective = {
    ...traits,
    ...(smoothing && { tally: smoothing }),
    gradients: fill,
  };
  if (joint || link !== "identity") return objective;
  return {
    baseScore: (rows) => safeStart({ gradients: fill, shape, loss, smoothing }, rows),
    ...objective,
  };
}

/** The `gradients` that have no formula behind them. */
export const numerical = new WeakSet<Objective["gradients"]>();

function refuse(problem: string): never {
  throw new GbtError("INVALID_PARAMETER", `defineObjective ${problem}.`);
}

/** Differentiates by one margin of a block. A `joint` loss takes all of its row's margins. */
export function lossDerivatives(
  loss: Loss,
  joint: boolean,
  { margins, labels, outputs }: Pick<RowBlock, "margins" | "labels" | "outputs">,
  index: number,
  side: SideValues,
): [first: number, second: number] {
  const call = loss as (margins: number | Float64Array, label: number, side: SideValues) => number;
  const row = Math.floor(index / outputs);
  const label = labels[joint ? row : index];
  const size = Math.max(1, Math.abs(margins[index]), Math.abs(label));
  if (!joint) return differentiate((margin) => call(margin, label, side), margins[index], size);
  const own = Float64Array.from(margins.subarray(row * outputs, (row + 1) * outputs));
  const moved = (margin: number): number => {
    own[index % outputs] = margin;
    return call(own, label, side);
  };
  return differentiate(moved, margins[index], size);
}
