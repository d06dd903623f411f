import type { Content } from "../cells/contents.js";
import type { ModelParts } from "../types.js";
import { deriveRow, type RowInputs, treeFeatures } from "./derive.js";
import { encodeRow, isPositional, namedCell, type Row, spelledOut } from "./row.js";

type Numbers = Float32Array | Float64Array;

/** Writes all that the trees split on to `values`: the row's columns, and then its derived features. */
export function fillFeatures(
  model: ModelParts,
  row: Row,
  strict: boolean | undefined,
  values: Numbers,
  inputs: (number | Content)[] | undefined = model.derived && [],
): void {
  const { schema, derived } = model;
  encodeRow(schema, spelledOut(model, row), strict, values, inputs);
  if (derived) deriveRow(derived, schema.features, inputs as [], values, schema.features.length);
}

/** One row as `model.predict` reads it. */
export function readRow(
  model: ModelParts,
  row: Row,
  { strict }: { readonly strict?: boolean } = {},
): {
  /** By column, as the row gave them; but a category's text, where a row by position gave its code. */
  cells: unknown[];
  /** By column, as derivations take them. */
  inputs: RowInputs;
  /** One for each of `featuresOf(model)`, as the trees compare them. */
  values: Numbers;
} {
  const { length } = treeFeatures(model);
  const values = new (model.rules.precision === "float32" ? Float32Array : Float64Array)(length);
  const inputs: (number | Content)[] = [];
  const whole = spelledOut(model, row);
  fillFeatures(model, whole, strict, values, inputs);
  const cells = model.schema.features.map(({ name, categories }, column) => {
    if (!isPositional(whole)) return namedCell(whole, name);
    const cell = whole[column];
    return (typeof cell === "number" ? categories?.[cell] : undefined) ?? cell;
  });
  return { cells, inputs, values };
}
