// Encodes a table's columns by the features of a model.

import { type Feature, GbtError, remark, type Schema, showColumn } from "@gbt/core";
import { readFeature, typedColumn } from "../columns/features.js";
import { atCell } from "../inference/cell-counts.js";
import { asTrained, featureView } from "../inference/new-data.js";
import { describeNotation, isCalendar } from "../inference/notations.js";
import { withMissing } from "../inference/views.js";
import { featureColumn } from "../matrices/feature-column.js";
import type { TypedColumn } from "../matrices/matrix-data.js";
import { storeColumn, storePlainColumns } from "../matrices/store.js";
import type { RowContext } from "../tables/rows.js";
import type { Column, TextStyle } from "../tables/table.js";
import { reportEmpty, reportFilled, reportUnseen, type UnseenPolicy } from "./changes.js";

/** Replaces each finite number of a numeric feature, before it is rounded to float32. */
export type Recode = (feature: number, value: number) => number;

interface Encoding extends RowContext, UnseenPolicy {
  readonly style: TextStyle;
  readonly labelled: boolean;
  readonly recode?: Recode;
}

/** Writes a table's columns, one for each feature, to a row-major matrix. Gives what that cannot hold. */
export function encodeColumns(
  found: readonly Column[],
  schema: Schema,
  encoding: Encoding,
  values: Float32Array,
): Map<number, TypedColumn> {
  const { features, missing } = schema;
  const { rows, style, recode } = encoding;
  const given = found.map((column, index) => asTrained(column, features[index], schema));
  const columns = given.map((column) => withMissing(column, missing));
  const mayBePlain = (
    { categories, notation, origins, content, empty }: Feature,
    column: Column,
  ): boolean =>
    !(categories || origins || content || empty || recode) &&
    !(column.notation || isCalendar(notation) || notation?.unit === "%") &&
    (notation?.decimal !== "," || style.decimal !== undefined);
  const plain = storePlainColumns(
    columns.map((column, index) => (mayBePlain(features[index], column) ? column : undefined)),
    rows,
    values,
  );
  const typed = new Float64Array(plain.every(Boolean) ? 0 : rows);
  const matrix = { schema, rows, values, place: encoding.place };
  const beside = new Map<number, TypedColumn>();
  features.forEach((feature, index) => {
    if (!plain[index]) {
      let column = columns[index];
      if (!feature.categories && !feature.content && !feature.empty) {
        column = withMissing(featureView(column, feature, encoding, style), missing);
        checkNotation(column, feature, given[index].cell !== undefined, encoding);
      }
      readFeature(column, feature, encoding, typed);
      const cells = typedColumn(column, feature, encoding, typed);
      if (cells) beside.set(index, cells);
      if (recode && feature.levels === undefined) recodeColumn(typed, index, recode);
      storeColumn(values, index, feature, typed);
    }
    const stored = featureColumn(matrix, index);
    if (feature.levels !== undefined) reportUnseen(given[index], stored, encoding, encoding);
    if (!feature.empty) reportEmpty(stored, encoding, encoding);
    else if (encoding.labelled) reportFilled(columns[index], encoding, encoding);
  });
  return beside;
}

function recodeColumn(typed: Float64Array, index: number, recode: Recode): void {
  for (let row = 0; row < typed.length; row++)
    if (!Number.isNaN(typed[row])) typed[row] = recode(index, typed[row]);
}

/** `typed` says whether the column's source has types. */
function checkNotation(
  column: Column,
  { name, notation }: Feature,
  typed: boolean,
  context: Encoding,
): void {
  const { onWarning: warn } = context;
  const own = column.notation;
  if (own?.order && notation?.order && own.order !== notation.order)
    remark(
      warn,
      "NOTATION",
      `Column ${showColumn(name)} is read as ${describeNotation(own)}, but was in ${notation.order} order in training.`,
    );
  if (notation?.unit !== "%" || own?.unit === "%") return;
  let first = -1;
  for (let row = 0; row < context.rows; row++) {
    const size = Math.abs(column.number(row) || 0);
    if (size > 0 && first < 0) first = row;
    // A program's number is a share. A file's may have lost its sign.
    if (size <= 1 || typed) continue;
    throw new GbtError(
      "INVALID_FEATURE",
      `${atCell(column, context, row)}, but it held percentages in training, so that may be ${column.text(row)}% or a share. Write it with its % sign.`,
    );
  }
  if (first >= 0)
    remark(
      warn,
      "NOTATION",
      `Column ${showColumn(name)} held percentages in training, and has no % now. Its numbers are shares: 0.12 for 12%.`,
    );
}
