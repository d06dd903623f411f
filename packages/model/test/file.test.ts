import { readFileSync } from "node:fs";
import { GbtError } from "@gbt/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadModel, saveModel } from "../src/index.js";
import { file, RULES, stump } from "./files.js";

// Frozen: every later release must open this file and predict the same.
const frozen = readFileSync(new URL("fixtures/version-1.json", import.meta.url));

test("the frozen version 1 file opens whole, as text or bytes", () => {
  // All that it holds is still there, beside what were the fixed rules of its version.
  const { version: _, ...held } = JSON.parse(frozen.toString());
  const saved = saveModel(loadModel(frozen));
  expect(JSON.parse(saved)).toMatchObject({ ...held, version: 2 });
  expect(saveModel(loadModel(saved))).toBe(saved);
  const model = loadModel(`\uFEFF${frozen}`);
  const { rows } = JSON.parse(
    readFileSync(new URL("fixtures/version-1.expected.json", import.meta.url), "utf8"),
  );
  expect(rows.length).toBeGreaterThan(5);
  for (const { row, label, margin } of rows) {
    expect([model.predict(row), model.predict(row, { output: "margin" })]).toEqual([label, margin]);
  }
});

test("everything that an imported model needs survives saving", () => {
  const name = 'a["<b>"]\t\u2028é😀\ud800';
  const text = file({
    schema: {
      features: [
        { name, origins: [1e-300, 0.1] },
        { name: "__proto__", levels: 9, caseless: true },
      ],
      weight: "w",
      missingCodes: [{ code: -999, column: name, missing: true }],
      readOptions: { headerLine: 0, naValues: ["-"] },
      target: name,
      missing: ["?"],
    },
    rules: {
      precision: "float64",
      sums: "float64",
      indexBase: 0,
      unseenCategory: "unlisted",
      absent: "zero",
    },
    baseMargin: [0.1, 1 / 3],
    linear: { weights: [1, 2, 3, 4], bias: [5, 6] },
    history: [{ data: "valid", metric: "auc", scores: ["NaN", 0.5] }],
    trees: [
      stump({
        output: "all",
        value: [0, 0, 1, 2, 3, 4],
        threshold: ["Infinity", 0, 0],
        zeroIsMissing: [0],
      }),
      stump({
        round: 2,
        weight: 0.7,
        gain: [1e200, 0, 0],
        feature: [1, -1, -1],
        categories: [{ node: 0, side: "left", codes: [8] }],
      }),
    ],
  });
  expect(JSON.parse(saveModel(loadModel(Buffer.from(saveModel(loadModel(text))))))).toEqual(
    JSON.parse(text),
  );
});

const withTree = (changes) => file({ trees: [stump(), stump(changes)] });
const categorical = (codes) =>
  withTree({ feature: [1, -1, -1], categories: [{ node: 0, side: "left", codes }] });
test.each([
  ["", "it is empty"],
  [file().slice(0, 200), "cut short"],
  ["model.json", 'starts with "model.json"'],
  ['{"learner":{}}', 'lacks "format": "gbt"'],
  [Uint8Array.of(0x7b, 0xff), "cannot be read as text"],
  [{}, "takes a model's text or bytes"],
  [file({ version: 3, anything: 1 }), "format version 3, but this gbt reads up to version 2"],
  [file({ schema: { features: [{ name: "x", origins: [2, 1] }] } }), "origins must ascend"],
  [file({ threshold: 0.3 }), "threshold should be absent"],
  [
    file({ link: "logistic", schema: { classes: [0, 1], positiveClass: 2 } }),
    "schema.positiveClass",
  ],
  [file({ interval: { level: 0.9, trees: [], bands: [] } }), "interval.bands"],
  [
    file({
      interval: { level: 0.9, trees: [stump({ left: [0, -1, -1] })], bands: [[0, 0, 0, 0]] },
    }),
    "interval.trees[0], node 0",
  ],
  [file({ interval: { level: 90 } }), "interval.level should be from 0 to 1"],
  [file({ extra: 1 }), 'unknown field "extra"'],
  [file({ link: "probit" }), "link should be one of"],
  [file({ bestRound: 2 }), "bestRound should be an integer from 1 to 1"],
  [file({ rules: { ...RULES, precision: undefined } }), "rules.precision"],
  [
    file({ link: "softmax", baseMargin: [0, 0], schema: { classes: [1, 2, 3] } }),
    "schema.classes has 3 entries",
  ],
  [file({ schema: { features: [{ name: "a" }, { name: "a" }] } }), 'holds "a" twice'],
  [
    withTree({ left: [3, -1, -1] }),
    "trees[1].left[0] should be an integer from -1 to 2, but it is 3",
  ],
  [withTree({ feature: [2, -1, -1] }), "trees[1].feature[0]"],
  [withTree({ output: 1 }), "trees[1].output"],
  [withTree({ round: 3 }), "trees[1].round"],
  [withTree({ value: [0, 1] }), "the length of trees[1].value should be 3"],
  [withTree({ value: [0, 1e39, 1] }), "trees[1].value[1]"],
  [withTree({ threshold: ["NaN", 0, 0] }), "trees[1].threshold[0]"],
  [withTree({ left: [0, -1, -1] }), "trees[1], node 0, leads to node 0 again"],
  [withTree({ right: [-1, -1, -1] }), "trees[1], node 0, needs two children"],
  [
    withTree({ left: [-1, 2, -1], right: [-1, 1, -1], feature: [-1, 0, -1] }),
    "node 1, cannot be reached",
  ],
  [withTree({ feature: [1, -1, -1] }), "node 0, must list categories"],
  [categorical([1, 0]), "ascending codes below 3"],
  [categorical([3]), "ascending codes below 3"],
])("refuses damaged file %#", (text, message) => {
  expect(() => loadModel(text)).toThrow(message);
});

test("after any change to one value, a file is refused or still predicts", () => {
  const text = frozen.toString();
  const tokens = [...text.matchAll(/"[^"]*"|[-\d.e]+|\[[^[\]{}]*\]/g)];
  const junk = fc.constantFrom(
    "-1",
    "0",
    "1",
    "2",
    "1e9",
    "0.5",
    "null",
    "[]",
    "{}",
    '"all"',
    '"x"',
    "true",
  );
  fc.assert(
    fc.property(fc.constantFrom(...tokens), junk, (token, replacement) => {
      try {
        const model = loadModel(
          text.slice(0, token.index) + replacement + text.slice(token.index + token[0].length),
        );
        const margins = model.predict(
          model.schema.features.map(() => 1),
          { output: "margin" },
        );
        return margins.every(Number.isFinite);
      } catch (error) {
        return error instanceof GbtError;
      }
    }),
    { numRuns: 1500 },
  );
});
