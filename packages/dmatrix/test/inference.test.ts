// What the columns of a table in memory are taken to be.
import { spellMessage } from "@gbt/core";
import { describe, expect, test } from "vitest";
import { DMatrix } from "../src/index.js";
import {
  encoded,
  encodedRow,
  featureOf,
  matrixFor,
  quiet,
  range,
  trainingData,
} from "./matrices.js";

describe("what is said of a column", () => {
  const count = Array.from({ length: 200 }, (_, row) => row);
  function said(z, options = {}) {
    const warnings = [];
    const { schema } = matrixFor(
      { x: count, z, y: count },
      { ...options, onWarning: (text) => warnings.push(text) },
    );
    return [schema.features.map(({ name }) => name).join(), warnings.join()];
  }
  test.each([
    [
      "ids",
      (n) => `user-${n}`,
      "x",
      /"z" is left out, because it looks like an identifier.*in categorical/,
    ],
    ["timestamps", (n) => 1.7e9 + n, "x,z", /"z" lie too close together for float32/],
    [
      "whole numbers above 2^24",
      (n) => 2 ** 24 + n + 1,
      "x,z",
      /"z" lie too close together for float32/,
    ],
    ["tiny numbers", (n) => n * 1e-50, "x,z", /"z" lie too close together for float32/],
    ["large numbers that are far apart", (n) => n * 1e12, "x,z", /^$/],
    ["NA among text", (n) => ["EU", "NA"][n % 2], "x,z", /"NA" is a category there/],
    ["one unit", (n) => `${n % 20} kg`, "x,z", /"z" is read as amounts in kg/],
    [
      "several units",
      (n) => `${n % 20}${"AB"[n % 2]}`,
      "x,z",
      /20 unordered categories, such as "0A"/,
    ],
  ])("%s", (_, make, features, message) => {
    expect(said(count.map(make))).toEqual([features, expect.stringMatching(message)]);
  });

  test("declaring it categorical keeps an id, or dates as text", () => {
    for (const make of [(n) => `user-${n}`, (n) => `2024-04-${10 + (n % 20)}`])
      expect(said(count.map(make), { categorical: "z" })).toEqual(["x,z", ""]);
  });

  test("a stray word among dates is refused, unless declared missing", () => {
    const z = count.map((n) => (n === 7 ? "soon" : `2024-04-${10 + (n % 20)}`));
    expect(() => said(z)).toThrow(
      'row index 7, column "z" is "soon", but 199 of its 200 values are dates',
    );
    expect(said(z, { missing: "soon" })[1]).toContain("read as dates");
  });
});

describe("a number that is declared missing, among the labels", () => {
  const kept = (others, code, options) => {
    const y = [...others, code];
    return (
      DMatrix.fromTable(
        { x: y, y },
        { target: "y", missing: code, dropInvalidRows: true, ...quiet, ...options },
      ).weights?.at(-1) !== 0
    );
  };
  test.each([
    [[1], 0, true],
    [[1], -1, true],
    [[0, 1], -1, true],
    [[1, 2, 50], 0, true],
    [[-5, 5], 1, true],
    [[0, 1], -999, false],
    [[0, 1], 9, false],
    [[100, 90_000], -999, false],
    [[18, 80], 999, false],
  ])("beside %j, %d is a label: %s", (others, code, isLabel) => {
    expect([kept(others, code), kept(others, code, { missingInTarget: isLabel })]).toEqual([
      isLabel,
      !isLabel,
    ]);
  });

  test.each([
    [[0, 50], -1],
    [[1, 5], 9],
  ])("beside %j, %d is ambiguous", (others, code) => {
    expect(() => kept(others, code)).toThrow("set missingInTarget to false or to true");
  });

  test("it is missing among classes, weights and base margins too", () => {
    const data = {
      x: [1, 2, 3, 4, 5],
      y: ["a", "b", "-999", "a", "b"],
      w: [1, 1, 1, -999, 1],
      m: [0, 1, 0, 0, -999],
    };
    const { schema, weights } = DMatrix.fromTable(data, {
      target: "y",
      weight: "w",
      baseMargin: "m",
      missing: -999,
      dropInvalidRows: true,
      ...quiet,
    });
    expect([schema.classes, [...weights]]).toEqual([
      ["a", "b"],
      [1, 1, 0, 0, 0],
    ]);
  });
});

