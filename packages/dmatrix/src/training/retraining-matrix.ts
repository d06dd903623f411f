// Reads the rows to train on from a model. They mean what that model's did, and may add categories and columns.

import { type Feature, GbtError, type Schema, showColumns, showOption } from "@gbt/core";
import type { Model } from "@gbt/model";
import { conform } from "../conform/conform.js";
import type { ConformOptions } from "../conform/options.js";
import { DMatrix, dataOf, matrixOf } from "../encoding/dmatrix.js";
import { withSharedLabels } from "../encoding/numeric-classes.js";
import type { TableOptions } from "../inference/options.js";
import type { MatrixData } from "../matrices/matrix-data.js";
import { conformStream, openProcessRows, refuseForMatrix } from "../streams/matrices.js";
import { isNested, toTable } from "../tables/memory-table.js";
import { Table } from "../tables/table.js";
import { isStreamed } from "../tables/table-stream.js";
import { extendedData, extendedSchema, withUsedCodes } from "./extended-schema.js";
import { newColumns, refuseNewColumns, remarkOnExtension } from "./extension-messages.js";
import { schemaForStream, schemaForTable, wantedColumns } from "./find-extension.js";
import type { CheckedOptions, Data } from "./options.js";

export const RETRAINING_MODES = ["extend", "refresh", "settled"] as const;
/** "extend" adds new categories and columns. "refresh" refuses a new column, and "settled" reads only what the model did. */
export type RetrainingMode = (typeof RETRAINING_MODES)[number];

interface Retraining extends CheckedOptions {
  readonly mode: RetrainingMode;
}

/** The rows, under a schema that extends the model's by what the mode allows. */
export async function retrainingMatrix(
  source: Data,
  model: Model,
  retraining: Retraining,
): Promise<DMatrix> {
  const encoded =
    source instanceof DMatrix
      ? await fromMatrix(source, model, retraining)
      : await fromRows(source, model, retraining);
  remarkOnExtension(model.schema, encoded.schema, retraining.onWarning);
  const matrix = matrixOf(encoded);
  return encoded.stored ? matrix : withSharedLabels(matrix, retraining.collective);
}

async function fromMatrix(
  matrix: DMatrix,
  model: Model,
  { columns, mode, onWarning, collective }: Retraining,
): Promise<MatrixData> {
  const { schema, rules } = model;
  refuseForMatrix(columns);
  if (matrix.schema === schema) return dataOf(matrix);
  if (mode === "extend") return extendedData(matrix, model, { onWarning, collective });
  if (mode === "refresh") refuseNewColumns(schema, extendedSchema(schema, matrix.schema));
  return conform(matrix, schema, { labelled: true, ...rules, onWarning });
}

async function fromRows(source: Data, model: Model, retraining: Retraining): Promise<MatrixData> {
  const { columns, mode } = retraining;
  const { indexBase } = model.rules;
  const optionsFor = readingOf(model, retraining);
  const extension = { ...retraining, schema: model.schema, optionsFor };
  let find: () => Promise<Schema>;
  let encode: (schema: Schema) => MatrixData | Promise<MatrixData>;
  if (isStreamed(source)) {
    const share = await openProcessRows(source, columns.group ?? model.schema.group, retraining);
    const rules = { group: columns.group, indexBase, unseenAsMissing: mode !== "refresh" };
    find = () => schemaForStream(share, extension, retraining);
    encode = async (schema) =>
      dataOf(await conformStream(() => share.batches(), schema, optionsFor, rules, retraining));
  } else {
    const rows = isNested(source) ? source : toTable(source);
    find = async () => (rows instanceof Table ? schemaForTable(rows, extension) : model.schema);
    encode = (schema) => conform(rows, schema, optionsFor(rows));
  }

  const found = mode === "settled" ? model.schema : await find();
  if (mode === "refresh") refuseNewColumns(model.schema, found);
  checkInherited(columns, found, model.rules);
  if (mode !== "extend") return encode(model.schema);
  checkNewColumns(model, found, columns);
  return withUsedCodes(withRoles(found, columns), encode, retraining.collective);
}

