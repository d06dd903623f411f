import { type Collective, GbtError, showOption, type WarningHandler } from "@gbt/core";
import { inTurns } from "@gbt/core/internal";
import { DMatrix, matrixOf, type TableOptions, toTable } from "@gbt/dmatrix";
import {
  asTarget,
  inferStream,
  isNested,
  isStreamed,
  nestedData,
  refuseForMatrix,
  SparseTable,
  type StreamContext,
  tableData,
  withSharedLabels,
} from "@gbt/dmatrix/internal";
import type { Data } from "./data.js";

/** Processes agree on what their tables' columns mean as they do for streams. */
export function asShared(data: Data, { size }: Collective): Data {
  return size > 1 && !(data instanceof DMatrix || isStreamed(data) || isNested(data))
    ? () => [data]
    : data;
}

/** As `matrixFor`, but also for a stream, and for rows that are one process's share. */
export async function trainingMatrix(
  data: Data,
  columns: TableOptions,
  onWarning: WarningHandler,
  context: StreamContext,
  signal?: AbortSignal,
): Promise<DMatrix> {
  const source = asShared(data, context.collective);
  return withSharedLabels(
    isStreamed(source)
      ? await inferStream(source, { ...columns, onWarning }, context)
      : await matrixFor(source, columns, onWarning, signal),
    context.collective,
  );
}

/** Infers what the columns mean, and encodes them. */
export async function matrixFor(
  data: Data,
  columns: TableOptions,
  onWarning: WarningHandler,
  signal?: AbortSignal,
): Promise<DMatrix> {
  if (data instanceof DMatrix) {
    refuseForMatrix(columns);
    return data;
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
