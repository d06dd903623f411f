// Infers a schema from a table in memory, and encodes the table by it.

import { canonicalOptions, checkType, type Feature, warnOnConsole } from "@gbt/core";
import { allAtOnce, inTurns, type Steps } from "@gbt/core/internal";
import { readFeature, typedColumn } from "../columns/features.js";
import { readLabels } from "../columns/labels.js";
import { inferClasses } from "../inference/classes.js";
import {
  type Inference,
  type InferredFeature,
  inferFeature,
  remarkOnNotations,
  trainingView,
} from "../inference/features.js";
import { holdsLists } from "../inference/lists.js";
import { extentOf } from "../inference/missing-codes.js";
import { type TableOptions, tableOptions } from "../inference/options.js";
import { Rounding, remarkOnOrigins, withOrigins } from "../inference/precision.js";
import { withReading } from "../inference/quantities.js";
import {
  type RoleReading,
  remarkOnReading,
  roleReading,
  withCodes,
  withRoleReading,
} from "../inference/role-readings.js";
import {
  assignRoles,
  noFeatures,
  noRows,
  planOf,
  refuseAbsent,
  schemaOf,
} from "../inference/roles.js";
import { readRowValues } from "../inference/row-values.js";
import { codesIn, withMissing } from "../inference/views.js";
import { type Digits, digitsOf } from "../matrices/digits.js";
import {
  allocateValues,
  labelFields,
  type MatrixData,
  type TypedColumn,
} from "../matrices/matrix-data.js";
import {
  dropUnseen,
  keepColumns,
  storeColumn,
  storePlainColumnsInSteps,
} from "../matrices/store.js";
import { type TableLike, toTable } from "../tables/memory-table.js";
import type { RowContext } from "../tables/rows.js";
import { SparseTable } from "../tables/sparse-table.js";
import type { Column } from "../tables/table.js";
import { withTextOptions } from "../tables/text-options.js";
import { refuseAbsentOption } from "./absent-options.js";
import { withGivenLabels } from "./given-labels.js";
import { sparseTableData } from "./libsvm.js";

export function tableData(source: TableLike, options: TableOptions): MatrixData {
  return allAtOnce(encodeTable(source, options));
}

/** The same, giving the event loop a turn now and then. */
export function tableDataInTurns(
  source: TableLike,
  options: TableOptions,
  signal?: AbortSignal,
): Promise<MatrixData> {
  return inTurns(encodeTable(source, options), signal);
}

function* encodeTable(source: TableLike, given: TableOptions): Steps<MatrixData> {
  const options: TableOptions = canonicalOptions(
    given,
    { ...tableOptions, onWarning: {} },
    refuseAbsentOption,
  );
  const { onWarning = warnOnConsole } = options;
  checkType("onWarning", onWarning, "function");
  const [table, target] = withGivenLabels(withTextOptions(toTable(source), options), options);
  const plan = planOf({ ...options, target });
  const { dropInvalidRows, missing } = plan;
  const { rows, place, style } = table;
  if (rows === 0) throw noRows(table.source);
  if (table instanceof SparseTable) return sparseTableData(table, { ...options, onWarning });
  refuseAbsent(options, table.source);
  const readings: RoleReading[] = [];
  const roles = assignRoles(table, plan, (column, role) => {
    const own = roleReading(column, table, style, role, plan);
    const extent = extentOf(withReading(column, own), rows, codesIn(missing));
    const reading = withCodes(own, column.name, role, extent, plan);
    remarkOnReading(column.name, role, reading, extent, plan, onWarning);
    readings.push(reading);
    return withRoleReading(column, reading);
  });
  if (roles.features.length === 0) throw noFeatures(table.source);
  yield;

  const carried = readRowValues(roles.carried, rows, place, { dropInvalidRows, onWarning });
  yield;
  const context = { rows, weights: carried.weights, place };
  const targets = roles.carried.labels;
  const classes = inferClasses(targets, context, plan.declaredClasses, onWarning);
  yield;
  const labels = labelFields(readLabels(targets, classes, context), targets.length);
  yield;
  const inference = { ...plan, style, onWarning };
  const { features, ...stored } = yield* storeFeatures(roles.features, context, inference);
  if (features.length === 0) throw noFeatures(table.source);
  const codes = readings.flatMap((reading) => reading.codes ?? []);
  const schema = schemaOf(table, features, classes, codes, plan, style);
  return { schema, rows, ...stored, ...labels, ...carried, place };
}

function* storeFeatures(
  given: readonly Column[],
  context: RowContext,
  inference: Inference,
): Steps<{ features: Feature[] } & Pick<MatrixData, "values" | "digits" | "typed">> {
  const { rows } = context;
  const { categorical, text, lists, findsLists, missing, onWarning } = inference;
  const columns = given.map((column) => withMissing(column, missing));
  const values = allocateValues(rows, columns.length);
  const plain = yield* storePlainColumnsInSteps(
    columns.map((column) =>
      categorical.has(column.name) ||
      text?.has(column.name) ||
      lists?.has(column.name) ||
      (findsLists && holdsLists(column, context)) ||
      column.categorical
        ? undefined
        : column,
    ),
    rows,
    values,
  );

  let spare: Float64Array | undefined;
  const typed = new Map<number, TypedColumn>();
  const inferred: InferredFeature[] = [];
  const kept: number[] = [];
  const digits = new Map<number, Digits>();
  for (const [index, column] of columns.entries()) {
    const found = inferFeature(column, context, inference, plain[index]);
    yield;
    if (!found) continue;
    const view = trainingView(column, found, missing);
    const read = (): Float64Array => {
      spare ??= new Float64Array(rows);
      readFeature(view, found.feature, context, spare);
      return spare;
    };
    let own = plain[index] ? undefined : read();
    let { feature } = found;
    const cells = own && typedColumn(view, feature, context, own);
    if (cells) typed.set(kept.length, cells);
    if (!feature.categories && !feature.content) {
      const numbers = own;
      const source = numbers ? { number: (row: number) => numbers[row] } : view;
      const rounding = new Rounding().addColumn(source, context).data;
      feature = withOrigins(feature, rounding);
      if (feature.origins) own ??= read();
      const exact = digitsOf(feature, rounding, () => (own as Float64Array).slice());
      if (exact) digits.set(kept.length, exact);
    }
    if (own) {
      dropUnseen(feature, own);
      storeColumn(values, index, feature, own);
    }
    inferred.push({ ...found, feature });
    kept.push(index);
  }
  const features = inferred.map(({ feature }) => feature);
  remarkOnNotations(inferred, onWarning);
  remarkOnOrigins(features, onWarning);
  return { features, values: keepColumns(values, columns.length, kept), digits, typed };
}
