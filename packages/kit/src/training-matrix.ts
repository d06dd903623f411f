import { type Feature, GbtError, type WarningHandler } from "@gbt/core";
import { inTurns, showOption } from "@gbt/core/internal";
import { DMatrix, type TableOptions } from "@gbt/dmatrix";
import {
  asTarget,
  type ConformOptions,
  conform,
  conformStream,
  inferStream,
  isNested,
  isStreamed,
  matrixOf,
  nestedData,
  refuseForMatrix,
  SparseTable,
  type StreamContext,
  Table,
  tableData,
  toTable,
  withSharedLabels,
} from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import type { Data } from "./train.js";

/** As `matrixFor`, but also for a stream, and for rows that are one process's share. */
export async function trainingMatrix(
  data: Data,
  columns: TableOptions,
  initModel: Model | undefined,
  onWarning: WarningHandler,
  context: StreamContext,
  signal?: AbortSignal,
): Promise<DMatrix> {
  const { collective } = context;
  // Processes agree on what their tables' columns mean as they do for streams.
  const source =
    collective.size > 1 && !(data instanceof DMatrix || isStreamed(data) || isNested(data))
      ? () => [data]
      : data;
  if (!isStreamed(source))
    return withSharedLabels(
      await matrixFor(source, columns, initModel, onWarning, signal),
      collective,
    );
  if (!initModel)
    return withSharedLabels(
      await inferStream(source, { ...columns, onWarning }, context),
      collective,
    );
  const { indexBase } = initModel.rules;
  return conformStream(
    source,
    initModel.schema,
    inherited(columns, initModel, onWarning),
    { group: columns.group, indexBase, unseenAsMissing: true },
    context,
  );
}

/** Encodes the data to train on: afresh, or as the model that is trained on from did. */
export async function matrixFor(
  data: Data,
  columns: TableOptions,
  initModel: Model | undefined,
  onWarning: WarningHandler,
  signal?: AbortSignal,
): Promise<DMatrix> {
  if (data instanceof DMatrix) {
    refuseForMatrix(columns);
    return data;
  }
  if (initModel) {
    const rows = isNested(data) ? data : toTable(data);
    return matrixOf(
      conform(rows, initModel.schema, inherited(columns, initModel, onWarning)(rows)),
    );
  }
  if (isNested(data)) return nestedMatrix(data, columns, onWarning);
  const table = toTable(data);
  if ((columns.target ?? columns.labels) !== undefined || table instanceof SparseTable)
    return matrixOf(await inTurns(tableData(table, { ...columns, onWarning }), signal));
  throw new GbtError(
    "INVALID_PARAMETER",
    `Name the column to predict with ${showOption("target")}.`,
  );
}

function nestedMatrix(
  rows: readonly ArrayLike<unknown>[],
  { labels, categorical, dropInvalidRows, ...others }: TableOptions,
  onWarning: WarningHandler,
): DMatrix {
  const [misplaced] = Object.keys(others);
  if (misplaced || !labels) {
    throw new GbtError(
      "INVALID_PARAMETER",
      misplaced
        ? `${showOption(misplaced)} is for named columns. Give rows as objects, or make a matrix with DMatrix.dense(rows, options).`
        : `An array of rows needs ${showOption("labels")}: one for each row.`,
    );
  }
  const listed = categorical === undefined ? undefined : [categorical].flat();
  const options = { labels, categorical: listed, dropInvalidRows, onWarning };
  return matrixOf(nestedData(rows as number[][], options, asTarget));
}

/** How to read each batch. The model's column of weights is used again wherever there is one. */
function inherited(
  columns: TableOptions,
  initModel: Model,
  onWarning: WarningHandler,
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
  checkInherited(
    { features, ignore, categorical, numeric, text, lists, missing, baseMargin, absent },
    initModel,
  );
  const { schema, rules } = initModel;
  return (batch) => {
    const weighted =
      schema.weight !== undefined &&
      batch instanceof Table &&
      batch.has(schema.weight) &&
      ![ignore].flat().includes(schema.weight);
    const weight = weighted ? schema.weight : undefined;
    return {
      labelled: true,
      absent: rules.absent,
      indexBase: rules.indexBase,
      weight,
      ...own,
      onWarning,
    };
  };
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
  { schema, rules }: Model,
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
    text: !text,
    lists: !lists,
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
