import { checkType, GbtError, showOption, taskOf } from "@gbt/core";
import { gatherRows } from "@gbt/dmatrix";
import type { Curve } from "@gbt/explain/internal/report";
import type { Model } from "@gbt/model";
import { Predictor } from "@gbt/predict";
import type { Data } from "./data.js";
import { traitsOf } from "./objectives.js";
import { pick } from "./recipe.js";
import { factsFrom, hasLabels } from "./reporting/given-data.js";
import { heldOutFacts } from "./reporting/held-out.js";
import { type EvaluateOptions, scoringOptions } from "./scoring.js";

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
  source?: Data,
  options: ReportOptions = {},
): Promise<string> {
  // The charts go by the model's own positive class and threshold.
  const { positiveClass: _, threshold: __, ...ofLabels } = { ...scoringOptions, heldOut: {} };
  const predictor = new Predictor(model, options, { ...ofLabels, title: {} });
  const data = source && (await gatherRows(source, predictor.signal));
  const { title, heldOut, target, labels, rounds }: ReportOptions = predictor.options;
  checkType("title", title, "string");
  checkType("heldOut", heldOut, "boolean");
  const labelled =
    data !== undefined && ((target ?? labels) !== undefined || hasLabels(data, model));
  const idle = Object.keys(pick(predictor.options, Object.keys(ofLabels)))[0];
  if (idle && !labelled)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(idle)} has no use without labelled data. Give data, and name its labels with ${showOption("target")}.`,
    );

  const facts = data
    ? await factsFrom(model, data, labelled, predictor)
    : heldOutFacts(model, predictor);
  if (facts && !data && typeof rounds === "number")
    throw new GbtError(
      "INVALID_PARAMETER",
      `The out-of-fold predictions are those of all the rounds. Leave out ${showOption("rounds")}, or give data.`,
    );
  // `fit` chooses a threshold after the rounds, so of its curves only the last, the loss, still holds.
  const history = model.history.filter(
    ({ data: name }, at, all) =>
      model.threshold === undefined || name !== "held-out" || at === all.length - 1,
  );
  const curves = history.map(
    ({ data: name, metric, scores }): Curve => ({
      data: name,
      metric,
      points: scores.map((score, round) => [round + 1, score]),
    }),
  );
  const { renderReport } = await import("@gbt/explain/internal/report");
  const traits = traitsOf(model);
  const known = { title, curves, task: taskOf(traits), intervals: traits.intervals };
  return renderReport(
    model,
    { ...known, findings: [], checked: false, ...facts },
    pick(predictor.options, ["rounds", "threads", "signal"]),
  );
}
