// What the ONNX and SQL exports refuse and remark on. onnx-and-sql.peers.ts runs what they write.

import { Model, OWN_RULES } from "@gbt/model";
import { MISSING_MARK, MISSING_WORD } from "@gbt/model/internal";
import { expect, test } from "vitest";
import { importModel, toOnnx, toSql, toXGBoost } from "../src/index.js";
import { MISSING_TEXTS } from "../src/sql/read-number.js";
import { lightgbmFiles } from "./fixtures.js";

/** With a split on each feature. */
function modelOf(features, more = {}) {
  const trees = features.map((_, feature) => ({
    round: feature + 1,
    output: 0,
    left: [1, -1, -1],
    right: [2, -1, -1],
    feature: [feature, -1, -1],
    threshold: [1, 0, 0],
    missingLeft: [0, 0, 0],
    value: [0, 1, 2],
  }));
  const schema = {
    features: features.map((own) => (own.name === undefined ? { name: own } : own)),
    named: true,
  };
  return new Model({
    schema,
    trees,
    link: "identity",
    defaultOutput: "value",
    baseMargin: [0],
    rules: OWN_RULES,
    objective: { parameters: {} },
    ...more,
  });
}

function warningsOf(write, model, options = {}) {
  const warnings = [];
  write(model, { ...options, onWarning: (message) => warnings.push(message) });
  return warnings;
}

test.each([
  ["text", "free text"],
  ["tags", "a list"],
  ["vector", "a list"],
])(
  "a column of %s is refused by name, unless the rounds exported do not read it",
  (content, what) => {
    const model = modelOf(["x", { name: "review", content }]);
    expect(() => toOnnx(model)).toThrow(`It reads "review" as ${what}, which ONNX cannot`);
    expect(() => toSql(model, { dialect: "duckdb" })).toThrow(
      `It reads "review" as ${what}, which SQL cannot`,
    );
    expect(toSql(model, { dialect: "duckdb", rounds: 1 })).not.toContain("review");
  },
);

test("a refusal names every column of text or lists, and the remedy for each", () => {
  const model = modelOf([
    { name: "title", content: "text" },
    { name: "tags", content: "tags" },
    { name: "unit", content: "text" },
  ]);
  for (const write of [toOnnx, toXGBoost, (own) => toSql(own, { dialect: "sqlite" })])
    expect(() => write(model)).toThrow(
      'train again with "title", "unit" in categorical or left out, and "tags" left out.',
    );
});

test.each([
  [undefined, "Give dialect"],
  [{ dialect: "postgresql" }, 'Did you mean "postgres"'],
  [{ dialect: "sqlite", output: "class" }, "no class output"],
  [{ dialect: "sqlite", table: "" }, "cannot be a name"],
  [{ dialect: "sqlite", table: 7 }, "table must be a string"],
  [{ dialect: "sqlite", tabel: "t" }, 'Did you mean "table"'],
  [{ dialect: "sqlite", output: "leaf", rounds: 0 }, "no trees"],
])("SQL's options %j are refused", (options, message) => {
  expect(() => toSql(modelOf(["x"]), options)).toThrow(message);
});

test("a table's name is one name, and its schema another", () => {
  const query = toSql(modelOf(["x"]), { dialect: "postgres", schema: 'a"b', table: "c.d" });
  expect(query).toMatch(/^SELECT /);
  expect(query).toContain('FROM "a""b"."c.d" AS');
});

test.each([
  ["sqlite", ["Age", "age"], '"Age", "age" are one name'],
  ["duckdb", ["Age", "age"], '"Age", "age" are one name'],
  ["postgres", [`${"é".repeat(31)}ab`, `${"é".repeat(31)}ac`], "are one name"],
  ["postgres", [""], 'No column can be called ""'],
  ["sqlite", ["a\0"], "No column can be called"],
])("%s refuses the columns %j", (dialect, names, message) => {
  expect(() => toSql(modelOf(names), { dialect })).toThrow(message);
});

test("a query is refused if it would pass an engine's limit on columns", () => {
  const [tree] = modelOf(["x"]).trees;
  const model = modelOf(["x"], { trees: Array(1664).fill(tree) });
  expect(() => toSql(model, { dialect: "postgres", output: "leaf" })).toThrow(
    "1665 columns, and PostgreSQL allows 1664",
  );
});

test("a chain of 20,000 splits is one CASE", () => {
  const nodes = Array.from({ length: 40_001 }, (_, node) => node);
  const splits = (node) => node % 2 === 0 && node < 40_000;
  const chain = {
    ...modelOf(["x"]).trees[0],
    left: nodes.map((node) => (splits(node) ? node + 1 : -1)),
    right: nodes.map((node) => (splits(node) ? node + 2 : -1)),
    feature: nodes.map((node) => (splits(node) ? 0 : -1)),
    threshold: nodes,
    missingLeft: nodes.map((node) => +(node % 4 === 0)),
  };
  const cases = (more) =>
    toSql(modelOf(["x"], more), { dialect: "sqlite", output: "leaf" }).split("CASE").length;
  expect(cases({ trees: [chain] })).toBe(cases({}));
});

test("the words that SQL reads as missing are the model's", () => {
  const words = [MISSING_WORD, MISSING_MARK].flatMap(({ source }) =>
    source
      .slice("^(".length, -")$".length)
      .replace("[?.–—]|--?", "?|.|–|—|-|--")
      .replace(/\\(.)/g, "$1")
      .split("|"),
  );
  expect(words.filter((word) => !MISSING_TEXTS.includes(word))).toEqual(["#[a-z/0]+[!?]"]);
  expect(MISSING_TEXTS.filter((word) => !words.includes(word))).toEqual(["", "-nan"]);
});

test("warnings say what to give ONNX, and which names differ", () => {
  expect(warningsOf(toOnnx, modelOf(["x"]))).toEqual([]);
  const features = [
    "margin",
    "",
    { name: "at", notation: { kind: "date" } },
    { name: "id", origins: [1, 2] },
  ];
  expect(warningsOf(toOnnx, modelOf(features))).toEqual([
    'ONNX cannot call an input "", so it is "_".',
    'Give ONNX "at" as days since 1970-01-01 UTC.',
    expect.stringContaining('Give ONNX "id" as float64'),
    'Column "margin" is an input, so the output of that name is "margin_".',
  ]);
  const lightgbm = importModel(lightgbmFiles[0].text);
  expect(warningsOf(toOnnx, lightgbm)).toEqual([expect.stringContaining("turn float64 on")]);
  expect(warningsOf(toOnnx, lightgbm, { float64: true })).toEqual([]);
  expect(warningsOf(toSql, modelOf(["Prediction"]), { dialect: "duckdb" })).toEqual([
    expect.stringContaining('is "output_0"'),
  ]);
});
