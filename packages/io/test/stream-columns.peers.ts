// A stream's columns must mean what the same rows' do in memory, however they are cut into batches.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readBatches, readTable, streamFiles } from "../src/index.js";
import { quiet } from "./matrices.js";
import { csvOf, expectSameFiles, outcome, scratchFolder } from "./streams.js";

const { saved } = scratchFolder();

const inputs = fileURLToPath(new URL("fixtures/inputs/", import.meta.url));
test.each(readdirSync(inputs).filter((name) => name !== "expected.tsv"))("%s", async (name) => {
  const path = join(inputs, name);
  const expected = await expectSameFiles(path, path, { target: "y" });
  const batches = () => readBatches(path, { ...quiet, maxRows: 7 });
  expect(await outcome(() => batches, { target: "y" })).toEqual(expected);
});

/** Kinds of cell, each of which can make a column mean something else. */
const CELLS = [
  (n) => n,
  (n) => n / 8,
  (n) => n % 2,
  (n) => `0${n}`,
  (n) => `${1 + n},${100 + n}`,
  (n) => `${1 + n}.${100 + n}`,
  (n) => `${n},5`,
  (n) => `$${n}`,
  (n) => `${n}%`,
  (n) => `${1 + (n % 12)}/${1 + (n % 11)}/${1900 + n}`,
  (n) => `${13 + (n % 12)}/1/${1900 + n}`,
  (n) => new Date(n * 864e5).toISOString().slice(0, 10),
  (n) => ["true", "false", "TRUE"][n % 3],
  (n) => n % 2 === 0,
  (n) => `word${n % 5}`,
  (n) => `id${n}`,
  () => "NA",
  () => null,
  () => "1e99",
  () => "?",
  (n) => String(n).padStart(3, "0"),
  (n) => `12345678901234567${n % 4}`,
  (n) => 1.7e9 + n,
  (n) => `${2000 + (n >> 2)}Q${1 + (n % 4)}`,
];
const kinds = fc.constantFrom(...CELLS.keys());
/** One kind, with a run of another somewhere. */
const columns = fc.record({
  usual: kinds,
  other: kinds,
  from: fc.nat(400),
  length: fc.constantFrom(0, 1, 30, 400),
});

test("columns of any mix mean the same, or are refused in the same words", () =>
  fc.assert(
    fc.asyncProperty(
      columns,
      columns,
      fc.boolean(),
      fc.integer({ min: 20, max: 300 }),
      fc.boolean(),
      async (odd, label, oddLabel, size, typed) => {
        const cell = ({ usual, other, from, length }, row) =>
          CELLS[row >= from && row < from + length ? other : usual](row);
        const rows = Array.from({ length: 400 }, (_, row) => ({
          x: Math.sin(row),
          odd: cell(odd, row),
          w: row % 17 === 3 ? 0 : 1,
          y: oddLabel ? cell(label, row % 40) : Math.cos(row) + row / 100,
        }));
        const options = {
          target: "y",
          weight: "w",
          dropInvalidRows: size % 2 === 0,
        };
        if (typed) {
          const batches = () =>
            Array.from({ length: Math.ceil(400 / size) }, (_, k) =>
              rows.slice(k * size, (k + 1) * size),
            );
          expect(await outcome(() => batches, options)).toEqual(await outcome(() => rows, options));
          return;
        }
        const path = saved("mix.csv", csvOf(rows));
        const expected = await outcome(() => readTable(path, quiet), options);
        expect(
          await outcome(() => () => readBatches(path, { ...quiet, maxRows: size }), options),
        ).toEqual(expected);
        expect(await outcome(() => streamFiles(path, quiet), options, 3)).toEqual(expected);
      },
    ),
    { seed: 1, numRuns: 120 },
  ));
