// Reads the rows to train on, in whatever form they come.

import { GbtError, resolveParameters, show, showOption, type WarningHandler } from "@gbt/core";
import { pauseAfter } from "@gbt/core/internal";
import type { Model } from "@gbt/model";
import { asTarget } from "../encoding/array-options.js";
import { nestedData } from "../encoding/dense.js";
import { DMatrix, matrixOf } from "../encoding/dmatrix.js";
import { withSharedLabels } from "../encoding/numeric-classes.js";
import { tableDataInTurns } from "../encoding/table-data.js";
import { type TableOptions, tableOptions } from "../inference/options.js";
import { inferStream, refuseForMatrix } from "../streams/matrices.js";
import { gatherRows } from "../tables/gather-rows.js";
import { isNested, toTable } from "../tables/memory-table.js";
import { SparseTable } from "../tables/sparse-table.js";
import { isStreamed } from "../tables/table-stream.js";
import {
  asStreamIfShared,
  type CheckedOptions,
  checkDataOptions,
  type Data,
  type DataOptions,
} from "./options.js";
import { RETRAINING_MODES, type RetrainingMode, retrainingMatrix } from "./retraining-matrix.js";

export interface TrainingDataOptions extends DataOptions {
  /** The model to train on from. The rows then mean what its own did. */
  readonly initModel?: Model;
  /** What the rows may add to that model's schema. Default "extend". */
  readonly mode?: RetrainingMode;
}

async function read(
  given: Data,
  { initModel, mode = "extend", ...others }: TrainingDataOptions = {},
): Promise<DMatrix> {
  const options = checkDataOptions(others);
  const { columns, onWarning, collective, signal } = options;
  checkStart(initModel, mode);
  const data = asStreamIfShared(await gatherRows(given, signal), collective);
  if (data instanceof DMatrix) await pauseAfter(data.rows);
  if (initModel) return retrainingMatrix(data, initModel, { ...options, mode });
  const matrix = isStreamed(data)
    ? await inferStream(data, { ...columns, onWarning }, options)
    : await matrixInMemory(data, options);
  return withSharedLabels(matrix, collective);
}

function checkStart(initModel: Model | undefined, mode: RetrainingMode): void {
  resolveParameters({ mode: { type: "choice", choices: RETRAINING_MODES, help: "" } }, { mode });
  if (initModel ? initModel.schema && initModel.rules : mode === "extend") return;
  throw new GbtError(
    "INVALID_PARAMETER",
    initModel
      ? `${showOption("initModel")} must be a model, as loadModel gives, but it is ${show(initModel)}.`
      : `${showOption("mode")} is about a starting model. Give ${showOption("initModel")}, or leave it out.`,
  );
}

/**
 * Encodes the rows to train on: any data, or a stream of it. It infers what the columns mean, or
 * takes that from `initModel`. `parameters` declares the options that describe the columns.
 */
export const readTrainingData = /* @__PURE__ */ Object.assign(read, { parameters: tableOptions });

async function matrixInMemory(
  data: Data,
  { columns, onWarning, signal }: CheckedOptions,
): Promise<DMatrix> {
  if (data instanceof DMatrix) {
    refuseForMatrix(columns);
    return data;
  }
  if (isNested(data)) return nestedMatrix(data, columns, onWarning);
  const table = toTable(data);
  if ((columns.target ?? columns.labels) !== undefined || table instanceof SparseTable)
    return matrixOf(await tableDataInTurns(table, { ...columns, onWarning }, signal));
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
