// Works out a model's derived features for many rows, by the rules for one.
import type { Feature } from "@gbt/core";
import type { Derivation, RowInputs } from "@gbt/model";
import { deriveRow, treeFeatures, valueAtPosition } from "@gbt/model/internal";
import { allocateValues, denseValues, type MatrixData } from "./matrix-data.js";

/** Gives a row as derivations take it: text, lists and dates with all their digits. Only these columns are filled in. A row is valid until the next call. */
export function inputsOf(data: MatrixData, columns: Iterable<number>): (row: number) => RowInputs {
  const { features } = data.schema;
  const values = denseValues(data);
  const wanted = [...new Set(columns)];
  const typed = wanted.map((column) => data.typed?.get(column));
  const inputs = Array<RowInputs[number]>(features.length).fill(NaN);
  return (row) => {
    for (let i = 0; i < wanted.length; i++) {
      const column = wanted[i];
      inputs[column] =
        typed[i]?.[row] ?? inputAt(features[column], values[row * features.length + column]);
    }
    return inputs;
  };
}

function inputAt({ content, notation, origins }: Feature, value: number): RowInputs[number] {
  if (content) return content === "text" ? "" : [];
  return origins && notation?.kind === "date" ? valueAtPosition(origins, value) : value;
}

/** The same rows, with the derived features after their columns. */
export function withDerived(data: MatrixData, derived: readonly Derivation[]): MatrixData {
  const { schema, rows } = data;
  const features = treeFeatures({ schema, derived });
  const columns = schema.features.length;
  const given = denseValues(data);
  const inputs = inputsOf(
    { ...data, values: given },
    derived.flatMap((own) => own.columns),
  );
  const values = allocateValues(rows, features.length);
  for (let row = 0, at = 0; row < rows; row++, at += features.length) {
    for (let column = 0; column < columns; column++)
      values[at + column] = given[row * columns + column];
    deriveRow(derived, schema.features, inputs(row), values, at + columns);
  }
  return { ...data, schema: { ...schema, features }, values, typed: undefined };
}
