import type { MatrixData } from "@gbt/dmatrix";

const NO_FEATURES = [{ name: "none" }];

/** All that scoring needs. A selection of these rows copies no features. */
export function withoutFeatures(data: MatrixData): MatrixData {
  return {
    ...data,
    schema: { ...data.schema, features: NO_FEATURES },
    values: new Float32Array(data.rows),
    digits: undefined,
    typed: undefined,
  };
}
