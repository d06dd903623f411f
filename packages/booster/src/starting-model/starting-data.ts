// To train on from a model, the data must mean what that model's did.
import type { Collective, Schema, WarningHandler } from "@gbt/core";
import { conform, type DMatrix, dataOf, type MatrixData } from "@gbt/dmatrix";
import {
  extendedData,
  extendedSchema,
  refuseNewColumns,
  remarkOnExtension,
  withUnseenMissing,
} from "@gbt/dmatrix/internal";
import { Model } from "@gbt/model";
import { inheritedDecision } from "./inherit.js";
import { withExtendedSchema, withListedLevels } from "./widen.js";

/** The rows, by the model's schema and the categories and columns that they add to it. */
export async function dataToContinue(
  matrix: DMatrix,
  model: Model,
  context: { readonly onWarning: WarningHandler; readonly collective: Collective },
): Promise<MatrixData> {
  if (matrix.schema === model.schema) return dataOf(matrix);
  const start = withListedLevels(model);
  const data = await extendedData(matrix, start, context);
  remarkOnExtension(start.schema, data.schema, context.onWarning);
  return withUnseenMissing(data);
}

/** The model with room for all that such rows' schema has. It predicts what it did. */
export function extendedModel(model: Model, schema: Schema): Model {
  return withExtendedSchema(withListedLevels(model), schema);
}

/** The same, with its threshold for that schema's positive class, and without intervals, which more rounds would outdate. */
export function startingModelFor(model: Model, schema: Schema): Model {
  return new Model({
    ...extendedModel(model, schema),
    ...inheritedDecision(schema, model),
    interval: undefined,
  });
}

/** The rows by the model's very schema. What is new to it counts as missing. */
export function dataToResume(matrix: DMatrix, model: Model, onWarning: WarningHandler): MatrixData {
  return withUnseenMissing(conformed(matrix, model, onWarning));
}

/** The same, but a category with no level is kept, since a refresh only walks trees. Refuses new columns. */
export function dataToRefresh(
  matrix: DMatrix,
  model: Model,
  onWarning: WarningHandler,
): MatrixData {
  refuseNewColumns(model.schema, extendedSchema(model.schema, matrix.schema));
  return conformed(matrix, model, onWarning);
}

function conformed(
  matrix: DMatrix,
  { schema, rules }: Model,
  onWarning: WarningHandler,
): MatrixData {
  if (matrix.schema === schema) return dataOf(matrix);
  return conform(matrix, schema, { labelled: true, ...rules, onWarning });
}
