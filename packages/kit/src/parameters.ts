import { boosterParameters } from "@gbt/booster/internal";
import { type Declarations, MAX_CLASSES } from "@gbt/core/internal";
import { histParameters } from "@gbt/split-hist/internal";
import { OBJECTIVE_NAMES } from "./objectives.js";

export const kitParameters = {
  objective: {
    type: "choice",
    choices: OBJECTIVE_NAMES,
    help: "The loss. Without one, text or boolean labels are classes and numbers get squared error.",
  },
  numClass: {
    type: "integer",
    min: 2,
    max: MAX_CLASSES,
    help: "Number of classes, for a multiclass objective. Inferred when not given.",
  },
  treeMethod: {
    type: "choice",
    choices: ["hist", "auto"],
    default: "hist",
    help: "How splits are found. As in XGBoost, auto means hist.",
  },
} as const satisfies Declarations;

/** Every plain setting of `train`, by name. */
export const parameters: Declarations = { ...kitParameters, ...boosterParameters, ...histParameters };
