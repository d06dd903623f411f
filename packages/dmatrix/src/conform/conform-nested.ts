import { GbtError, type Schema, showOption } from "@gbt/core";
import type { Content } from "@gbt/model";
import { encodeRow } from "@gbt/model/internal";
import { rowMajor } from "../encoding/array-options.js";
import { roleView } from "../inference/new-data.js";
import { readRowValues } from "../inference/row-values.js";
import { featureColumn } from "../matrices/feature-column.js";
import { allocateValues, type MatrixData } from "../matrices/matrix-data.js";
import { MemoryColumn } from "../tables/memory-column.js";
import { atRow } from "../tables/rows.js";
import { rowIndex, Table } from "../tables/table.js";
import { reportUnseen } from "./changes.js";
import { type ConformOptions, checkCarried, labelsIn } from "./options.js";

/** Rows that give their values by position are each read as `model.predict` reads one. */
export function conformNested(
  source: readonly ArrayLike<unknown>[],
  schema: Schema,
  options: ConformOptions,
): MatrixData {
  const { features } = schema;
  const { labelled, recode } = options;
  const [rows, place] = [source.length, rowIndex];
  checkCarried({ ...options, labels: undefined }, schema, undefined);
  if (labelled && !options.labels)
    throw new GbtError(
      "INVALID_LABEL",
      `An array of rows has no labels. Give ${showOption("labels")} with it, or use DMatrix.dense(rows, { labels }).`,
    );
  const given = rowMajor("labels", options.labels, rows, "one per row and target").map((column) =>
    roleView(column, new Table([column], rows), schema, [], schema.classes),
  );
  const carried = readRowValues({ labels: given }, rows, place, options);
  const context = { rows, weights: carried.weights, place };

  const values = allocateValues(rows, features.length);
  const exact = new Float64Array(features.length);
  const typed = new Map<number, Content[] | Float64Array>();
  for (const [index, { content, notation }] of features.entries())
    if (content || notation?.kind === "date")
      typed.set(index, content ? [] : new Float64Array(rows));
  for (let row = 0; row < rows; row++) {
    try {
      const inputs: (number | Content)[] = [];
      encodeRow(schema, source[row], false, exact, typed.size > 0 ? inputs : undefined);
      for (const [index, column] of typed) column[row] = inputs[index];
    } catch (error) {
      if (!(error instanceof GbtError)) throw error;
      throw new GbtError(error.code, `${atRow(place, row)}: ${error.template}`);
    }
    for (let index = 0; recode && index < exact.length; index++)
      if (features[index].levels === undefined && !Number.isNaN(exact[index]))
        exact[index] = recode(index, exact[index]);
    values.set(exact, row * features.length);
  }
  const matrix = { schema, rows, values, place };
  features.forEach(({ name, levels }, index) => {
    if (levels === undefined) return;
    const column = new MemoryColumn(name, (row) => source[row][index]);
    reportUnseen(column, featureColumn(matrix, index), context, options);
  });
  return { ...matrix, typed, ...labelsIn(given, schema, context), ...carried };
}
