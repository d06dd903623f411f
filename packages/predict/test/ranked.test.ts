// The SIMD path, against model.predict, which walks one row in plain script.
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { Model } from "@gbt/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { predictMatrix } from "../src/index.js";
import { rankedForest } from "../src/ranked/ranked-forest.js";

const COLUMNS = 4;

function randomCase({ seed, levels, depth, outputs, precision, absent, ...more }, rows) {
  const { categories = 0, unseenCategory = "missing", zeros = false, vectors = false } = more;
  const { unlisted = 0 } = more;
  let index = 0;
  const key = randomKey(seed, "ranked");
  const draw = () => random(key, index++);
  const level = () => (Math.floor(draw() * levels) - (levels >> 1)) / 7;
  const code = () => Math.floor(categories * draw() ** 3);
  const isCategorical = (features) => (node) => categories > 0 && features[node] >= 2;
  const stored = precision === "float32" ? Math.fround : Number;
  const trees = Array.from({ length: 30 }, (_, i) => {
    const [left, depths] = [[], [0]];
    for (const own of depths) {
      const splits =
        i % 10 > 0 && own < depth && depths.length < 400 && draw() < (own < 5 ? 0.9 : 0.55);
      left.push(splits ? depths.push(own + 1, own + 1) - 2 : -1);
    }
    const feature = left.map((child) =>
      child < 0 ? -1 : Math.floor((categories ? COLUMNS : COLUMNS - 1) * draw()),
    );
    const nodesWhere = (test) =>
      [...left.keys()].filter((node) => feature[node] >= 0 && test(node));
    const output = vectors && i % 2 ? "all" : i % outputs;
    return {
      categories: categories
        ? nodesWhere(isCategorical(feature)).map((node) => ({
            node,
            side: draw() < 0.5 ? "left" : "right",
            codes: [...new Set(Array.from({ length: 1 + 20 * draw() }, code))].sort(
              (a, b) => a - b,
            ),
          }))
        : undefined,
      zeroIsMissing: zeros
        ? nodesWhere((node) => !isCategorical(feature)(node) && draw() < 0.5)
        : undefined,
      round: i + 1,
      output,
      weight: i % 4 ? undefined : stored(0.3),
      left,
      gain: left,
      cover: left,
      right: left.map((child) => (child < 0 ? -1 : child + 1)),
      feature,
      threshold: left.map(() =>
        draw() < 0.03 ? Infinity * Math.sign(draw() - 0.5) : stored(level()),
      ),
      missingLeft: left.map(() => +(draw() < 0.5)),
      value: Array.from({ length: left.length * (output === "all" ? outputs : 1) }, () =>
        stored(draw() - 0.5),
      ),
    };
  });
  const model = new Model({
    schema: {
      features: [..."abcd"].map((name, i) => ({
        name,
        levels: i >= 2 && categories ? categories + unlisted : undefined,
      })),
      named: true,
    },
    link: "identity",
    defaultOutput: "value",
    baseMargin: Array(outputs).fill(0.25),
    trees,
    rules: { precision, sums: precision, unseenCategory, absent: absent ?? "missing" },
  });
  const ODD = [NaN, NaN, -0, 1e-36, -0.5, -1, 1.5, categories, categories + 0.5, 70_000, 1e9];
  const cells = Array.from({ length: rows * COLUMNS }, (_, at) =>
    draw() < 0.25
      ? ODD[Math.floor(ODD.length * draw())]
      : categories && at % COLUMNS >= 2
        ? code()
        : level(),
  );
  return { model, cells };
}

function matrixOf(cells, absent) {
  const rows = cells.length / COLUMNS;
  if (!absent) return DMatrix.dense(cells, { rows, columns: COLUMNS });
  const [offsets, indices, values] = [[0], [], []];
  cells.forEach((cell, at) => {
    if (absent === "zero" ? cell !== 0 : !Number.isNaN(cell))
      indices[values.push(cell) - 1] = at % COLUMNS;
    if (at % COLUMNS === COLUMNS - 1) offsets.push(values.length);
  });
  return DMatrix.csr({ offsets, indices, values }, { columns: COLUMNS });
}

