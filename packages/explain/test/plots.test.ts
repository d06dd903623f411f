import fc from "fast-check";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { labelsOf, widthOf } from "../src/format/labels.js";
import { contributionPlot } from "../src/plots/elements.js";
import { divisionsOf } from "../src/plots/ticks.js";

test("a row's plot orders by size, keeps values in view, and sums the smallest", () => {
  const small = Array.from({ length: 20 }, (_, i) => ({ feature: `f${i}`, effect: 0.5 }));
  const svg = contributionPlot(
    [
      ...small,
      { feature: "idle", effect: 0 },
      { feature: "a_name_that_is_much_too_long", value: "<b>", effect: -2 },
    ],
    { width: 280, document: parseHTML("<html></html>").document },
  );
  const texts = Array.from(svg.querySelectorAll("text"), ({ textContent }) => textContent);
  expect(texts).toHaveLength(30);
  expect([0, 14, 15, 29].map((i) => texts[i])).toEqual([
    "a_name_that_is_much_too_long = <b>",
    "7 others",
    "−2",
    "+3.5",
  ]);
});

test("labels fit their width and lines, and different names never get the same one", () => {
  const part = fc.oneof(fc.string({ maxLength: 90, size: "max" }), fc.string({ unit: "grapheme" }));
  const alike = fc
    .tuple(part, fc.uniqueArray(part, { maxLength: 4 }), part)
    .map(([start, middles, end]) => middles.map((middle) => start + middle + end));
  fc.assert(
    fc.property(alike, fc.integer({ min: 100, max: 300 }), (names, width) => {
      const labels = labelsOf(names, width);
      expect(new Set(labels.map((lines) => lines.join("").trim())).size).toBe(names.length);
      expect(Math.max(0, ...labels.map(({ length }) => length))).toBeLessThanOrEqual(3);
      expect(Math.max(0, ...labels.flat().map(widthOf))).toBeLessThanOrEqual(width + 1e-9);
    }),
    { numRuns: 15 },
  );
});

test("a name that is cut keeps the place where it differs", () => {
  const names = ["delivery", "price"].map(
    (word) => `${"so ".repeat(40)}${word}${" on".repeat(40)}`,
  );
  const labels = labelsOf(names, 200).map((lines) => lines.join(""));
  expect(labels).toEqual([
    expect.stringMatching(/^so so.*….*delivery.*…$/),
    expect.stringMatching(/^so so.*….*price.*…$/),
  ]);
});

test.each([
  [{ low: 0, high: 2.1e6 }, "0 1M 2M"],
  [{ low: -4e4, high: 3e4 }, "−25k 0 25k"],
  [{ low: 1919, high: 2021 }, "1950 2000"],
  [{ low: 1e-6, high: 4.2e-6 }, "2e-6 4e-6"],
  [{ low: 1_700_000_000, high: 1_700_000_002 }, "1,700,000,000 1,700,000,001 1,700,000,002"],
  [{ low: 0.05, high: 0.55, notation: { kind: "number", unit: "%" } }, "20% 40%"],
  [{ low: 1, high: 2, whole: true }, "1 2"],
  [{ low: 19_720, high: 20_090, notation: { kind: "date" } }, "2024-01 2024-07 2025-01"],
  [{ low: -800, high: 10, notation: { kind: "date" } }, "1968 1969 1970"],
])("ticks for %j are round and read as the column does", (range, expected) => {
  const ticks = [...divisionsOf(range)].find(({ length }) => length <= 3);
  expect(ticks.map(({ label }) => label).join(" ")).toBe(expected);
});
