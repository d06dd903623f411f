import { marginName } from "@gbt/explain";
import type { Contribution } from "@gbt/explain/plots";
import { type Model, shapValues, type Table } from "@gbt/kit";
import { type LabelFormat, PLAIN } from "./label-format.js";
import { QUIET, unlessRefused } from "./outcome.js";
import { type Predicted, predictionsOf } from "./predictions.js";

export interface Explanation {
  readonly predicted: Predicted;
  /** The target as the file has it. */
  readonly actual?: string;
  /** What the contributions move, "log odds of yes"; from its average, to this row's; and in which unit. */
  readonly margin: string;
  readonly from: string;
  readonly to: string;
  readonly unit?: string;
  readonly contributions: readonly Contribution[];
}

/** For a table of one row. Among classes, it is the predicted one that is explained. */
export async function explainRow(
  model: Model,
  row: Table,
  labelFormat: LabelFormat,
  target = model.schema.target,
): Promise<Explanation> {
  const { classes, outputs, schema } = model;
  // Training or scoring has said all that there is to say of these rows.
  const predicted = (await predictionsOf(model, row, labelFormat, QUIET.onWarning))(0);
  const { index = 0 } = predicted;
  const output = outputs > 1 ? index : 0;
  // The one margin of two classes speaks for the positive class, and so against the other.
  const isOther =
    classes && outputs === 1 && classes[index] !== (schema.positiveClass ?? classes[1]);
  const margin = isOther
    ? `${model.link === "logistic" ? "log odds" : "margin"} of ${predicted.text}`
    : marginName(model, output);
  const width = schema.features.length + 1;
  const effects = Array.from(
    (await shapValues(model, row, QUIET)).subarray(output * width, (output + 1) * width),
    (effect) => (isOther ? -effect : effect),
  );
  const { value: write, unit } = margin === "prediction" ? labelFormat : PLAIN;
  const cell = (name: string): string | undefined =>
    row.has(name) ? unlessRefused(() => row.column(name).text(0) ?? "missing") : undefined;
  return {
    predicted,
    actual: cell(typeof target === "string" ? target : "label"),
    margin,
    from: write(effects[width - 1]),
    // Rounding takes the sum a little away from the prediction.
    to:
      margin === "prediction"
        ? predicted.text
        : write(effects.reduce((sum, effect) => sum + effect)),
    unit: unit?.name,
    contributions: schema.features.map(({ name }, feature) => ({
      feature: name,
      value: cell(name),
      effect: effects[feature] * (unit?.scale ?? 1),
    })),
  };
}