const eachRow = (model, cells, options?) =>
  Float32Array.from(
    Array.from({ length: cells.length / COLUMNS }, (_, row) =>
      model.predict(cells.slice(row * COLUMNS, (row + 1) * COLUMNS), options),
    ).flat(),
  );

const shape = fc.record({
  seed: fc.nat(),
  levels: fc.constantFrom(1, 14, 15, 16, 30, 252, 253, 254, 700),
  depth: fc.constantFrom(2, 5, 6, 9, 40),
  outputs: fc.constantFrom(1, 3),
  precision: fc.constantFrom("float32", "float64"),
  absent: fc.constantFrom(undefined, "missing", "zero"),
});

test("gives exactly what model.predict gives, at any depth and with any number of thresholds", () =>
  fc.assert(
    fc.asyncProperty(
      shape,
      fc.constantFrom(256, 257, 601),
      fc.constantFrom("all", 25),
      async (drawn, rows, rounds) => {
        const { model, cells } = randomCase(drawn, rows);
        expect(rankedForest(model, 30)).toBeDefined();
        const actual = await predictMatrix(model, matrixOf(cells, drawn.absent), {
          rounds,
          threads: 1,
        });
        expect(actual).toEqual(eachRow(model, cells.map(Math.fround), { rounds }));
      },
    ),
    { numRuns: 80 },
  ));

test("and with categories, vector leaves and LightGBM's rules, ranked or not", () => {
  const extras = fc.record({
    categories: fc.constantFrom(0, 1, 3, 14, 15, 300, 65_534, 65_535),
    unseenCategory: fc.constantFrom("missing", "unlisted", "truncated"),
    unlisted: fc.constantFrom(0, 2, 1 << 24),
    zeros: fc.boolean(),
    vectors: fc.boolean(),
  });
  return fc.assert(
    fc.asyncProperty(
      shape,
      extras,
      fc.constantFrom(40, 255, 256, 601),
      async (drawn, more, rows) => {
        const { model, cells } = randomCase({ ...drawn, ...more }, rows);
        if (more.categories < 65_535) expect(rankedForest(model, 30)).toBeDefined();
        const options = { threads: 1, onWarning() {} };
        const actual = await predictMatrix(model, matrixOf(cells, drawn.absent), options);
        expect(actual).toEqual(eachRow(model, cells.map(Math.fround)));
      },
    ),
    { numRuns: 120 },
  );
});

test("large tables of categories are made only for a batch that repays them", async () => {
  const drawn = { seed: 1, levels: 30, depth: 6, outputs: 1, precision: "float32" };
  const { model, cells } = randomCase({ ...drawn, categories: 65_534 }, 10_000);
  expect(rankedForest(model, 30, 256)).toBeUndefined();
  expect(rankedForest(model, 30, 10_000)).toBeDefined();
  const actual = await predictMatrix(model, matrixOf(cells), { onWarning() {} });
  expect(actual).toEqual(eachRow(model, cells.map(Math.fround)));
});

test.each([undefined, "zero"])(
  "and over several batches, on threads, with absent %s",
  async (absent) => {
    const { model, cells } = randomCase(
      { seed: 1, levels: 300, depth: 8, outputs: 1, precision: "float32", absent },
      90_000,
    );
    const [actual, expected] = [
      await predictMatrix(model, matrixOf(cells, absent), { threads: 3 }),
      eachRow(model, cells),
    ];
    expect(actual.findIndex((value, row) => value !== expected[row])).toBe(-1);
  },
);

test("a float64 model compares all the digits of a table", () =>
  fc.assert(
    fc.asyncProperty(shape, fc.constantFrom(20, 300), async (drawn, rows) => {
      const { model, cells } = randomCase({ ...drawn, precision: "float64" }, rows);
      const nudged = cells.map((cell, at) => cell * (1 + ((at % 3) - 1) * 1e-12));
      const table = Object.fromEntries(
        [..."abcd"].map((name, column) => [
          name,
          nudged.filter((_, at) => at % COLUMNS === column),
        ]),
      );
      expect(await predictMatrix(model, table)).toEqual(eachRow(model, nudged));
    }),
    { numRuns: 30 },
  ));
