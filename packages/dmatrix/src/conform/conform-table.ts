// Encodes a table by a schema, a column at a time.
import { GbtError, type Schema, showOption } from "@gbt/core";
import { roleView } from "../inference/new-data.js";
import { SIDE, sideNames, targetNames } from "../inference/roles.js";
import { readRowValues } from "../inference/row-values.js";
import { codesIn, withMissingWords } from "../inference/views.js";
import { allocateValues, type MatrixData } from "../matrices/matrix-data.js";
import { type Column, Table } from "../tables/table.js";
import { encodeColumns } from "./encode-columns.js";
import { matchColumns } from "./match-columns.js";
import { type ConformOptions, labelsIn } from "./options.js";

/** Each feature's column. Those that have another role, or are ignored, do not count by position. */
export function featureColumns(
  table: Table,
  schema: Schema,
  { target = schema.target, group = schema.group, weight, side, onWarning }: ConformOptions,
): readonly Column[] {
  if (schema.named) return matchColumns(table, true, schema, onWarning);
  const unused = [target, weight, group, side, schema.ignored].flat();
  const others = table.columns.filter(({ name }) => !unused.includes(name));
  return matchColumns(
    new Table(others, table.rows, table.place, table.source),
    true,
    schema,
    onWarning,
  );
}

export function conformTable(table: Table, schema: Schema, options: ConformOptions): MatrixData {
  const { rows, place } = table;
  const { labelled, weight, missingInTarget } = options;
  const trained = targetNames(schema.target);
  const targets = targetNames(options.target ?? schema.target);
  const group = options.group ?? (table.has(schema.group as string) ? schema.group : undefined);
  if (rows === 0 && table.columns.length === 0) {
    return { schema, rows, place, values: new Float32Array(0), labels: new Float32Array(0) };
  }
  if (labelled && targets.length === 0) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `Name the column of labels with ${showOption("target")}.`,
    );
  }
  const columnFor = (name: string, role: string): Column => table.column(name, `to use as ${role}`);
  const codesOf = (name: string): NonNullable<Schema["missingCodes"]> =>
    schema.missingCodes?.filter(({ column }) => column === name) ?? [];
  const numbersFor = (name: string, role: string): Column =>
    roleView(columnFor(name, role), table, schema, codesOf(name));
  const given = (labelled ? targets : []).map((name, index) => {
    const codes =
      missingInTarget === undefined
        ? codesOf(trained[index])
        : codesIn(schema.missing).map((code) => ({ column: name, code, missing: missingInTarget }));
    return roleView(columnFor(name, "the label (target)"), table, schema, codes, schema.classes);
  });
  const rowColumns = {
    labels: given,
    group:
      labelled && group !== undefined
        ? withMissingWords(columnFor(group, "the group"), schema.missing)
        : undefined,
    weight: weight === undefined ? undefined : numbersFor(weight, "the weight"),
    baseMargins: schema.baseMarginColumns?.map((name) => numbersFor(name, "a base margin")),
    side: new Map(sideNames(options.side).map((name) => [name, numbersFor(name, SIDE)])),
  };
  const columns = featureColumns(table, schema, options);

  const carried = readRowValues(rowColumns, rows, place, options);
  const context = { rows, weights: carried.weights, place };
  const labels = labelsIn(given, schema, context);
  const values = allocateValues(rows, columns.length);
  const typed = encodeColumns(
    columns,
    schema,
    { ...context, ...options, style: table.style },
    values,
  );
  return { schema, rows, values, typed, ...labels, ...carried, place };
}
