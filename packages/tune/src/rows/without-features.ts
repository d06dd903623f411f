import type { MatrixData } from "@gbt/dmatrix";

const NO_FEATURES = [{ name: "none" }];

/** The labels, weights and groups alone, which is all that scoring needs. `shift` is added to any base margins. */
export function withoutFeatures(data: MatrixData, shift = 0): MatrixData {
  return {
    ...data,
    schema: { ...data.schema, features: NO_FEATURES },
    values: new Float32Array(data.rows),
    digits: undefined,
    typed: undefined,
    baseMargins: data.baseMargins?.map((margin) => margin + shift),
    exactBaseMargins: data.exactBaseMargins?.map((margin) => margin + shift),
  };
}
