// hist grows most trees in one call of a kernel. The booster's growing loop states the rules, and
// every way through that kernel must give its trees.

import { boost } from "@gbt/booster";
import { boosterParameters } from "@gbt/booster/internal";
import { random, randomKey } from "@gbt/core";
import { hist } from "@gbt/split-hist";
import { histParameters, WHOLE_TREES } from "@gbt/split-hist/internal";
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import * as kit from "../src/index.js";
import { OBJECTIVES } from "../src/objectives.js";
import { cook, pick } from "../src/recipe.js";
import { CASES, caseOf } from "./frozen/cases.mjs";

const usual = { ...WHOLE_TREES };
afterEach(() => Object.assign(WHOLE_TREES, usual));

const ways = fc.record({
  threads: fc.constantFrom(1, 2, 3),
  histogramMemory: fc.constantFrom(64, 0.02, 1e-6),
  unseenMissing: fc.constantFrom("fixed", "heavier"),
  limits: fc.record({
    pageRows: fc.constantFrom(usual.pageRows, 100),
    cachedBytes: fc.constantFrom(usual.cachedBytes, 0),
    leastSaving: fc.constantFrom(usual.leastSaving, 0),
  }),
});

/** The trees from both, and whether the first were really grown whole. */
async function bothWays(matrix, given, { limits, histogramMemory, ...more }) {
  Object.assign(WHOLE_TREES, limits);
  const finder = hist({ ...pick(given, Object.keys(histParameters)), histogramMemory });
  const objective =
    typeof given.objective === "string"
      ? cook(OBJECTIVES[given.objective], given)
      : given.objective;
  const options = {
    ...pick(given, Object.keys(boosterParameters)),
    ...more,
    objective,
    onWarning() {},
  };
  const treesWith = async (prepare) =>
    (await boost(matrix, { ...options, splitFinder: { ...finder, prepare } })).trees;
  let whole = true;
  const watched = (data, context) => {
    whole = false;
    return finder.prepare(data, context);
  };
  const trees = await treesWith(Object.assign(watched, finder.prepare));
  const expected = await treesWith((data, context) => finder.prepare(data, context));
  return { trees, expected, whole };
}

test("whole trees are the growing loop's, whatever the options and the division of the work", async () => {
  let grownWhole = 0;
  const cases = fc.integer({ min: CASES, max: 1e9 }).filter((number) => number % 50 !== 49);
  await fc.assert(
    fc.asyncProperty(cases, ways, async (number, way) => {
      const { matrix, options } = caseOf(number);
      const { trees, expected, whole } = await bothWays(matrix(kit), options, way);
      grownWhole += whole;
      expect(trees).toEqual(expected);
    }),
    { numRuns: 150 },
  );
  expect(grownWhole).toBeGreaterThan(60);
});

const methods = fc.record(
  {
    extraTrees: fc.boolean(),
    minDataInLeaf: fc.constantFrom(2, 25),
    catSmooth: fc.constantFrom(1, 7.5),
    catL2: fc.constant(10),
    minDataPerGroup: fc.constant(15),
    samplingMethod: fc.constant("gradient_based"),
    sketchSize: fc.constant(1),
    featureWeights: fc.constantFrom({ 0: 9 }, { 0: 0 }),
  },
  { requiredKeys: [] },
);

test("so they are under the methods that are off by default", async () => {
  let grownWhole = 0;
  const cases = fc.integer({ min: CASES, max: 1e9 }).filter((number) => number % 50 !== 49);
  await fc.assert(
    fc.asyncProperty(cases, ways, methods, async (number, way, more) => {
      const { matrix, options } = caseOf(number);
      const data = matrix(kit);
      fc.pre(options.boosting !== "gradient" && data.columns > 1);
      const multiStrategy = more.sketchSize && "multi_output_tree";
      const all = { subsample: 0.6, colsampleBynode: 0.6, ...options, ...more, multiStrategy };
      const { trees, expected, whole } = await bothWays(data, all, way);
      grownWhole += whole;
      expect(trees).toEqual(expected);
    }),
    { numRuns: 100 },
  );
  expect(grownWhole).toBeGreaterThan(40);
});

const HESSIANS = {
  "that are zero": (u) => (u < 0.3 ? 0 : 1),
  "that cancel": (u) => (u < 0.3 ? -1 : 1),
  "below one unit of the sums": (u) => (u < 0.9 ? 1e-30 : 1),
};

test.each(Object.keys(HESSIANS))("so they are with hessians %s", (kind) => {
  const objective = {
    name: "uneven",
    link: "identity",
    gradients({ labels, offset, key }, { grad, hess }) {
      for (let row = 0; row < labels.length; row++) {
        grad[row] = Math.round(labels[row]);
        hess[row] = HESSIANS[kind](random(key, offset + row));
      }
    },
  };
  return fc.assert(
    fc.asyncProperty(fc.nat(), ways, async (seed, way) => {
      const draw = (purpose) => (_, index) => random(randomKey(seed, purpose), index);
      const sizes = [2, 3, 40, 300, 7];
      const rows = 600;
      const values = Float32Array.from({ length: rows * sizes.length }, draw("values")).map(
        (u, cell) => (cell % 11 === 0 ? NaN : Math.floor(u * u * sizes[cell % sizes.length])),
      );
      const labels = Float32Array.from({ length: rows }, draw("labels")).map((u) => 3 * u - 1.5);
      const shape = { rows, columns: sizes.length, labels, categorical: [1, 3, 4] };
      const options = {
        objective,
        seed,
        rounds: 2,
        minChildWeight: 0,
        baseScore: 0,
        onWarning() {},
      };
      const { trees, expected, whole } = await bothWays(
        kit.DMatrix.dense(values, shape),
        options,
        way,
      );
      expect(whole).toBe(true);
      expect(trees[0].left.length).toBeGreaterThan(5);
      expect(trees).toEqual(expected);
    }),
    { numRuns: 12 },
  );
});
