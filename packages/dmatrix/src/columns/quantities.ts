// Reads a column that need not be a feature, by the rules for one.
import type { Notation } from "@gbt/core";
import { missingWords } from "@gbt/model/internal";
import { inferFeature, trainingView } from "../inference/features.js";
import type { TableOptions } from "../inference/options.js";
import { withMissing } from "../inference/views.js";
import type { RowContext } from "../tables/rows.js";
import { Table } from "../tables/table.js";
import { withTextOptions } from "../tables/text-options.js";
import { readFeature } from "./features.js";

export interface Quantities {
  /** NaN is missing. */
  readonly values: Float64Array;
  readonly notation?: Notation;
}

/** The numbers or dates of a column's first `rows`, with all their digits, if it holds such. Those of zero weight are not checked. */
export function quantitiesIn(
  given: Table,
  name: string,
  options: TableOptions,
  { rows, weights }: Pick<RowContext, "rows" | "weights">,
): Quantities | undefined {
  const alone = new Table([given.column(name)], rows, given.place, given.source, given.style);
  const table = withTextOptions(alone, options);
  const { place, style } = table;
  const missing = missingWords(options.missing);
  const numeric = new Set([options.numeric].flat().includes(name) ? [name] : []);
  const column = withMissing(table.column(name), missing);
  const context = { rows, weights, place };
  const inference = { style, missing, numeric, categorical: new Set<string>(), onWarning() {} };
  const verdict = inferFeature(column, context, inference);
  if (!verdict || verdict.feature.levels !== undefined) return undefined;
  const values = new Float64Array(rows);
  readFeature(trainingView(column, verdict, missing), verdict.feature, context, values);
  return { values, notation: verdict.feature.notation };
}