/** How to read each batch. The model's column of weights is used again wherever there is one. */
function readingOf(
  { schema, rules }: Model,
  { columns, onWarning }: Retraining,
): (batch: Data) => ConformOptions {
  const {
    features,
    ignore,
    categorical,
    numeric,
    text,
    lists,
    missing,
    baseMargin,
    absent,
    ...own
  } = columns;
  return (batch) => {
    const weighted =
      schema.weight !== undefined &&
      batch instanceof Table &&
      batch.has(schema.weight) &&
      ![ignore].flat().includes(schema.weight);
    const weight = weighted ? schema.weight : undefined;
    return { labelled: true, ...rules, weight, ...own, onWarning };
  };
}

/** The columns that were named for a role are the next defaults. Those that lose theirs do not become features. */
function withRoles(schema: Schema, columns: TableOptions): Schema {
  const { group = schema.group, weight = schema.weight } = columns;
  const target = schema.target ?? columns.target;
  if (target === schema.target && group === schema.group && weight === schema.weight) return schema;
  const ignored = [schema.ignored, schema.group, schema.weight]
    .flat()
    .filter((name) => name !== undefined && name !== group && name !== weight) as string[];
  return { ...schema, target, group, weight, ignored: ignored.length > 0 ? ignored : undefined };
}

/** Only a model that gbt has made of a table, since version 2 of the file, lists the columns that it left out. */
function checkNewColumns(
  { schema, parameters }: Model,
  found: Schema,
  columns: TableOptions,
): void {
  const listsIgnored =
    parameters.treeMethod !== undefined && schema.target !== undefined && !schema.durations;
  const wanted = wantedColumns(columns);
  const doubtful = newColumns(schema, found).filter((name) => !wanted.includes(name));
  if (listsIgnored || schema.indexBase !== undefined || doubtful.length === 0) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption("initModel")} does not use ${showColumns(doubtful)}, and its file does not say whether it was trained without ${doubtful.length > 1 ? "them" : "it"} on purpose. ` +
      `List a column in ${showOption("ignore")} to leave it out, or in ${showOption("numeric")}, ${showOption("categorical")} or ${showOption("features")} to learn from it.`,
  );
}

/** A model that is trained on from has fixed what the columns mean. They may be described again, but no differently. */
function checkInherited(
  {
    features,
    ignore,
    categorical,
    numeric,
    text,
    lists,
    missing,
    baseMargin,
    absent,
  }: TableOptions,
  schema: Schema,
  rules: Model["rules"],
): void {
  const all = (given: unknown, test: (entry: string) => boolean): boolean =>
    [given ?? []].flat().map(String).every(test);
  const feature = (name: string): Feature | undefined =>
    schema.features.find((own) => own.name === name);
  const agrees = {
    features:
      features === undefined ||
      (all(features, (name) => !!feature(name)) &&
        new Set([features].flat()).size === schema.features.length),
    ignore: all(ignore, (name) => !feature(name)),
    categorical: all(
      categorical,
      (name) => name === schema.target || feature(name)?.levels !== undefined,
    ),
    numeric: all(
      numeric,
      (name) =>
        [schema.target].flat().includes(name) || (!!feature(name) && !feature(name)?.levels),
    ),
    text: typeof text === "boolean" || all(text, (name) => feature(name)?.content === "text"),
    lists:
      typeof lists === "boolean" ||
      all(lists, (name) => (feature(name)?.content ?? "text") !== "text"),
    missing: all(missing, (word) => word === "NaN" || schema.missing?.includes(word) === true),
    baseMargin: String(baseMargin ?? schema.baseMarginColumns) === String(schema.baseMarginColumns),
    absent: (absent ?? rules.absent) === rules.absent,
  };
  const [name] = Object.entries(agrees).find(([, same]) => !same) ?? [];
  if (name === undefined) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption(name)} differs from how ${showOption("initModel")} read its data, which cannot change. Leave it out.`,
  );
}
