import { marginName } from "@gbt/explain";
import type { Contribution } from "@gbt/explain/plots";
import { type Model, predictMatrix, shapValues, type Table } from "@gbt/kit";

export interface Explanation {
  /** A class with its probability, or a number. */
  readonly predicted: { readonly label: string; readonly probability: number } | number;
  /** The target as the file has it. */
  readonly actual?: string;
  /** What the bias and the contributions add up to: "log odds of yes". */
  readonly margin: string;
  readonly bias: number;
  readonly contributions: readonly Contribution[];
}

/** For a table of one row. Among several classes, it is the predicted one that is explained. */
export async function explainRow(model: Model, row: Table): Promise<Explanation> {
  const { classes, outputs, schema } = model;
  // Training has said all that there is to say of these rows.
  const quiet = { onWarning: () => {} };
  const values = await predictMatrix(model, row, {
    ...quiet,
    output: classes ? "probability" : "value",
  });
  const best = values.indexOf(Math.max(...values));
  const output = outputs > 1 ? best : 0;
  const effects = (await shapValues(model, row, quiet)).subarray(
    output * (schema.features.length + 1),
  );
  const cell = (name: string): string | undefined =>
    row.has(name) ? (row.column(name).text(0) ?? "missing") : undefined;
  return {
    predicted: classes ? { label: String(classes[best]), probability: values[best] } : values[0],
    actual: cell(typeof schema.target === "string" ? schema.target : "label"),
    margin: marginName(model, output),
    bias: effects[schema.features.length],
    contributions: schema.features.map(({ name }, index) => ({
      feature: name,
      value: cell(name),
      effect: effects[index],
    })),
  };
}
