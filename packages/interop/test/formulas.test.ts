// The formulas that ONNX and SQL are written from, worked out on plain numbers and held to the model's own code.

import { categoryCode, Model, OWN_RULES, readRow } from "@gbt/model";
import { eachTerm, FORMULAS } from "@gbt/model/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectClose } from "../../../testing/close.js";
import { datePart } from "../src/formulas/calendar.js";
import { bounds, eitherClass } from "../src/formulas/decisions.js";
import { FeatureFormulas } from "../src/formulas/features.js";
import { leafValue, splitsOf } from "../src/formulas/trees.js";
import { to24Bits } from "../src/sql/syntax.js";
import { fitted, imported } from "./exports/cases.js";

const plain = {
  apply: (a, operator, b) => ({ "+": a + b, "-": a - b, "*": a * b, "/": a / b })[operator],
  call: (name, term) => Math[name](term),
  when: (a, comparison, b, then, otherwise) =>
    (comparison === "<" ? a < b : a === b) ? then : otherwise,
  ifMissing: (term, fallback) => (Number.isNaN(term) ? fallback : term),
  float32: Math.fround,
  sum: (start, terms) => terms.reduce((a, b) => a + b, start),
  element: (values, index) => values[index],
  indexOf: (keys, key) => (keys.includes(key) ? keys.indexOf(key) : keys.length),
  rank: (bounds, term) => bounds.filter((bound) => bound <= term).length,
};

const PARTS = ["hour", "weekday", "day", "month", "yearDay"];

test("a date's parts are the model's, around the leap days and new years of every kind of year", () => {
  const days = [1600, 1899, 1900, 1969, 1970, 2000, 2023, 2024, 2100, 9999].flatMap((year) =>
    [-1, 0, 58, 59, 60, 61, 180, 364, 365].flatMap((day) =>
      [0, 1, 45_296_789, 86_399_999].map(
        (time) => (Date.UTC(year, 0, 1 + day) + time) / 86_400_000,
      ),
    ),
  );
  for (const part of PARTS)
    expect(days.map((own) => Math.fround(datePart(plain, part, own)))).toEqual(
      days.map((own) => expect.closeTo(Math.fround(FORMULAS[part](own)), 10)),
    );
});

const features = [
  { name: "number" },
  { name: "id", origins: [1e15, 1e15 + 1, 1e15 + 7, 2e15] },
  { name: "date", notation: { kind: "date" } },
  { name: "named", levels: 3, categories: ["a", "b", "c"] },
  { name: "coded", levels: 5 },
  { name: "empty", empty: true },
];

function everyDerivation() {
  const wavy = (length) => Array.from({ length }, (_, i) => Math.sin(7 * i + length));
  const score = {
    kind: "linear",
    columns: [4, 0, 3, 2, 1],
    scales: [0, 1, 2, 0.1, 0, 1, 1e4, 1e-4, 1, 2],
    base: [1, 2],
  };
  const keys = new Set();
  for (const input of [NaN, 0, 1, 2, 3])
    eachTerm(score, features, Array(6).fill(input), (key) => keys.add(key));
  return [
    ...PARTS.map((kind) => ({ kind, columns: [2] })),
    ...["sum", "difference", "ratio"].flatMap((kind) =>
      [
        [1, 0],
        [2, 0],
        [0, 5],
      ].map((columns) => ({ kind, columns })),
    ),
    { kind: "table", columns: [3], base: [0, 0], values: wavy(8) },
    { kind: "table", columns: [3, 4], base: [8, 9], keys: [23, 0, 7, 11, 18], values: wavy(10) },
    { ...score, keys: [...keys], values: wavy(2 * keys.size) },
  ];
}

