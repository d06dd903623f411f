import { GbtError, type Schema, type WarningHandler } from "@gbt/core";
import { show } from "@gbt/core/internal";
import { DMatrix, type TableOptions } from "@gbt/dmatrix";
import {
  conform,
  isArrayLike,
  isArrowTable,
  matrixOf,
  SparseTable,
  Table,
  toTable,
} from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import type { Data, TrainOptions } from "./train.js";

/** Encodes validation tables by the training data's schema. */
export function validationSets(
  valid: NonNullable<TrainOptions["valid"]>,
  schema: Schema,
  absent: Model["rules"]["absent"],
  { target, weight, group, dropInvalidRows, decimal, dateOrder }: TableOptions,
  onWarning: WarningHandler,
): Record<string, DMatrix> {
  if (
    Array.isArray(valid) &&
    (valid[0] instanceof DMatrix || valid[0] instanceof Table || Array.isArray(valid[0]))
  ) {
    throw new GbtError(
      "INVALID_PARAMETER",
      "valid takes several data sets by name, not in an array: { first, second }.",
    );
  }
  const sets = isNamedSets(valid) ? Object.entries(valid) : [["valid", valid] as const];
  return Object.fromEntries(
    sets.map(([name, data]) => {
      if (data instanceof DMatrix) return [name, data];
      if (data instanceof SparseTable)
        return [
          name,
          matrixOf(conform(data, schema, { labelled: true, absent, dropInvalidRows, onWarning })),
        ];
      const table = toTable(data);
      const weighted = weight !== undefined && table.has(weight);
      if (weight !== undefined && !weighted) {
        onWarning(
          `The validation set ${show(name)} has no column ${show(weight)}, so its rows weigh the same.`,
        );
      }
      const options = {
        ...{
          labelled: true,
          absent,
          target,
          group: table.has(group as string) ? group : undefined,
        },
        weight: weighted ? weight : undefined,
        ...{ decimal, dateOrder },
        dropInvalidRows,
        onWarning,
      };
      // A table from a file names itself in messages; one from memory needs the set's name.
      const place = (row: number): string => `${table.place(row)} of ${show(name)}`;
      const source =
        data instanceof Table
          ? table
          : new Table(table.columns, table.rows, place, `The validation set ${show(name)}`);
      return [name, matrixOf(conform(source, schema, options))];
    }),
  );
}

/** An object of columns holds arrays of plain values; an object of data sets holds anything else. */
function isNamedSets(
  valid: NonNullable<TrainOptions["valid"]>,
): valid is Readonly<Record<string, Data>> {
  if (typeof valid !== "object" || valid === null) return false;
  if (
    valid instanceof DMatrix ||
    valid instanceof Table ||
    isArrayLike(valid) ||
    isArrowTable(valid)
  )
    return false;
  const isRecord = (value: unknown): boolean =>
    Object.prototype.toString.call(value) === "[object Object]";
  const entries = Object.values(valid);
  return (
    entries.length > 0 && entries.every((entry) => isRecord(isArrayLike(entry) ? entry[0] : entry))
  );
}
