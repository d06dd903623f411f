import { DMatrix, dataOf } from "@gbt/dmatrix";
import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import { classWeigher } from "../src/rows/classes.js";
import { train } from "./training.js";

const rowsWith = (rare, common) =>
  drawn(120, (draw, row) => ({ x: draw() + (row % 4 ? 0 : 0.5), y: row % 4 ? common : rare }));
const few = { rounds: 3, maxDepth: 2, threads: 1 };

test.each([
  ["left", "stayed", undefined, "left"],
  ["no", "yes", undefined, "yes"],
  ["no", "yes", "No", "no"],
])(
  "of the rare %s and the common %s, given %s, %s is positive",
  async (rare, common, positiveClass, expected) => {
    const { schema } = await train(rowsWith(rare, common), { ...few, positiveClass });
    expect(schema.positiveClass).toBe(expected);
  },
);

test.each([
  ["balanced", { left: 2, stayed: 2 / 3 }],
  ["left=5", { left: 5, stayed: 1 }],
])("classWeight %s trains as the row weights %j do", async (classWeight, factors) => {
  const rows = rowsWith("left", "stayed");
  const weighted = rows.map((row) => ({ ...row, w: factors[row.y] }));
  expect((await train(rows, { ...few, classWeight })).trees).toEqual(
    (await train(weighted, { ...few, weight: "w" })).trees,
  );
  const data = dataOf(DMatrix.fromTable(rows, { target: "y" }));
  const weigh = await classWeigher(data, data.schema, { classWeight });
  expect(weigh(data).weights).toEqual(Float32Array.from(weighted, ({ w }) => w));
});