test("every feature and every kind of derivation has the model's value", () => {
  const schema = { features, named: true, missing: ["-999", "0.1"] };
  const derived = everyDerivation();
  const model = new Model({ schema, derived, rules: OWN_RULES, baseMargin: [0], trees: [] });
  const orMissing = (own) => fc.oneof(own, own, fc.constantFrom(NaN, -999, 0.1, 0));
  const number = orMissing(fc.double({ min: -3e38, max: 3e38 }));
  const rows = fc.tuple(
    fc.oneof(number, fc.integer({ min: -50, max: 50 })),
    orMissing(fc.integer({ min: -3, max: 12 }).map((own) => 1e15 + own)),
    orMissing(fc.integer({ min: -2e9, max: 2e9 }).map((seconds) => seconds / 86_400)),
    fc.constantFrom("a", "b", "c", "unseen", ""),
    orMissing(fc.integer({ min: -2, max: 12 }).map((own) => own / 2)),
    number,
  );
  fc.assert(
    fc.property(rows, (row) => {
      const expected = readRow(model, row).values;
      const formulas = new FeatureFormulas(model, plain, {
        number: (feature) => row[features.indexOf(feature)],
        category: (feature) => categoryCode(feature, row[3]),
      });
      expect(Array.from(expected, (_, index) => formulas.value(index) + 0)).toEqual(
        Array.from(expected, (own) => own + 0),
      );
    }),
    { numRuns: 300 },
  );
});

/** The leaf that a row's formulas lead to. */
function leafOf(tree, formulas) {
  const splits = splitsOf(tree, formulas);
  let node = 0;
  for (let split = splits[0]; split; split = splits[node]) {
    const { term, threshold, missingLeft, codes, listsLeft } = split;
    const isLeft = codes
      ? codes.includes(term) === listsLeft
      : term < threshold || (Number.isNaN(term) && missingLeft);
    node = (isLeft ? tree.left : tree.right)[node];
  }
  return node;
}

test("splits, leaves, classes and intervals are the model's", () => {
  for (const { name, model, rows } of [...fitted(), ...imported()]) {
    const { trees, rules, baseMargin, classes, interval, linear } = model;
    if (linear) continue;
    const round = rules.sums === "float32" ? Math.fround : Number;
    for (const row of rows.slice(-12)) {
      const formulas = new FeatureFormulas(model, plain, {
        number: (feature) => Number(row[feature.name] ?? NaN),
        category: (feature) => categoryCode(feature, row[feature.name] ?? ""),
      });
      const sumOf = (some, start, output) =>
        some
          .filter((tree) => [output, "all"].includes(tree.output))
          .reduce(
            (sum, tree) => round(sum + leafValue(model, tree, leafOf(tree, formulas), output)),
            start,
          );
      const predict = (output, rounds = "all") => [model.predict(row, { output, rounds })].flat();
      const margins = baseMargin.map((start, output) => sumOf(trees, start, output));
      expect(margins, name).toEqual(predict("margin"));
      if (classes?.length === 2)
        expect([classes[eitherClass(plain, model, margins)]], name).toEqual(predict("class"));
      if (!interval) continue;
      const [value, ...expected] = predict("interval");
      expectClose(bounds(plain, interval, value, sumOf(interval.trees, 0, 0)), expected, name);
    }
  }
});

test("SQL's rounding to 24 bits is float32's, ties included", () => {
  const round = new Function("x", `return ${to24Bits("x")}`);
  const whole = fc.integer({ min: 2 ** 23, max: 2 ** 24 });
  const fraction = fc.oneof(
    fc.constantFrom(0, 0.5, 0.5 - 2 ** -29, 0.5 + 2 ** -29),
    fc.double({ min: 0, max: 1, noNaN: true }),
  );
  fc.assert(
    fc.property(
      whole,
      fraction,
      fc.integer({ min: -149, max: 100 }),
      fc.constantFrom(1, -1),
      (digits, rest, power, sign) => {
        const value = sign * (digits + rest) * 2 ** power;
        expect(round(value)).toBe(Math.fround(value));
      },
    ),
    { numRuns: 500 },
  );
});
