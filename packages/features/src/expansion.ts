// The features that trees are trained on: the columns, and then the derived ones.
import type { Feature, Schema } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import { allocateValues } from "@gbt/dmatrix/internal";
import { type Model as AnyModel, type Derivation, featuresOf, Model } from "@gbt/model";
import { withCategorySets } from "@gbt/model/internal";
import type { Examples } from "./examples.js";
import type { Learned } from "./step.js";

/** Up to so many levels, sets of a column's categories are short enough to stand in for its statistics. */
const FEW_TO_LIST = 64;
/** So many rows stay in cache while their features are put side by side. */
const BLOCK_ROWS = 64;

/** All are plain numbers and categories, under different names. */
export function expandedSchema(schema: Schema, derived: readonly Derivation[]): Schema {
  const taken = new Set(schema.features.map(({ name }) => name));
  const added = featuresOf({ schema, derived })
    .slice(schema.features.length)
    .map(({ name: given }): Feature => {
      let name = given;
      while (taken.has(name)) name += "′";
      taken.add(name);
      return { name };
    });
  const own = schema.features.map(({ content: _, length: __, ...feature }) => feature);
  return { ...schema, features: [...own, ...added] };
}

export function trainingRows(
  data: Examples["data"],
  learned: readonly Learned[],
  schema: Schema,
): MatrixData {
  const { rows } = data;
  const width = schema.features.length;
  const values = allocateValues(rows, width);
  const parts = [data.values, ...learned.map((own) => own.values)];
  for (let from = 0; from < rows; from += BLOCK_ROWS) {
    const end = Math.min(rows, from + BLOCK_ROWS);
    let first = 0;
    for (const part of parts) {
      const count = part.length / rows;
      for (let k = 0; k < count; k++)
        for (let row = from; row < end; row++)
          values[row * width + first + k] = part[row * count + k];
      first += count;
    }
  }
  return { ...data, schema, values, typed: undefined };
}

/** A model of the expanded features, as one of these columns. */
export function attachDerivations(
  model: AnyModel,
  { features }: Schema,
  derived: readonly Derivation[],
): AnyModel {
  const whole = new Model({
    ...model,
    schema: { ...model.schema, features },
    ...(derived.length > 0 && { derived }),
  });
  return withCategorySets(
    whole,
    ({ columns }) => (features[columns[0]].levels as number) <= FEW_TO_LIST,
  );
}
