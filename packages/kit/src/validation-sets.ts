import { GbtError, remark, type Schema, show, showColumn, type WarningHandler } from "@gbt/core";
import {
  type ConformOptions,
  conform,
  DMatrix,
  gatherRows,
  matrixOf,
  Table,
  type TableOptions,
  toTable,
} from "@gbt/dmatrix";
import {
  conformStream,
  isArrayLike,
  isRowSource,
  isStreamed,
  SparseTable,
  type StreamContext,
} from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import type { Data } from "./data.js";
import type { TrainOptions } from "./train.js";

/** Encodes validation tables by the training data's schema. */
export async function validationSets(
  valid: NonNullable<TrainOptions["valid"]>,
  schema: Schema,
  { absent, indexBase }: Pick<Model["rules"], "absent" | "indexBase">,
  {
    target,
    weight,
    group,
    dropInvalidRows,
    decimal,
    dateOrder,
    missingInTarget,
    side = [],
  }: TableOptions,
  onWarning: WarningHandler,
  context: StreamContext,
): Promise<Record<string, DMatrix>> {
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
  const encoded: [string, DMatrix][] = [];
  for (const [name, data] of sets) {
    const optionsFor = (batch: Table | DMatrix): ConformOptions => {
      const common = { labelled: true, absent, indexBase, dropInvalidRows, onWarning };
      if (batch instanceof DMatrix || batch instanceof SparseTable) return common;
      const weighted = weight !== undefined && batch.has(weight);
      if (weight !== undefined && !weighted)
        remark(
          onWarning,
          "COLUMN_MATCHING",
          `The validation set ${show(name)} has no column ${showColumn(weight)}, so its rows weigh the same.`,
        );
      return {
        ...{ ...common, target, decimal, dateOrder, missingInTarget },
        group: batch.has(group as string) ? group : undefined,
        // The metrics refuse the lack of any that they need.
        side: [side].flat().filter((column) => batch.has(column)),
        weight: weighted ? weight : undefined,
      };
    };
    if (isStreamed(data))
      encoded.push([
        name,
        await conformStream(data, schema, optionsFor, { group, indexBase }, context),
      ]);
    else if (data instanceof DMatrix) encoded.push([name, data]);
    else {
      const table = named(data, await gatherRows(data), name);
      encoded.push([name, matrixOf(conform(table, schema, optionsFor(table)))]);
    }
  }
  return Object.fromEntries(encoded);
}

/** A table from a file names itself in messages; one from memory needs the set's name. */
function named(data: Data, gathered: Data, name: string): Table {
  const table = toTable(gathered);
  if (table === data) return table;
  const place = (row: number): string => `${table.place(row)} of ${show(name)}`;
  return new Table(table.allColumns, table.rows, place, `The validation set ${show(name)}`);
}

/** An object of columns holds arrays of plain values; an object of data sets holds anything else. */
function isNamedSets(
  valid: NonNullable<TrainOptions["valid"]>,
): valid is Readonly<Record<string, Data>> {
  if (typeof valid !== "object" || valid === null) return false;
  if (
    valid instanceof DMatrix ||
    valid instanceof Table ||
    isStreamed(valid) ||
    isArrayLike(valid) ||
    isRowSource(valid)
  )
    return false;
  const isRecord = (value: unknown): boolean =>
    Object.prototype.toString.call(value) === "[object Object]";
  const entries = Object.values(valid);
  return (
    entries.length > 0 &&
    entries.every(
      (entry) =>
        isStreamed(entry) || isRowSource(entry) || isRecord(isArrayLike(entry) ? entry[0] : entry),
    )
  );
}
