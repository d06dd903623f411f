// Reads a column that need not be a feature, by the rules for one.
import type { Notation } from "@gbt/core";
import { inferFeature, trainingView } from "../inference/features.js";
import type { TableOptions } from "../inference/options.js";
import { planOf } from "../inference/roles.js";
import { withMissing } from "../inference/views.js";
import type { Table } from "../tables/table.js";
import { withTextOptions } from "../tables/text-options.js";
import { readFeature } from "./features.js";

export interface Quantities {
  /** NaN is missing. */
  readonly values: Float64Array;
  readonly notation?: Notation;
}

/** A column's numbers or dates with all their digits, if it holds such. Rows of zero weight are not checked. */
export function quantitiesIn(
  given: Table,
  name: string,
  options: TableOptions,
  weights?: Float32Array,
): Quantities | undefined {
  const table = withTextOptions(given, options);
  const { rows, place, style } = table;
  const { missing, numeric } = planOf(options);
  const column = withMissing(table.column(name), missing);
  const context = { rows, weights, place };
  const inference = { style, missing, numeric, categorical: new Set<string>(), onWarning() {} };
  const verdict = inferFeature(column, context, inference);
  if (!verdict || verdict.feature.levels !== undefined) return undefined;
  const values = new Float64Array(rows);
  readFeature(trainingView(column, verdict, missing), verdict.feature, context, values);
  return { values, notation: verdict.feature.notation };
}
