import { boost } from "@gbt/booster";
import { type Declarations, LIMITS } from "@gbt/core";
import { describeParameter } from "@gbt/core/internal";
import { deriveFeatures } from "@gbt/features";
import { finderParameters } from "./finders.js";
import { lossParameters, OBJECTIVE_NAMES } from "./objectives.js";

export const kitParameters = {
  objective: {
    type: "choice",
    choices: OBJECTIVE_NAMES,
    help: "The loss. Without one, text or boolean labels are classes and numbers get squared error.",
  },
  numClass: {
    type: "integer",
    min: 2,
    max: LIMITS.classes,
    help: "Number of classes, for a multiclass objective. Inferred when not given.",
  },
  treeMethod: {
    type: "choice",
    choices: ["hist", "approx", "exact", "auto"],
    default: "hist",
    help: "How splits are found. As in XGBoost, auto means hist.",
  },
  booster: {
    type: "choice",
    choices: ["gbtree", "dart"],
    default: "gbtree",
    help: "Trees, under either name. As in XGBoost, it is rateDrop or oneDrop that turns DART on.",
  },
  numLeaves: {
    type: "integer",
    min: 2,
    help: "As in LightGBM: maxLeaves, with growPolicy lossguide and no maxDepth unless those are given. Beside it, a maxDepth of −1 is none.",
  },
  baggingFreq: {
    type: "integer",
    aliases: ["subsample_freq"],
    min: 1,
    max: 1,
    help: "As in LightGBM: every tree draws its own rows.",
  },
  derive: deriveFeatures.parameters.derive,
  device: {
    type: "choice",
    choices: ["cpu", "gpu"],
    default: "cpu",
    help: "Where to train. gpu runs hist on dense data through WebGPU, and gives the same model.",
  },
  verbosity: {
    type: "integer",
    min: 0,
    max: 1,
    default: 1,
    help: "0 keeps warnings off the console.",
  },
} as const satisfies Declarations;

export const declarations: Declarations = {
  ...kitParameters,
  ...boost.parameters,
  ...finderParameters,
  ...lossParameters,
};

/** One plain setting of `train`, described for building a form, flags or a reference. */
export interface ParameterInfo {
  /** Every name that it answers to, its own first. */
  readonly spellings: readonly string[];
  /** "numbers" is a number or a list of them. A "structure" may also be given as text. */
  readonly type: "integer" | "number" | "numbers" | "boolean" | "choice" | "label" | "structure";
  /** The values that it takes, in words. */
  readonly range: string;
  readonly default?: number | string | boolean;
  readonly help: string;
}

/** Every plain setting of `train`, by name. */
export const parameters: Readonly<Record<string, ParameterInfo>> = Object.fromEntries(
  Object.entries(declarations).map(([name, parameter]) => [
    name,
    describeParameter(name, parameter),
  ]),
);
