import { expect, test } from "vitest";
import { importModel } from "../src/index.js";
import { lightgbmFiles } from "./fixtures.js";
import { expectLikeLightGBM } from "./lightgbm.js";

test.each(lightgbmFiles)("$name gives what LightGBM was recorded to give", expectLikeLightGBM);

const { text } = lightgbmFiles.find(({ name }) => name === "frame");

test("reads a file with Windows line endings", () => {
  expect(importModel(Buffer.from(text.replaceAll("\n", "\r\n")))).toEqual(importModel(text));
});

test.each([
  ["objective=huber", "objective=regression sqrt", '"regression sqrt", which gbt cannot represent'],
  ["objective=huber", "objective=binary sigmoid:0.7", "sigmoid:0.7"],
  ["objective=huber", "objective=cross_entropy_lambda", "cross_entropy_lambda"],
  ["is_linear=0", "is_linear=1", "Tree=0 of this LightGBM model has linear leaves"],
  ["pandas_categorical:[", "pandas_categorical:[[1],", "3 pandas categorical columns but 2"],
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
