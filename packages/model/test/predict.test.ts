import { expect, test } from "vitest";
import { loadModel } from "../src/index.js";
import { file, RULES, stump } from "./files.js";

const model = (changes?) => loadModel(file(changes));
const onX = (loaded, xs, options?) => xs.map((x) => loaded.predict([x, null], options));
const onColour = (loaded, colours) => colours.map((colour) => loaded.predict([0, colour]));
const byColour = (side, missingLeft) => [
  stump({
    feature: [1, -1, -1],
    missingLeft: [missingLeft, 0, 0],
    categories: [{ node: 0, side, codes: [0, 2] }],
  }),
];

test("compares in float32; a value on the threshold goes right; zero is a value", () => {
  expect(onX(model(), [0.1, 0.1 - 1e-12, 0.0999999, 0, 1n, true])).toEqual([12, 12, 9, 9, 12, 12]);
  const missingRight = model({ trees: [stump({ missingLeft: [0, 0, 0] })] });
  expect(onX(missingRight, [0, null, undefined, NaN])).toEqual([9, 12, 12, 12]);
});

test("float64 models compare and sum in float64, and may take zero as missing", () => {
  const rules = { ...RULES, precision: "float64", sums: "float64" };
  const trees = [stump({ value: [0, 1e-12, 2], missingLeft: [0, 0, 0], zeroIsMissing: [0] })];
  expect(onX(model({ rules, trees }), [0.1, 0.1 - 1e-12, 0, -1e-36, 1e-34])).toEqual([
    12,
    10 + 1e-12,
    12,
    12,
    10 + 1e-12,
  ]);
});

test("an infinite threshold separates missing from present", () => {
  expect(onX(model({ trees: [stump({ threshold: ["-Infinity", 0, 0] })] }), [-3e38, null])).toEqual(
    [12, 9],
  );
});

test("categories come by name, or by position as codes", () => {
  const loaded = model({ trees: byColour("right", 1) });
  expect(onColour(loaded, ["red", "blue", 0, 1, 2])).toEqual([12, 9, 12, 9, 12]);
  // In a named row, the number 1 is the category "1", whose code is 0.
  expect(loaded.predict({ colour: 1, x: 0, extra: "unused" })).toBe(12);
  expect(onColour(model({ trees: byColour("left", 1) }), ["red", "blue"])).toEqual([9, 12]);
});

test("an unseen category follows the model's rule, or is refused when strict", () => {
  const unseen = ["green", 3, -1, -0.5, 2 ** 24];
  const trees = byColour("right", 0);
  expect(onColour(model({ trees }), [...unseen, 1.5, null])).toEqual(Array(7).fill(12));
  const unlisted = model({ trees, rules: { ...RULES, unseenCategory: "unlisted" } });
  expect(onColour(unlisted, [...unseen, 2.5, null])).toEqual([9, 9, 9, 9, 9, 12, 12]);
  expect(() => model({ trees }).predict({ x: 0, colour: "green" }, { strict: true })).toThrow(
    /"colour" is "green"/,
  );
});

test("tree weights, vector leaves and a linear term add up", () => {
  const loaded = model({
    baseMargin: [10, 20],
    linear: { weights: [1, 2, 0, 0], bias: [0.5, 0.25] },
    trees: [stump({ output: "all", value: [0, 0, 1, 2, 3, 4] }), stump({ output: 1, weight: 0.5 })],
  });
  expect(onX(loaded, [3, null])).toEqual([
    [10.5 + 3 + 3, 20.25 + 6 + 4 + 1],
    [10.5 + 1, 20.25 + 2 - 0.5],
  ]);
});

test("uses the best round unless told otherwise", () => {
  const loaded = model({ trees: [1, 2, 3].map((round) => stump({ round })), bestRound: 2 });
  expect(
    [undefined, "best", "all", 1, 0].map((rounds) => loaded.predict([1, 0], { rounds })),
  ).toEqual([14, 14, 16, 12, 10]);
  expect(loaded.predict([1, 0], { output: "leaf" })).toEqual([2, 2]);
});

const sigmoid = (m) => 1 / (1 + Math.exp(-m));
const softmax = [1, -1, 0].map((m) => Math.exp(m) / (Math.E + 1 / Math.E + 1));
test.each([
  ["logistic", [1], "value", [sigmoid(1)]],
  ["logistic", [30], "probability", [sigmoid(-30), 1]],
  ["exp", [1], "value", [Math.E]],
  ["step", [-1, 1], "value", [0, 1]],
  ["softmax", [1, -1, 0], "value", softmax],
  ["argmax", [1, -1, 0], "probability", softmax],
  ["argmax", [0, 5, 5], "value", [1]],
  ["sorted", [1, -1, 0], "value", [-1, 0, 1]],
  ["expectile", [1, -1], "value", [1, 1 + 1e-6 + Math.log1p(1 / Math.E)]],
])("the %s link turns %j into its %s", (link, baseMargin, output, expected) => {
  const classes = output === "probability" ? ["a", "b", "c"].slice(0, expected.length) : undefined;
  const values = [
    model({ link, baseMargin, trees: [], schema: { classes } }).predict([0, 0], { output }),
  ].flat();
  expect(values).toHaveLength(expected.length);
  for (const [i, value] of values.entries())
    expect(Math.abs(value - expected[i])).toBeLessThanOrEqual(3e-7 * Math.abs(expected[i]));
});

test("a class is the original label", () => {
  const loaded = model({
    link: "logistic",
    baseMargin: [0],
    defaultOutput: "class",
    schema: { classes: [false, true] },
  });
  expect(onX(loaded, [0, 1])).toEqual([false, true]);
});

test("base margins come from the option or from the row", () => {
  expect(model().predict([1, 0], { baseMargin: 0.5 })).toBe(2.5);
  const loaded = model({ schema: { baseMarginColumns: ["offset"] } });
  expect(loaded.predict({ x: 1, colour: null, offset: 100 })).toBe(102);
  expect(() => loaded.predict([1, 0])).toThrow(/baseMargin option, or in the row as "offset"/);
});

test("declared words and numbers are missing", () => {
  const loaded = model({ schema: { missing: ["?", "999.0"] } });
  expect(["?", 999, 998].map((x) => loaded.predict({ x, colour: null }))).toEqual([9, 9, 12]);
});

test.each([
  [[1], {}, "takes 2 features, but the row has 1"],
  [{ X: 1, colour: "red" }, {}, 'no "x", which the model needs'],
  [{ x: "12 kg", colour: "red" }, {}, '"x" is "12 kg", but the model needs a number'],
  [[Infinity, 0], {}, '"x" is Infinity'],
  [[1e39, 0], {}, '"x" is 1e+39'],
  [[new Date(0), 0], {}, "is a Date"],
  [null, {}, "A row must be an object or an array"],
  [[0, 0], { ouput: "margin" }, 'Did you mean "output"?'],
  [[0, 0], { output: "margins" }, 'Did you mean "margin"?'],
  [[0, 0], { output: "class" }, "has no class output"],
  [[0, 0], { rounds: 2 }, "a count from 0 to 1"],
  [[0, 0], { baseMargin: [1, 2] }, "must be 1 finite number"],
])("refuses %j with %j", (row, options, message) => {
  expect(() => model().predict(row, options)).toThrow(message);
});
