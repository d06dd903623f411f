import { GbtError, remark, type Schema, show, showColumn } from "@gbt/core";
import type { Rules } from "@gbt/model";
import { conform } from "../conform/conform.js";
import type { ConformOptions } from "../conform/options.js";
import { DMatrix, matrixOf } from "../encoding/dmatrix.js";
import { conformStream } from "../streams/matrices.js";
import { gatherRows, isRowSource } from "../tables/gather-rows.js";
import { isArrayLike, toTable } from "../tables/memory-table.js";
import { SparseTable } from "../tables/sparse-table.js";
import { Table } from "../tables/table.js";
import { isStreamed } from "../tables/table-stream.js";
import { checkDataOptions, type Data, type DataOptions } from "./options.js";

/** One data set, or several by name. */
type ValidationData = Data | Readonly<Record<string, Data>>;

/**
 * Encodes one validation set, or several by name, by the schema of the training data.
 * `options` are those with which that was read. `rules` say how sparse data is read.
 */
export async function readValidationData(
  valid: ValidationData,
  {
    schema,
    rules,
  }: { readonly schema: Schema; readonly rules: Pick<Rules, "absent" | "indexBase"> },
  options: DataOptions = {},
): Promise<Record<string, DMatrix>> {
  const { columns, onWarning, ...context } = checkDataOptions(options);
  const { target, weight, group, dropInvalidRows, side = [] } = columns;
  const { decimal, dateOrder, missingInTarget } = columns;
  const { absent, indexBase } = rules;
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
        ...common,
        target,
        decimal,
        dateOrder,
        missingInTarget,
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
      const table = namedTable(data, await gatherRows(data, context.signal), name);
      encoded.push([name, matrixOf(conform(table, schema, optionsFor(table)))]);
    }
  }
  return Object.fromEntries(encoded);
}

/** A table from a file names itself in messages; one from memory needs the set's name. */
function namedTable(data: Data, gathered: Data, name: string): Table {
  const table = toTable(gathered);
  if (table === data) return table;
  const place = (row: number): string => `${table.place(row)} of ${show(name)}`;
  return new Table(table.allColumns, table.rows, place, `The validation set ${show(name)}`);
}

/** An object of columns holds arrays of plain values; an object of data sets holds anything else. */
function isNamedSets(valid: ValidationData): valid is Readonly<Record<string, Data>> {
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
