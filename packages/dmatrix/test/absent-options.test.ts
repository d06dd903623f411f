import { expect, test } from "vitest";
import { DMatrix } from "../src/index.js";

test.each([
  ["dense", [[1]]],
  ["csr", { offsets: [0, 1], indices: [0], values: [1] }],
  ["fromTable", { x: [1] }],
])("DMatrix.%s says what replaces XGBoost's options for categories", (form, data) => {
  for (const name of ["enable_categorical", "featureTypes"])
    expect(() => DMatrix[form](data, { [name]: true })).toThrow("list any others in categorical");
});
