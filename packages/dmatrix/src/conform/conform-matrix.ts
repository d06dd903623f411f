// Encodes a matrix by another schema than its own. Columns that already fit are kept as they are.

import { GbtError, isSparse, type Schema, showColumn, showOption } from "@gbt/core";
import { readFeature } from "../columns/features.js";
import { checkFinite } from "../encoding/array-features.js";
import { withMissing } from "../inference/views.js";
import { featureColumn } from "../matrices/feature-column.js";
import { allocateValues, type MatrixData, type TypedColumn } from "../matrices/matrix-data.js";
import { storeColumn } from "../matrices/store.js";
import { selectColumns } from "../tables/sparse-rows.js";
import { Table } from "../tables/table.js";
import { reportUnseen } from "./changes.js";
import { matchColumns } from "./match-columns.js";
import { labelColumns, MatrixColumn } from "./matrix-columns.js";
import { type ConformOptions, checkCarried, labelsIn } from "./options.js";

export function conformMatrix(
  given: MatrixData,
  schema: Schema,
  options: ConformOptions,
): MatrixData {
  // Streamed values were encoded by the schema's features as they were stored.
  if (given.stored) return { ...given, schema, ...labelsIn(labelColumns(given), schema, given) };
  const data =
    isSparse(given.values) && !given.absentDeclared
      ? { ...given, values: { ...given.values, absent: options.absent } }
      : given;
  const { rows, place, baseMargins, exactBaseMargins, groups } = data;
  const { labelled } = options;
  checkCarried(options, schema, baseMargins);
  if (isSparse(data.values)) refuseOrigins(schema);
  if (!labelled && data.weights) checkZeroWeightRows(data);
  const context = { rows, weights: labelled ? data.weights : undefined, place };
  const own = data.schema.features.map((_, index) => new MatrixColumn(data, index));
  const table = new Table(own, rows, place, "The DMatrix");
  const columns = matchColumns(
    table,
    data.schema.named,
    schema,
    options.onWarning,
  ) as MatrixColumn[];

  const typed = new Map<number, TypedColumn>();
  for (const [index, { name, content, length, notation }] of schema.features.entries()) {
    const cells = data.typed?.get(columns[index].index);
    const own = data.schema.features[columns[index].index];
    if (own.content !== content || own.length !== length)
      throw new GbtError(
        "INVALID_FEATURE",
        `Column ${showColumn(name)} is not the same kind of free text or list in the DMatrix and in the model. Give the table itself, or make the matrix with the same ${showOption("text")} and ${showOption("lists")}.`,
      );
    if (cells && (content || notation?.kind === "date")) typed.set(index, cells);
  }

  // A column is ready if its numbers already mean what they did in training.
  const missing =
    String(schema.missing) === String(data.schema.missing) ? undefined : schema.missing;
  const ready = schema.features.map((feature, index) =>
    feature.categories
      ? columns[index].holdsCodesOf(feature.categories)
      : feature.content || (columns[index].holdsNumbersOf(feature) && !missing),
  );
  const unchanged =
    own.length === columns.length &&
    columns.every((column, index) => column.index === index && ready[index]);
  const kept = unchanged
    ? data.values
    : isSparse(data.values) && ready.every(Boolean)
      ? selectColumns(
          data.values,
          columns.map(({ index }) => index),
          own.length,
        )
      : undefined;
  const values = kept ? undefined : allocateValues(rows, columns.length);
  const matrix = { schema, rows, values: kept ?? (values as Float32Array), place };
  const encoded = new Float64Array(kept ? 0 : rows);
  schema.features.forEach((feature, index) => {
    const column = columns[index];
    if (values) {
      if (ready[index]) for (let row = 0; row < rows; row++) encoded[row] = column.valueAt(row);
      else {
        const needsDigits = feature.origins || data.schema.features[column.index].origins;
        readFeature(
          withMissing(needsDigits ? column.exact : column, missing),
          feature,
          context,
          encoded,
        );
      }
      storeColumn(values, index, ready[index] ? { name: feature.name } : feature, encoded);
    }
    if (feature.levels !== undefined)
      reportUnseen(column, featureColumn(matrix, index), context, options);
  });
  return {
    ...matrix,
    absentDeclared: true,
    typed,
    ...labelsIn(labelled ? labelColumns(data) : [], schema, context),
    weights: context.weights,
    groups,
    baseMargins,
    exactBaseMargins,
    side: labelled ? data.side : undefined,
  };
}

/** Sparse values have been rounded already. */
function refuseOrigins({ features }: Schema): void {
  const name = features.find(({ origins }) => origins)?.name;
  if (name === undefined) return;
  throw new GbtError(
    "UNSUPPORTED",
    `The model needs more digits of ${showColumn(name)} than sparse data keeps. Give it a table, or dense rows.`,
  );
}

/** Training skips a row of zero weight, so nothing has checked it yet; prediction does not. */
function checkZeroWeightRows({ values, baseMargins, rows, schema, place }: MatrixData): void {
  checkFinite(values, schema.features, { place });
  const entry = baseMargins?.findIndex((margin) => !Number.isFinite(margin)) ?? -1;
  if (baseMargins && entry >= 0) {
    throw new GbtError(
      "INVALID_BASE_MARGIN",
      `At ${place(Math.floor((entry * rows) / baseMargins.length))}, the base margin is ` +
        `${baseMargins[entry]}, so the row cannot be predicted. Correct it, or remove the row.`,
    );
  }
}
