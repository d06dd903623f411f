import { expect, test } from "vitest";
import { categoryCode } from "../src/index.js";

const towns = { categories: ["New York", "café"], caseless: true };

test.each([
  [towns, " new\u00a0york ", 0],
  [towns, "CAFE\u0301", 1],
  [towns, "Oslo", -1],
  [towns, "", NaN],
  [{ categories: ["a", "A"] }, " A", 1],
  [{ categories: ["01", "True"] }, 1, 0],
  [{ categories: ["01", "True"] }, "1.0", 0],
  [{ categories: ["01", "True"] }, true, 1],
  [{ categories: ["01", "001"] }, 1, -1],
  [{ categories: ["x", "2024-03-01"] }, new Date("2024-03-01"), 1],
  [{ categories: ["x", ""] }, "", 1],
])("among %j, %j has the code %d", (feature, cell, code) => {
  expect(categoryCode(feature, cell)).toBe(code);
});
