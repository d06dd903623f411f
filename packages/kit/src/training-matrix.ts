import { type Feature, GbtError, type WarningHandler } from "@gbt/core";
import { DMatrix, type TableOptions } from "@gbt/dmatrix";
import { conform, matrixOf, SparseTable, toTable } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import type { Data } from "./train.js";

/** Encodes the data to train on: afresh, or as the model that is trained on from did. */
export function matrixFor(
  data: Data,
  columns: TableOptions,
  initModel: Model | undefined,
  onWarning: WarningHandler,
): DMatrix {
  if (data instanceof DMatrix) {
    const [misplaced] = Object.keys(columns);
    if (misplaced === undefined) return data;
    throw new GbtError(
      "INVALID_PARAMETER",
      `${misplaced} describes a table, but the data is already a DMatrix. Give it when making the DMatrix.`,
    );
  }
  const table = toTable(data);
  if (initModel) {
    const { target, weight, group, dropInvalidRows, decimal, dateOrder, ...rest } = columns;
    const { schema, rules } = initModel;
    checkInherited(rest, initModel);
    const options = { target, weight, group, dropInvalidRows, decimal, dateOrder, onWarning };
    return matrixOf(conform(table, schema, { labelled: true, absent: rules.absent, ...options }));
  }
  if (columns.target !== undefined || table instanceof SparseTable)
    return DMatrix.fromTable(table, { ...columns, onWarning });
  throw new GbtError("INVALID_PARAMETER", "Name the column to predict with target (--target).");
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
    `${name} differs from how initModel read its data, which cannot change. Leave it out.`,
  );
}
