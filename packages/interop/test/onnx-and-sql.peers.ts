import { needsFloat64 } from "@gbt/model";
import { FORMULAS } from "@gbt/model/internal";
import { describe, expect, test } from "vitest";
import { toSql } from "../src/index.js";
import { dated, fitted, hostile, imported, large, trained } from "./exports/cases.js";
import {
  DIALECTS,
  expectOnnxAlike,
  expectSqlAlike,
  quiet,
  runOnnx,
  runSql,
  TABLE,
} from "./exports/engines.js";
import { column, otherSpellings, usualSpellings } from "./exports/written.js";

function once(make) {
  let made: Promise<unknown[]>;
  return () => {
    made ??= make();
    return made;
  };
}

const [fittedCases, trainedCases, hostileCases, datedCases] = [fitted, trained, hostile, dated].map(
  once,
);

describe.each([
  ["fit's models", fittedCases],
  ["models of every kind", trainedCases],
  ["imported models", once(imported)],
  ["dates and origins", datedCases],
  ["hostile names", hostileCases],
  ["usual spellings", once(usualSpellings)],
  ["1,500 rounds, and many columns and classes", once(large)],
])("%s", (_, cases) => {
  test("score alike in onnxruntime", async () => expectOnnxAlike(await cases()));
  test.each(DIALECTS)("score alike in %s", async (dialect) =>
    expectSqlAlike(dialect, await cases()),
  );
});

test("those models split on every kind of derived feature, and have origins for columns and for a target", async () => {
  const cases = [...(await fittedCases()), ...(await trainedCases()), ...(await datedCases())];
  const kinds = cases.flatMap(({ model: { derived = [], schema, trees } }) => {
    const split = new Set(trees.flatMap(({ feature }) => feature));
    return derived
      .flatMap(({ kind, keys, base = [0] }) =>
        base.map(() => (kind === "table" && keys ? "pair" : kind)),
      )
      .filter((_, index) => split.has(schema.features.length + index));
  });
  expect(new Set(kinds)).toEqual(new Set(["table", "pair", "linear", ...Object.keys(FORMULAS)]));
  expect(cases.some(({ model }) => model.schema.features.some(({ origins }) => origins))).toBe(
    true,
  );
  expect(cases.some(({ model }) => needsFloat64(model.rules))).toBe(true);
});

test("ONNX has an input for each column, named as it is, in the type that holds it", async () => {
  const [[awkward], [dates]] = [await hostileCases(), await datedCases()];
  const [first, second] = runOnnx([awkward, dates]);
  expect(first.inputs).toEqual(
    awkward.model.schema.features.map(({ name, categories }) => [
      name,
      `tensor(${categories ? "string" : "float"})`,
    ]),
  );
  expect(Object.keys(first.outputs)).toEqual(["margin_", "value_", "probability", "class_"]);
  expect(second.inputs.map(([, type]) => type)).toEqual(Array(4).fill("tensor(double)"));
});

test("ONNX takes a batch of no rows", async () => {
  const [{ model }] = await hostileCases();
  expect(runOnnx([{ model, rows: [] }])[0].outputs.probability).toEqual([]);
});

test("PostgreSQL stops where a setting would drop a float's digits", async () => {
  const { model, rows } = await column("", [1, 2], [1.5]);
  const queries = [toSql(model, { dialect: "postgres", table: TABLE })];
  const [[{ error }]] = await runSql("postgres", [{ rows, queries, digits: 0 }]);
  expect(error).toContain("SET extra_float_digits = 1");
});

describe.each(DIALECTS)("in %s, the query", (dialect) => {
  const query = (model, output?) => toSql(model, { dialect, table: TABLE, output, ...quiet });

  test("reads text as the model does", async () => expectSqlAlike(dialect, await otherSpellings()));

  test("takes booleans for the categories Yes and No, but not text that spells them", async () => {
    const { model } = await column("", ["Yes", "No"], []);
    const [booleans, texts] = [
      [true, false],
      ["true", "1"],
    ].map((cells) => ({ rows: cells.map((x) => ({ x })), queries: [query(model)] }));
    const results = await runSql(dialect, [booleans, texts]);
    expect(results.flatMap(([{ rows }]) => rows.map(([, value]) => value))).toEqual(
      ["Yes", "No", null, null].map((x) => model.predict({ x })),
    );
  });

  test("gives the table's columns and then the outputs, under names that are free", async () => {
    const [{ model, rows }] = await hostileCases();
    const queries = [query(model, "probability"), query(model)];
    const [[probability, label]] = await runSql(dialect, [{ rows, queries }]);
    const own = ["row_number", ...Object.keys(rows[0])];
    expect(probability.names).toEqual([...own, "output_0", "output_1", "output_2", "output_3"]);
    expect(label.names).toEqual([...own, "output_0"]);
  });

  test("stops at a cell that the model would refuse, and at a column that the table lacks", async () => {
    const wrong = [
      [
        [1, 2],
        ["abc", "12 kg", "1e39", "inf"],
      ],
      [["1,5", "2,5"], ["1.5"]],
      [["1%", "2%"], ["12"]],
      [
        ["2024-01-01", "2024-01-02"],
        [19723, "01/02/2024", "soon"],
      ],
      [
        ["10:00", "11:00"],
        [10.5, "noon"],
      ],
    ];
    const jobs = [];
    for (const [cells, others] of wrong) {
      const { model } = await column("", cells, []);
      for (const x of others) {
        expect(() => model.predict({ x })).toThrow();
        jobs.push({ rows: [{ x }], queries: [query(model)] });
      }
    }
    const results = await runSql(dialect, [...jobs, { ...jobs[0], rows: [{ z: 1 }] }]);
    jobs.forEach(({ rows: [{ x }] }, i) => {
      expect(results[i][0].error, x).toMatch(
        new RegExp(`Column "x" is ${x}(\\.0)?, but the model needs a`),
      );
    });
    expect(results.at(-1)[0].error).toMatch(/column.*\bx\b/);
  });
});
