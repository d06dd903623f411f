import { expect, test } from "vitest";
import { writeCategorySides } from "../src/category-sides.js";

test.each([
  ["right", true, [0, 1, 0, 1, 0]],
  ["right", false, [0, 1, 0, 1, 1]],
  ["left", true, [1, 0, 1, 0, 0]],
  ["left", false, [1, 0, 1, 0, 1]],
])("categories listed on the %s, with missingLeft %s", (side, missingLeft, expected) => {
  const sides = new Uint8Array(6).fill(9);
  writeCategorySides(sides, 4, { side, codes: [1, 3] }, missingLeft);
  expect([...sides]).toEqual([...expected, 9]);
});
