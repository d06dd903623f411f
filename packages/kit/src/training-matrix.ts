import { type Feature, GbtError, type WarningHandler } from "@gbt/core";
import { inTurns, showOption } from "@gbt/core/internal";
import { DMatrix, type TableOptions } from "@gbt/dmatrix";
import {
  type ConformOptions,
  conform,
  conformStream,
  inferStream,
  isStreamed,
  matrixOf,
  refuseForMatrix,
  SparseTable,
  type StreamContext,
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
    collective.size > 1 && !(data instanceof DMatrix) && !isStreamed(data) ? () => [data] : data;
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
  const options = inherited(columns, initModel, onWarning);
  return conformStream(
    source,
    initModel.schema,
    () => options,
    { ...options, unseenAsMissing: true },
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
  const table = toTable(data);
  if (initModel)
    return matrixOf(conform(table, initModel.schema, inherited(columns, initModel, onWarning)));
  if (columns.target !== undefined || table instanceof SparseTable)
    return matrixOf(await inTurns(tableData(table, { ...columns, onWarning }), signal));
  throw new GbtError(
    "INVALID_PARAMETER",
    `Name the column to predict with ${showOption("target")}.`,
  );
}

function inherited(
  columns: TableOptions,
  initModel: Model,
  onWarning: WarningHandler,
): ConformOptions {
  const { target, weight, group, dropInvalidRows, decimal, dateOrder, ...rest } = columns;
  checkInherited(rest, initModel);
  const { absent } = initModel.rules;
  return {
    labelled: true,
    absent,
    target,
    weight,
    group,
    dropInvalidRows,
    decimal,
    dateOrder,
    onWarning,
  };
}

/** A model that is trained on from has fixed what the columns mean. They may be described again, but no differently. */
function checkInherited(
  { ignore, categorical, missing, baseMargin, absent }: TableOptions,
  { schema, rules }: Model,
): void {
  const all = (given: unknown, test: (entry: string) => boolean): boolean =>
    [given ?? []].flat().map(String).every(test);
  const feature = (name: string): Feature | undefined =>
    schema.features.find((own) => own.name === name);
  const agrees = {
    ignore: all(ignore, (name) => !feature(name)),
    categorical: all(
      categorical,
      (name) => name === schema.target || feature(name)?.levels !== undefined,
    ),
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
