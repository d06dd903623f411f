import type { Data } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { optionsNow } from "../options-now.js";
import type { EvaluateOptions } from "./options.js";

/** The options of `report`. */
export interface ReportOptions extends Omit<EvaluateOptions, "positiveClass" | "threshold"> {
  readonly title?: string;
  /** Whether the rows were kept out of training. */
  readonly heldOut?: boolean;
}

/**
 * One self-contained HTML page about a model. With data it adds SHAP values, dependence and drift, and
 * with labelled data scores and errors too. Without data, a model that `fit` gave under the option
 * `report` has all that from its out-of-fold predictions.
 */
export async function report(
  model: Model,
  data?: Data,
  options: ReportOptions = {},
): Promise<string> {
  const given = optionsNow(options);
  const [{ writeReport }, { assessor }] = await Promise.all([
    import("@gbt/explain/internal/report"),
    import("./operations.js"),
  ]);
  return writeReport(model, data, given, assessor());
}
