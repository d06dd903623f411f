import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { chooseCuts } from "../src/cuts/cuts.js";
import { hist } from "../src/index.js";
import { ROW_COPY } from "../src/nodes/histogram-builder.js";
import { goesLeft, plainSearch } from "./plain.js";
import { randomStream, withRows } from "./setup.js";

const OUTPUTS = 2;

function randomColumns(draw, rows, kinds) {
  return kinds.map(({ values, categorical, missing }) =>
    Float32Array.from({ length: rows }, () => {
      const level = Math.floor(values * draw());
      return draw() < missing ? NaN : categorical ? level : level / 3 - 5;
    }),
  );
}

/** Grows two trees through the contract, and checks every answer against the plain twin. */
function checkAgainstPlain({
  seed,
  rows,
  kinds,
  settings,
  regularisation,
  threads,
  depth,
  bits,
  oneAtATime,
}) {
  const draw = randomStream(seed);
  const columns = randomColumns(draw, rows, kinds);
  const levels = kinds.map(({ values, categorical }) => (categorical ? values : undefined));
  const some = (features) => features.filter((_, i) => i === 0 || draw() < 0.8);

  return withRows(
    { columns, levels, threads, regularisation, minGain: 1e-6 },
    async (data, context) => {
      const binnings = await chooseCuts(data, settings.maxBin, context);
      const search = await hist(settings).prepare(data, context);
      const pairs = context.executor.arena.allocate(Float32Array, 2 * rows);
      const margins = context.executor.arena.allocate(Float32Array, OUTPUTS * rows);
      const expected = new Float32Array(margins.length);

      for (let output = 0; output < OUTPUTS; output++) {
        for (let row = 0; row < rows; row++) {
          // Few different gradients make many ties. Some rows are not sampled, and some barely curve.
          const grad = Math.round(4 * draw() - 2) / 2 + (columns[0][row] > 0 ? 0.25 : 0);
          const hess = [1, 1, 1, draw(), draw(), 1e-20, -0.125][
            Math.floor((output ? 7 : 3) * draw())
          ];
          pairs.set(draw() < 0.1 ? [0, 0] : [grad, hess], 2 * row);
        }
        const gradients = { pairs, gradScale: 2 ** bits, hessScale: 2 ** (bits + 1) };
        const plain = plainSearch({ columns, binnings, gradients, settings, ...context });
        const features = output === 0 ? [...columns.keys()] : some([...columns.keys()]);
        const leaves = new Map([[0, { rows: [...Array(rows).keys()], depth: 0 }]]);
        expect(await search.startTree(gradients, features)).toEqual(
          plain.total(leaves.get(0).rows),
        );

        const waiting = [];
        for (let fresh = [0], nodes = 1; fresh.length > 0; ) {
          const queries = fresh
            .filter((node) => leaves.get(node).depth < depth)
            .map((node) => ({
              node,
              features: output ? some(features) : features,
              bounds: [-Infinity, Infinity],
              last: leaves.get(node).depth === depth - 1,
            }));
          const splits = queries.length > 0 ? await search.findSplits(queries) : [];
          expect(splits).toEqual(
            queries.map((query) => plain.bestSplit(leaves.get(query.node).rows, query.features)),
          );
          waiting.push(...splits.flatMap((split, i) => (split ? [[queries[i].node, split]] : [])));

          const expansions = waiting.splice(oneAtATime ? -1 : 0).map(([node, split]) => {
            const parent = leaves.get(node);
            leaves.delete(node);
            for (const left of [true, false]) {
              const own = parent.rows.filter(
                (row) => goesLeft(split, columns[split.feature][row]) === left,
              );
              leaves.set(nodes++, { rows: own, depth: parent.depth + 1 });
            }
            return { node, left: nodes - 2, right: nodes - 1 };
          });
          await search.applySplits(expansions);
          fresh = expansions.flatMap(({ left, right }) => [left, right]);
        }
        await search.finishTree(
          [...leaves.keys()].map((node) => ({ node, value: node + 0.5 })),
          margins,
          output,
          OUTPUTS,
        );
        for (const [node, leaf] of leaves)
          for (const row of leaf.rows) expected[row * OUTPUTS + output] = node + 0.5;
      }
      expect(margins.findIndex((margin, i) => margin !== expected[i])).toBe(-1);
    },
  );
}

const kind = fc.record({
  values: fc.constantFrom(1, 2, 3, 5, 17, 40, 256, 300),
  categorical: fc.boolean(),
  missing: fc.constantFrom(0, 0, 0.2, 1),
});

test("small tables: every split, sum and leaf equals the plain twin's", () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        seed: fc.nat(),
        rows: fc.constantFrom(1, 2, 9, 70, 500),
        kinds: fc.array(kind, { minLength: 1, maxLength: 9 }),
        settings: fc.record({
          maxBin: fc.constantFrom(2, 16, 17, 256, 1000),
          maxCatToOnehot: fc.constantFrom(1, 4, 20),
          maxCatThreshold: fc.constantFrom(1, 3, 64),
          histogramMemory: fc.constantFrom(1e-6, 64),
        }),
        regularisation: fc.record({
          lambda: fc.constantFrom(0, 1),
          alpha: fc.constantFrom(0, 0.75),
          maxDeltaStep: fc.constantFrom(0, 0.25),
          minChildWeight: fc.constantFrom(0, 1, 5),
        }),
        threads: fc.constantFrom(1, 3),
        depth: fc.integer({ min: 1, max: 5 }),
        bits: fc.constantFrom(12, 33, 48),
        oneAtATime: fc.boolean(),
      }),
      checkAgainstPlain,
    ),
    { numRuns: 150 },
  ));

const numeric = (values, missing = 0) => ({ values, missing });
const mixed = [
  numeric(40),
  numeric(9, 0.1),
  { values: 30, categorical: true, missing: 0.1 },
  numeric(2),
  numeric(300, 0.1),
];
const many = [...Array(137).fill(numeric(6)), ...mixed];
const thousands = [numeric(3), { values: 5000, categorical: true, missing: 0.1 }];
describe.each([
  ["the pages", { density: 0 }, 80_000],
  ["the row copy", { density: 2, minGroups: 1, minCells: 0 }, 20_000],
])("reading %s", (_, thresholds, tall) => {
  test.each([
    ["many pages and tiles", tall, mixed, 1, 64],
    ["rows divided among threads", tall, mixed, 2, 64],
    ["no room for copies of the histograms", 20_000, mixed, 3, 1e-6],
    ["features divided among threads", 2500, many, 2, 64],
    ["thousands of categories", 5000, thousands, 2, 64],
  ])("%s", (_, rows, kinds, threads, histogramMemory) => {
    const usual = { ...ROW_COPY };
    Object.assign(ROW_COPY, thresholds);
    onTestFinished(() => Object.assign(ROW_COPY, usual));
    return checkAgainstPlain({
      seed: 1,
      rows,
      kinds,
      threads,
      depth: 4,
      bits: 43,
      oneAtATime: false,
      settings: { maxBin: 512, maxCatToOnehot: 4, maxCatThreshold: 20, histogramMemory },
      regularisation: { lambda: 1, alpha: 0, maxDeltaStep: 0, minChildWeight: 1 },
    });
  });
});

test("refuses bad options", () => {
  expect(() => hist({ max_bins: 9 })).toThrow('Did you mean "max_bin"?');
  expect(() => hist({ maxBin: 70_000 })).toThrow("maxBin must be an integer from 2 to 65535");
});
