import { GbtError, type Link, type Loss, type Objective, type RowBlock } from "@gbt/core";
import { canonicalOptions, checkType, resolveParameters, show } from "@gbt/core/internal";
import { differentiate } from "./differences.js";
import { safeStart } from "./safe-start.js";

type Traits = Omit<Objective, "name" | "link" | "gradients" | "loss"> & {
  /** Default "custom". */
  readonly name?: string;
  /** Default "identity". */
  readonly link?: Link;
  /** Without `gradients`: the least hessian, for where the loss is straight or concave. Default 1e-16. */
  readonly minHessian?: number;
  /** For a block of rows at a time, as in `Objective`. */
  readonly gradients?: Objective["gradients"];
};

export type ObjectiveDefinition =
  | (Traits & {
      readonly outputs?: 1 | "perTarget";
      readonly loss?: (margin: number, label: number) => number;
      readonly derivatives?: (
        margin: number,
        label: number,
      ) => readonly [grad: number, hess: number];
    })
  | (Traits & {
      readonly outputs: number;
      readonly loss?: (margins: Float64Array, label: number) => number;
    });

const SETTINGS = { minHessian: { type: "number", min: 0, default: 1e-16, help: "" } } as const;
const FIELDS = [
  ...[
    "name",
    "link",
    "task",
    "metric",
    "outputs",
    "parameters",
    "labels",
    "intervals",
    "scope",
    "appliesWeights",
    "baseScore",
  ],
  ...[
    "maxDeltaStep",
    "hessianFactor",
    "shiftInvariant",
    "averaged",
    "gradients",
    "derivatives",
    "loss",
    "minHessian",
  ],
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

  const fill: Objective["gradients"] = (block, { grad, hess }) => {
    for (let i = 0; i < grad.length; i++) {
      if (derivatives) {
        const pair = derivatives(block.margins[i], block.labels[i]);
        if (!Array.isArray(pair))
          refuse(`needs derivatives to return [grad, hess], but it returned ${show(pair)}`);
        [grad[i], hess[i]] = pair;
      } else {
        const [first, second] = lossDerivatives(loss as Loss, joint, block, i);
        grad[i] = first;
        hess[i] = Math.max(minHessian, second);
      }
    }
  };
  const objective: Objective = {
    name: "custom",
    link: "identity",
    ...rest,
    gradients: gradients ?? fill,
  };
  if (!gradients && !derivatives) numerical.add(fill);
  if (!loss || joint || gradients || objective.link !== "identity") return objective;
  return { baseScore: (rows) => safeStart(objective, loss, rows), ...objective };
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
): [first: number, second: number] {
  const call = loss as (margins: number | Float64Array, label: number) => number;
  const row = Math.floor(index / outputs);
  const label = labels[joint ? row : index];
  const size = Math.max(1, Math.abs(margins[index]), Math.abs(label));
  if (!joint) return differentiate((margin) => call(margin, label), margins[index], size);
  const own = Float64Array.from(margins.subarray(row * outputs, (row + 1) * outputs));
  const moved = (margin: number): number => {
    own[index % outputs] = margin;
    return call(own, label);
  };
  return differentiate(moved, margins[index], size);
}
