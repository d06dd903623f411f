import { expect, test } from "vitest";
import { describeDerivation, featuresOf, loadModel, readRow, saveModel } from "../src/index.js";
import { keysIn } from "../src/rows/words.js";
import { withCategorySets } from "../src/views/category-sets.js";
import { FEATURES, file, stump } from "./files.js";

const features = [...FEATURES, { name: "at", notation: { kind: "date" } }];
/** For "1", "blue", "red" and any other: a mean target, and a count. */
const order = { kind: "table", columns: [1], base: [0, 0], values: [5, 1, -1, 2, 3, 3, 0, 4] };
const derived = [order, { kind: "ratio", columns: [2, 0] }, { kind: "weekday", columns: [2] }];
const model = (changes?) => loadModel(file({ schema: { features }, derived, ...changes }));

test("the trees' features are the columns and then the derived ones, each with its sources", () => {
  const loaded = model();
  expect(featuresOf(loaded).map(({ name, columns, part }) => [name, columns, part])).toEqual([
    ["x", [0], undefined],
    ["colour", [1], undefined],
    ["at", [2], undefined],
    ["mean target of colour", [1], 0],
    ["count of colour", [1], 1],
    ["at ÷ x", [2, 0], 0],
    ["weekday of at", [2], 0],
  ]);
  expect(describeDerivation(order, loaded.schema)).toBe("statistics of colour");
});

test("a row is read by name or by position, and what is no finite number is missing", () => {
  // 11 January 1970 was a Sunday.
  const named = readRow(model(), { at: "1970-01-11", colour: "red", x: 4 });
  expect(named.cells).toEqual([4, "red", "1970-01-11"]);
  expect(named.inputs).toEqual([4, 2, 10]);
  expect([...named.values]).toEqual([4, 2, 10, 3, 3, 2.5, 6]);
  expect(readRow(model(), [4, 2, 10])).toEqual({ ...named, cells: [4, "red", 10] });

  const odd = { x: 0, colour: "pink", at: new Date("1970-01-02") };
  expect([...readRow(model(), odd).values]).toEqual([0, -1, 1, 0, 4, NaN, 4]);
  expect(() => readRow(model(), odd, { strict: true })).toThrow("not seen in training");
});

test("a text's score adds the weights of its terms, over the root of their number", () => {
  const keys = [...keysIn("good value")];
  const score = { kind: "linear", columns: [0], scales: [0, 2], base: [1], keys };
  const loaded = model({
    schema: { features: [{ name: "review", content: "text" }] },
    derived: [{ ...score, values: keys.map(() => 0.5) }],
  });
  const scoreOf = (review) => readRow(loaded, { review }).values[1];
  // The whole, two words, two pairs of words, and nine runs of three characters.
  expect(keys).toHaveLength(14);
  expect(scoreOf("GOOD, Value")).toBeCloseTo(1 + Math.sqrt(14), 5);
  expect(scoreOf("xyz")).toBe(1);
});

test.each([-2, 0, 2, 4, 9])("a split on an order at %d becomes one on a set", (threshold) => {
  const trees = [3, 6].map((feature) =>
    stump({ feature: [feature, -1, -1], threshold: [threshold, 0, 0] }),
  );
  const loaded = model({ trees });
  const plain = loadModel(saveModel(withCategorySets(loaded)));
  expect(plain.derived).toEqual([derived[2]]);
  for (const [at, colour] of ["1", "blue", "red", "pink", null].entries())
    expect(plain.predict([1, colour, at])).toBe(loaded.predict([1, colour, at]));
});
