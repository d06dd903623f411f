import { random, randomKey } from "@gbt/core";
import { saveModel } from "@gbt/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scaleFor } from "../src/gradients/gradients.js";
import { lowestDraws } from "../src/sampling/feature-sampler.js";
import { arrays, COLUMNS, matrix, run, spy } from "./data.js";

test("a row is sampled when its draw for that tree is below subsample", async () => {
  const rows = 40_003;
  const kept = [];
  const splitFinder = spy({
    onTree: ({ pairs }) =>
      kept.push(Array.from({ length: rows }, (_, row) => pairs[2 * row + 1]).join("")),
  });
  await run(matrix(arrays(rows)), { splitFinder, rounds: 2, subsample: 0.3, seed: 5 });
  const plain = (round) =>
    Array.from(
      { length: rows },
      (_, row) => +(random(randomKey(5, "rows", round, 0), row) < 0.3),
    ).join("");
  expect(kept).toEqual([plain(1), plain(2)]);
});

test("rows left out of a tree still have their margins updated", async () => {
  const { values, labels } = arrays(500);
  let seen = [];
  const gradients = ({ margins }, { grad, hess }) => {
    seen = [...margins];
    grad.set(margins.map((margin, row) => margin - labels[row]));
    hess.fill(1);
  };
  const model = await run(matrix({ values, labels }), {
    objective: { name: "x", link: "identity", gradients },
    subsample: 0.5,
  });
  expect(seen).toEqual(
    seen.map((_, row) =>
      model.predict(values.subarray(row * COLUMNS, (row + 1) * COLUMNS), { rounds: 4 }),
    ),
  );
});

test("features are sampled by tree, then level, then node, in XGBoost's numbers", async () => {
  const trees = [];
  const splitFinder = spy({
    onTree: (_, features) => trees.push({ features, levels: [] }),
    onNodes: (nodes) => trees.at(-1).levels.push(nodes.map((node) => node.features)),
  });
  const rates = { colsampleBytree: 0.7, colsampleBylevel: 0.6, colsampleBynode: 0.5 };
  await run(matrix(arrays(2000)), { splitFinder, rounds: 300, eta: 0.01, maxDepth: 4, ...rates });

  const uses = Array(COLUMNS).fill(0);
  const levelSizes = new Set();
  for (const { features, levels } of trees) {
    expect(features).toHaveLength(7);
    for (const feature of features) uses[feature]++;
    for (const nodes of levels) {
      expect(
        nodes.every(
          (own) => own.length === 2 && own.every((feature) => features.includes(feature)),
        ),
      ).toBe(true);
      levelSizes.add(new Set(nodes.flat()).size);
    }
  }
  expect([...levelSizes].sort()).toEqual([2, 3, 4]);
  expect(trees.some(({ levels }) => new Set(levels.flat(2)).size > 4)).toBe(true);
  // 210 are expected, with a standard deviation of 8.
  for (const count of uses) expect(Math.abs(count - 210)).toBeLessThan(32);
});

test("the seed matters only when sampling", async () => {
  const data = matrix(arrays(1000));
  const trees = async (options) => JSON.parse(saveModel(await run(data, options))).trees;
  expect(await trees({ seed: 1 })).toEqual(await trees({ seed: 2 }));
  for (const sampling of [{ subsample: 0.5 }, { colsampleBytree: 0.01 }]) {
    expect(await trees({ seed: 1, ...sampling })).not.toEqual(
      await trees({ seed: 2, ...sampling }),
    );
  }
});

test("scales come from the largest derivatives, wherever those are", async () => {
  for (const row of [0, 16_384, 20_000]) {
    const data = arrays(20_001);
    data.labels[row] = -(2 ** 30);
    const scales = [];
    const splitFinder = spy({
      onTree: ({ gradScale, hessScale }) => scales.push(gradScale, hessScale),
    });
    await run(matrix(data), { splitFinder, rounds: 1, baseScore: 0 });
    // 15 bits count the rows, which leaves 47.
    expect(scales).toEqual([2 ** 16, 2 ** 46]);
  }
});

test("a scale uses all the bits that it can, and no sum overflows", () => {
  fc.assert(
    fc.property(
      fc.float({ min: Math.fround(1e-44), noDefaultInfinity: true, noNaN: true }),
      fc.integer({ min: 1, max: 2 ** 32 }),
      (peak, rows) => {
        const largest = peak * scaleFor(peak, rows);
        return (
          largest < 2 ** 51 &&
          largest * rows <= 2 ** 62 &&
          (largest >= 2 ** 50 || largest * rows > 2 ** 60)
        );
      },
    ),
  );
});

test("the lowest draws are those that sorting finds", () =>
  fc.assert(
    fc.property(
      fc.nat(2 ** 32 - 1),
      fc.integer({ min: 1, max: 3000 }),
      fc.nat(),
      (key, length, nth) => {
        const features = Array.from({ length }, (_, index) => 3 * index);
        const count = 1 + (nth % length);
        const sorted = features.toSorted((a, b) => random(key, a) - random(key, b));
        expect(lowestDraws(features, count, key)).toEqual(
          sorted.slice(0, count).sort((a, b) => a - b),
        );
      },
    ),
  ));
