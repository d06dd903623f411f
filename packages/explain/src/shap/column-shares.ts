// Hands what is found of derived features back to the columns that they come from.

import { inputsOf, type MatrixData } from "@gbt/dmatrix";
import { type Derivation, featuresOf, type Model, type RowInputs } from "@gbt/model";
import { derivedWidth, eachTerm, entryOf } from "@gbt/model/internal";
import type { ResultArray } from "@gbt/predict";

/** Keeps the shares small where a linear score's terms all but cancel. */
const DAMPING = 0.1;

/** For each feature of the trees, the one that is credited: its column, if it has only one. */
export function creditedFeatures(model: Model): number[] {
  return featuresOf(model).map(({ columns }, feature) =>
    columns.length === 1 ? columns[0] : feature,
  );
}

/**
 * For one row: by feature of the trees, its columns with their shares, which sum to 1. Two columns share
 * equally. Those of a linear score share by their terms t, whose sum is T: in proportion to t T + 0.1 |t| Σ|t|.
 */
type Shares = readonly (readonly (readonly [column: number, share: number])[])[];

export function sharesOf(model: Model): (inputs: RowInputs) => Shares {
  const { schema, derived = [] } = model;
  const equal = featuresOf(model).map(({ columns }) =>
    columns.map((column) => [column, 1 / columns.length] as const),
  );
  const termsOf = (score: Derivation, inputs: RowInputs): number[][] => {
    const terms = Array.from({ length: derivedWidth(score) }, () =>
      Array<number>(schema.features.length).fill(0),
    );
    eachTerm(score, schema.features, inputs, (key, factor, column) => {
      const entry = entryOf(score, key);
      for (let k = 0; entry >= 0 && k < terms.length; k++)
        terms[k][column] += factor * (score.values as number[])[entry + k];
    });
    return terms;
  };
  return (inputs) => {
    const shares = [...equal];
    let first = schema.features.length;
    for (const own of derived) {
      for (const [k, terms] of own.kind === "linear" && own.columns.length > 1
        ? termsOf(own, inputs).entries()
        : []) {
        const total = terms.reduce((sum, term) => sum + term);
        const size = terms.reduce((sum, term) => sum + Math.abs(term), 0);
        const whole = total * total + DAMPING * size * size;
        if (whole > 0)
          shares[first + k] = own.columns.map((column) => [
            column,
            (terms[column] * total + DAMPING * Math.abs(terms[column]) * size) / whole,
          ]);
      }
      first += derivedWidth(own);
    }
    return shares;
  };
}

/** Turns SHAP values, or their interactions, of the trees' features into those of the columns. The bias stays last. */
export function addToColumns(
  model: Model,
  data: MatrixData,
  found: ResultArray,
  interactions: boolean,
  result: ResultArray,
): void {
  const columns = model.schema.features.length;
  const sharesFor = sharesOf(model);
  const inputs = inputsOf(data, model.derived?.flatMap((own) => own.columns) ?? []);
  const sums = new Float64Array(interactions ? (columns + 1) ** 2 : columns + 1);
  for (let row = 0, from = 0, to = 0; row < data.rows; row++) {
    const shares: Shares = [...sharesFor(inputs(row)), [[columns, 1]]];
    const lines: Shares = interactions ? shares : [[[0, 1]]];
    for (let output = 0; output < model.outputs; output++, to += sums.length) {
      sums.fill(0);
      for (const line of lines) {
        for (const own of shares) {
          const value = found[from++];
          if (value === 0) continue;
          for (const [first, a] of line)
            for (const [second, b] of own) sums[first * (columns + 1) + second] += a * b * value;
        }
      }
      result.set(sums, to);
    }
  }
}
