// Reads a column that need not be a feature, by the rules for one.

import type { Notation } from "@gbt/core";
import { inferFeature, trainingView } from "../inference/features.js";
import type { TableOptions } from "../inference/options.js";
import { planOf } from "../inference/roles.js";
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
  const plan = planOf({ missing: options.missing, numeric: options.numeric });
  const { missing } = plan;
  const column = withMissing(table.column(name), missing);
  const context = { rows, weights, place };
  const inference = { ...plan, style, onWarning() {} };
  const found = inferFeature(column, context, inference);
  if (!found || found.feature.levels !== undefined) return undefined;
  const values = new Float64Array(rows);
  readFeature(trainingView(column, found, missing), found.feature, context, values);
  return { values, notation: found.feature.notation };
}
