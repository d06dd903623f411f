import { DMatrix } from "@gbt/dmatrix";
import { expect } from "vitest";
import { readTable } from "../src/index.js";

/** What columnar.py writes. */
export async function expectTheTable(source) {
  const table = await readTable(source);
  const { schema, values } = DMatrix.fromTable(table, { ignore: "nested" });
  expect(
    schema.features.map(({ name, categories, notation }) =>
      [name, categories ?? notation?.kind].flat().join(" ").trim(),
    ),
  ).toEqual([
    ...["double", "half", "long", "byte", "flag", "money"],
    ...["day date", "moment date", "clock time", "word Côte x", "level a b"],
  ]);
  expect(values).toEqual(
    Float32Array.from([
      ...[0.1, 0.5, 1, 200, 1, 12.34, 19_820, 19_820.5, 13.5, 0, 1],
      ...Array(11).fill(NaN),
      ...[-2.5, 2, -(2 ** 40), 0, 0, -0.05, -1, -1, 0, 1, 0],
    ]),
  );
  expect(() => DMatrix.fromTable(table)).toThrow(
    /row index 0, column "nested" holds a value of type list, .*ignore/,
  );
}
