// However a row arrives, it must be encoded as model's plain encoder of one row does it.

import { OWN_RULES } from "@gbt/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DMatrix, dataOf, readValidationData, rowSource } from "../src/index.js";
import {
  encoded,
  encodedRow,
  inBatches,
  matrixFor,
  quiet,
  range,
  storage,
  trainingData,
} from "./matrices.js";

/** Kinds of cell that take different ways through the encoders. */
const CELLS = [
  (n) => n / 8,
  (n) => String(n - 20),
  (n) => BigInt(n),
  (n) => n % 2 === 0,
  (n) => (n % 5 ? n : "?"),
  (n) => (n % 4 ? n : -999),
  (n) => `$${n + 1},000.50`,
  (n) => `${n}%`,
  (n) => 1.7e9 + n,
  (n) => new Date(1.7e12 + 5000 * n),
  (n) => `2024-04-${10 + (n % 20)}`,
  (n) => `${n % 24}:30`,
  (n) => `0${n % 7}`,
  (n) => ["Oslo", "OSLO", "Bergen", " Bodø", "Tromsø"][n % (n < 30 ? 4 : 5)],
];

test("tables, matrices and streams agree with it, in training and afterwards", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.nat(CELLS.length - 1), { minLength: 1, maxLength: 4 }),
      fc.array(fc.option(fc.nat(60), { freq: 8 }), { minLength: 1, maxLength: 12 }),
      fc.integer({ min: 1, max: 20 }),
      async (kinds, numbers, size) => {
        const rowFor = (n) => ({
          ...Object.fromEntries(
            kinds.map((kind, at) => [`x${at}`, n === null ? null : CELLS[kind](n)]),
          ),
          y: n ?? 0,
        });
        const [known, fresh] = [
          [...range(30, Number), ...range(30, Number), null].map(rowFor),
          numbers.map(rowFor),
        ];
        const options = { target: "y", missing: -999 };
        const matrix = matrixFor(known, options);
        const { schema } = matrix;
        const plain = (rows) => rows.flatMap((row) => encodedRow(schema, row));
        const valuesOf = (own) =>
          [...rowSource(dataOf(own)).batches(own.rows)].flatMap((batch) => [...batch]);

        expect([...matrix.values]).toEqual(plain(known));
        expect(encoded(schema, matrix)).toEqual(plain(known));
        expect(valuesOf(await trainingData(inBatches(known, 3 * size), options))).toEqual(
          plain(known),
        );
        expect(encoded(schema, fresh)).toEqual(plain(fresh));
        const { valid } = await readValidationData(
          inBatches(fresh, size),
          { schema, rules: OWN_RULES },
          { storage, ...quiet },
        );
        expect(valuesOf(valid)).toEqual(plain(fresh));
      },
    ),
    { seed: 1, numRuns: 40 },
  ));

test("sparse objects, arrays of values and compressed rows agree with it", () => {
  const schema = {
    features: range(4, (at) => ({ name: `f${at + 1}` })),
    named: false,
    indexBase: 1,
  };
  const cells = fc.array(fc.option(fc.integer({ min: -9, max: 9 }), { freq: 2 }), {
    minLength: 4,
    maxLength: 4,
  });
  fc.assert(
    fc.property(fc.array(cells, { minLength: 1 }), (rows) => {
      const entries = rows.map((row) => [...row.entries()].filter(([, value]) => value !== null));
      const objects = entries.map((own) =>
        Object.fromEntries(own.map(([at, value]) => [at + 1, value])),
      );
      const csr = {
        offsets: range(rows.length + 1, (row) => entries.slice(0, row).flat().length),
        indices: entries.flat().map(([at]) => at),
        values: entries.flat().map(([, value]) => value),
      };
      const plain = objects.flatMap((row) => encodedRow(schema, row));
      const full = rows.map((row) => row.map((value) => value ?? 0));
      expect(plain).toEqual(full.flat());
      for (const data of [objects, full, DMatrix.csr(csr, { columns: 4 })])
        expect(encoded(schema, data)).toEqual(plain);
    }),
    { seed: 1, numRuns: 40 },
  );
});

const schemaFor = (z, options) => matrixFor({ z, y: z.map(() => 0) }, options).schema;

/** The values of these cells, which must agree in every form. */
function valuesOf(schema, z) {
  const single = z.flatMap((cell) => encodedRow(schema, { z: cell }));
  for (const data of [{ z }, z.map((cell) => ({ z: cell })), DMatrix.fromTable({ z })])
    expect(encoded(schema, data)).toEqual(single);
  return single;
}

test("by name a number is the category itself, however training spelled it", () => {
  for (const z of [
    [1, 2, 3],
    ["1.0", "2.0", "3.0"],
  ]) {
    const schema = schemaFor(z, { categorical: "z" });
    expect(valuesOf(schema, [2, 1])).toEqual([1, 0]);
    // By position it is the code.
    expect([
      ...encoded(schema, DMatrix.dense([2, 1], { rows: 2, columns: 1 })),
      ...encodedRow(schema, [2]),
    ]).toEqual([2, 1, 2]);
  }
  const schema = schemaFor(["True", "False", "07", "7.0"]);
  const { categories } = schema.features[0];
  expect([true, false].map((z) => categories[encodedRow(schema, { z })[0]])).toEqual([
    "True",
    "False",
  ]);
  expect(() => encodedRow(schema, { z: 7 }, { strict: true })).toThrow("not seen in training");
});

test("a declared number is missing in every form of a feature, but never in a label", () => {
  const { schema, labels } = matrixFor(
    { z: [1, 2, -999.9], y: [0, 10, 20] },
    { missing: [-999.9, 0] },
  );
  expect([...labels]).toEqual([0, 10, 20]);
  expect(valuesOf(schema, [-999.9, Math.fround(-999.9), null, "", -5])).toEqual([
    NaN,
    NaN,
    NaN,
    NaN,
    -5,
  ]);
  const dense = DMatrix.dense([-999.9], { rows: 1, columns: 1 });
  expect([...encodedRow(schema, [-999.9]), ...encoded(schema, dense)]).toEqual([NaN, NaN]);
});

test("a schema without names matches f0, f1, … by name, and warns when it must go by position", () => {
  const { schema } = DMatrix.dense([[0, 5]]);
  const warnings = [];
  const options = { onWarning: (text) => warnings.push(text) };
  for (const form of [(rows) => rows, DMatrix.fromTable])
    for (const row of [
      { f1: 0, f0: 1 },
      { b: 1, a: 0 },
    ])
      expect(encoded(schema, form([row]), options)).toEqual([1, 0]);
  expect(warnings).toEqual(Array(2).fill(expect.stringContaining('in the order given: "b", "a"')));
});

test("a name with underscores finds a column with spaces", () => {
  expect(encoded(matrixFor({ a_b: [1], y: [0] }).schema, { "a b": [4] })).toEqual([4]);
});
