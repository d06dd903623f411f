import { readFileSync } from "node:fs";
import { partialDependence } from "@gbt/explain";
import { predictMatrix } from "@gbt/predict";
import { describe, expect, test } from "vitest";
import { importModel } from "../src/index.js";
import { lightgbmFiles } from "./fixtures.js";
import { expectLikeLightGBM } from "./lightgbm.js";

test.each(lightgbmFiles)("$name gives what LightGBM was recorded to give", expectLikeLightGBM);

const { text } = lightgbmFiles.find(({ name }) => name === "frame");

test("reads a file with Windows line endings", () => {
  expect(importModel(Buffer.from(text.replaceAll("\n", "\r\n")))).toEqual(importModel(text));
});

test.each([
  ["objective=huber", "objective=binary sigmoid:0", "sigmoid should be above 0"],
  ["objective=huber", "objective=cross_entropy_lambda", "cross_entropy_lambda"],
  ["is_linear=0", "is_linear=1", "Tree=0 of this LightGBM model has linear leaves"],
  [
    "pandas_categorical:[",
    "pandas_categorical:[[1],",
    "3 lists of pandas categories that do not match",
  ],
  ["version=v4", "version=v5", 'format "v5"'],
  [/left_child=\S+/, "left_child=0", "Tree=0, node 0, leads to node 0 again"],
  [
    /split_feature=\S+/,
    "split_feature=6",
    "Tree=0.split_feature[0] should be an integer from 0 to 5",
  ],
  [/num_leaves=\d+/, "num_leaves=999999", "the length of Tree=0.leaf_value should be 999999"],
  [/Tree=3[^T]*(?=end of trees)/, "", "the length of tree_sizes should be 3"],
])("refuses %s made %s", (from, to, message) =>
  expect(() => importModel(text.replace(from, to))).toThrow(message),
);

describe("a model trained on a data frame", () => {
  const { text, rows } = lightgbmFiles.find(({ name }) => name === "frame");
  const model = importModel(text);
  const quiet = { onWarning() {} };

  test("is refused if a list of categories is too short for its feature", () => {
    expect(() => importModel(text.replace(', "red", "Blue"', ""))).toThrow("do not match");
  });

  test("finds categories as pandas writes them to CSV, and names with their spaces", async () => {
    const respelled = rows.map(({ a, e, ...row }) => ({
      ...row,
      "a z": a,
      e: e?.toFixed(1) ?? null,
    }));
    const renamed = importModel(text.replace("feature_names=a ", "feature_names=a_z "));
    expect(respelled.map((row) => renamed.predict(row))).toEqual(
      rows.map((row) => model.predict(row)),
    );
    expect(await predictMatrix(renamed, respelled, quiet)).toEqual(
      await predictMatrix(model, rows, quiet),
    );
  });

  test("keeps the empty string as a category, and takes a number as missing when told", async () => {
    const other = importModel(text.replace('"zinc"', '""'), { missing: -999 });
    const respelled = rows.map((row) => ({
      ...row,
      b: row.b ?? -999,
      f: row.f === "zinc" ? "" : row.f,
    }));
    expect(respelled.map((row) => other.predict(row))).toEqual(
      rows.map((row) => model.predict(row)),
    );
    expect(await predictMatrix(other, respelled, quiet)).toEqual(
      await predictMatrix(model, rows, quiet),
    );
  });

  test("has partial dependence with all of its digits", async () => {
    const grid = [1.7e9 + 3, 1.7e9 + 40];
    const points = await partialDependence(model, rows, "d", { grid, ...quiet });
    const means = grid.map(
      (d) => rows.reduce((sum, row) => sum + model.predict({ ...row, d }), 0) / rows.length,
    );
    expect(means[0]).not.toBe(means[1]);
    expect(points).toEqual(
      grid.map((value, i) => ({ value, mean: [expect.closeTo(means[i], 5)] })),
    );
  });
});

describe("a column whose range is that of a list's codes", () => {
  const text = readFileSync(new URL("fixtures/lgbm-rare-category.txt", import.meta.url), "utf8");
  // From LightGBM 4.7.
  const SUNDAY = 5.851663629733252;
  const row = { day: "Sun", kids: 3 };
  const numbered = text
    .replace(/(pandas_categorical:).*/, "$1[[10, 11, 12, 13, 14, 15, 16, 17]]")
    .replace("[0:6]", "[0:7]");

  test("does not take it from a categorical feature with a rare category", () =>
    expect(importModel(text).predict(row)).toBeCloseTo(SUNDAY, 12));

  test("is asked about where either could be misread, and the answer is obeyed", () => {
    expect(() => importModel(numbered)).toThrow(
      expect.objectContaining({ columns: ["day", "kids"], options: ["pandasCategorical"] }),
    );
    const told = (name) => importModel(numbered, { pandasCategorical: [name] });
    expect([
      told("day").predict({ day: 13, kids: 3 }),
      told("kids").predict({ day: 3, kids: 13 }),
    ]).toEqual(Array(2).fill(expect.closeTo(SUNDAY, 12)));
    expect(() => told("dya")).toThrow('names "dya", but the features are "day", "kids"');
    expect(() => importModel(numbered, { pandasCategorical: [] })).toThrow("has categories for 1");
  });
});
