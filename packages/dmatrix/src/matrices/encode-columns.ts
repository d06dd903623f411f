import type { Feature, Schema } from "@gbt/core";
import { remark, showColumn } from "@gbt/core/internal";
import { encodeFeature, reportUnseen } from "../columns/features.js";
import { withMissing, withRecoding, withTrainedNotation } from "../inference/column-views.js";
import { describeNotation, isCalendar } from "../inference/notations.js";
import type { Column, TextStyle } from "../tables/table.js";
import type { ConformOptions } from "./conform.js";
import type { RowContext } from "./matrix-data.js";
import { storeColumn, storePlainColumns } from "./plain-numbers.js";

type Encoding = RowContext & ConformOptions & { readonly style: TextStyle };

/** Writes a table's columns, one for each feature, to a row-major matrix. */
export function encodeColumns(
  given: readonly Column[],
  { features, missing }: Schema,
  encoding: Encoding,
  values: Float32Array,
): void {
  const { rows, style, recode } = encoding;
  const columns = given.map((column) => withMissing(column, missing));
  const mayBePlain = ({ categories, notation }: Feature, column: Column): boolean =>
    !(categories || recode || column.notation || isCalendar(notation) || notation?.unit === "%") &&
    (notation?.decimal !== "," || style.decimal !== undefined);
  const plain = storePlainColumns(
    columns.map((column, index) => (mayBePlain(features[index], column) ? column : undefined)),
    rows,
    values,
  );
  const encoded = new Float32Array(rows);
  features.forEach((feature, index) => {
    if (!plain[index]) {
      let column = columns[index];
      if (!feature.categories) {
        column = withMissing(withTrainedNotation(column, feature, encoding, style), missing);
        warnOfOtherNotation(column, feature, encoding);
      }
      if (recode && feature.levels === undefined)
        column = withRecoding(column, recode.bind(undefined, index));
      encodeFeature(column, feature, encoding, encoded);
      storeColumn(values, index, encoded);
    }
    if (feature.levels === undefined) return;
    const codeAt = (row: number): number => values[row * features.length + index];
    reportUnseen(given[index], feature.levels, codeAt, encoding, encoding);
  });
}

function warnOfOtherNotation(
  column: Column,
  { name, notation }: Feature,
  { rows, onWarning }: Encoding,
): void {
  const own = column.notation;
  if (own?.order && notation?.order && own.order !== notation.order)
    remark(
      onWarning,
      "NOTATION",
      `Column ${showColumn(name)} is read as ${describeNotation(own)}, but was in ${notation.order} order in training.`,
    );
  if (notation?.unit !== "%" || own?.unit === "%") return;
  let row = 0;
  while (row < rows && !column.number(row)) row++;
  if (row < rows)
    remark(
      onWarning,
      "NOTATION",
      `Column ${showColumn(name)} held percentages in training, and has no % now. Its numbers are taken as shares: 0.12 for 12%.`,
    );
}
