// The features that trees are trained on: the columns, and then the derived ones.
import type { Feature, Schema } from "@gbt/core";
import { allocateValues, type MatrixData } from "@gbt/dmatrix/internal";
import type { Model as AnyModel, Derivation } from "@gbt/model";
import { derivedNames, derivedWidth, Model, withCategorySets } from "@gbt/model/internal";
import type { Examples } from "./examples.js";
import type { Learned } from "./step.js";

/** Up to so many levels, sets of a column's categories are short enough to stand in for its statistics. */
const FEW_TO_LIST = 64;

/** All are plain numbers and categories, under different names. */
export function expandedSchema(schema: Schema, derived: readonly Derivation[]): Schema {
  const taken = new Set(schema.features.map(({ name }) => name));
  const added = derivedNames({ schema, derived }).map((given): Feature => {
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
  let first = 0;
  const append = (given: Float32Array, count: number): void => {
    for (let row = 0; row < rows; row++)
      for (let k = 0; k < count; k++) values[row * width + first + k] = given[row * count + k];
    first += count;
  };
  append(data.values, data.schema.features.length);
  for (const own of learned) append(own.values, derivedWidth(own.derivation));
  return { ...data, schema, values, typed: undefined };
}

/** A model of the expanded features, as one of these columns. */
export function attached(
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