describe("letter case", () => {
  const data = { x: ["Oslo", "OSLO", "Oslo", "bergen", "Bergen", "bergen"], y: [1, 1, 1, 5, 5, 5] };
  test("categories take their commonest spelling, and match in any", () => {
    const { schema, values } = matrixFor(data);
    expect([schema.features[0].categories, [...values]]).toEqual([
      ["Oslo", "bergen"],
      [0, 0, 0, 1, 1, 1],
    ]);
    const rows = [{ x: "oSLO" }, { x: " BERGEN " }];
    expect(encoded(schema, rows)).toEqual([0, 1]);
    expect(rows.flatMap((row) => encodedRow(schema, row, { strict: true }))).toEqual([0, 1]);
  });

  test("a column that is listed as categorical keeps its spellings apart", () => {
    const { schema } = matrixFor(data, { categorical: "x" });
    expect(schema.features[0].levels).toBe(4);
    expect(() => encodedRow(schema, { x: "oslo" }, { strict: true })).toThrow(
      "not seen in training",
    );
  });
});

describe("dates and durations", () => {
  const numberFor = (cell) =>
    DMatrix.fromTable({ x: [cell], y: [0] }, { target: "y", ...quiet }).values[0];
  const day = Date.UTC(2021, 2, 10) / 86_400_000;
  test.each([
    ["10MAR2021", day],
    ["10MAR2021:12:00:00", day + 0.5],
    ["2021/3/10", day],
    ["10/Mar/2021", day],
    ["2021年3月10日", day],
    ["1 days 02:30:00", 26.5],
    ["-1 day, 23:00:00", -1],
    ["-00:30:00", -0.5],
    ["P1DT2H30M0S", 26.5],
    ["PT1800S", 0.5],
    ["120:00:00", 120],
  ])("%s", (cell, value) => expect(numberFor(cell)).toBe(value));

  test.each([
    [(n) => `${n} März 2021`],
    [(n) => `2021-03-${10 + n} 10:00 EST`],
    [(n) => `Mar-${10 + n}`],
    [(n) => (n % 2 ? `${12 + n}/03/2021` : `03/${12 + n}/2021`)],
    [(n) => (n % 5 ? `2021-03-${10 + n}` : "never")],
  ])("what looks like dates and cannot be read is refused %#", (make) => {
    const data = { x: range(10, (row) => make(row + 1)), y: range(10, Number) };
    expect(() => featureOf(data)).toThrow("looks like dates");
    expect(featureOf(data, { categorical: "x" }).levels).toBeGreaterThan(5);
  });

  test.each([
    [(n) => `1.${n}.10`],
    [(n) => `12-3${n}-56`],
    [(n) => `${n}0-${n}4`],
    [(n) => `Room ${n}`],
    [(n) => `${n} Mayfair`],
    [(n) => `20${10 + n}/${11 + n}`.replace(/\/1[0-2]$/, "/13")],
  ])("what does not look like them is text %#", (make) =>
    expect(featureOf({ x: range(8, (row) => make(row + 1)), y: range(8, Number) }).levels).toBe(8),
  );
});

test("quarters are dates, and weeks are refused", () => {
  const y = range(16, (row) => row);
  const { schema } = matrixFor({ x: y.map((row) => `${2010 + (row >> 2)}Q${1 + (row % 4)}`), y });
  expect(
    ["2011-Q2", new Date("2011-04-01"), "2020Q1"].flatMap((x) => encodedRow(schema, { x })),
  ).toEqual([15_065, 15_065, 18_262]);
  expect(() => matrixFor({ x: y.map((row) => `2021-W${10 + row}`), y })).toThrow(
    "looks like dates",
  );
});

test("an error lists its columns and options, and a front end can spell those", async () => {
  const error = await trainingData({ 'a "b"': ["01/02/2024"], y: [1] }, { target: "y" }).catch(
    (thrown) => thrown,
  );
  expect(error).toMatchObject({
    code: "INVALID_FEATURE",
    columns: ['a "b"'],
    options: ["dateOrder", "categorical"],
  });
  expect(error.message).toContain('column "a \\"b\\"" is "01/02/2024"');
  expect(spellMessage(error, (name) => `<${name}>`)).toBe(
    error.message.replace(/dateOrder|categorical/g, "<$&>"),
  );
});
