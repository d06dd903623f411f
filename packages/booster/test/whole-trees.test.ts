// hist grows most trees in one call of a kernel. The growing loop states the rules, and every way
// through that kernel must give its trees.
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { absoluteError, logistic, poisson, softmax, squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { WHOLE_TREES } from "@gbt/split-hist/internal";
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { boost } from "../src/index.js";

const usual = { ...WHOLE_TREES };
afterEach(() => Object.assign(WHOLE_TREES, usual));

const oneOf = fc.constantFrom;
const someOf = (choices) => fc.record(choices, { requiredKeys: [] });
const ways = fc.record({
  threads: oneOf(1, 2, 3),
  histogramMemory: oneOf(64, 0.02, 1e-6),
  unseenMissing: oneOf("fixed", "heavier"),
  limits: fc.record({
    pageRows: oneOf(usual.pageRows, 100),
    cachedBytes: oneOf(usual.cachedBytes, 0),
    leastSaving: oneOf(usual.leastSaving, 0),
  }),
});

/** Each is an objective, and how a row's labels are made. */
const TASKS = {
  amount: [squaredError, (signal, u) => [signal + u]],
  ties: [squaredError, (signal) => [Math.floor(2 * signal)]],
  twoTargets: [squaredError, (signal, u) => [signal + u, u - 2 * signal]],
  median: [absoluteError, (signal, u) => [signal + u]],
  count: [poisson(), (signal, u) => [Math.floor(2 * (signal + u))]],
  binary: [logistic, (signal, u) => [Math.floor(2 * signal + u) % 2]],
  classes: [softmax(5), (signal, u) => [Math.floor(5 * signal + u) % 5]],
};
const NUMBERS = {
  continuous: (u) => 8 * u - 3,
  flag: (u) => +(u < 0.4),
  rareFlag: (u) => +(u < 0.03),
  count: (u) => Math.floor(12 * u * u * u),
  mostlyZero: (u) => (u < 0.85 ? 0 : u - 0.9),
  constant: () => 2,
};
const column = fc.record({
  kind: oneOf(...Object.keys(NUMBERS)),
  levels: oneOf(0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 4, 12, 70, 300),
  gaps: oneOf(0, 0, 0, 0.05, 0.6),
});
const cases = fc.record({
  seed: fc.nat(),
  task: oneOf(...Object.keys(TASKS)),
  rows: oneOf(40, 150, 400, 1000, 2400),
  others: fc.array(column, { minLength: 1, maxLength: 32, size: "max" }),
  numeric: fc.boolean(),
  weighted: fc.boolean(),
  constraint: oneOf("none", "none", "monotone", "interaction"),
  growth: oneOf(
    ...[1, 3, 6, 12].map((maxDepth) => ({ maxDepth })),
    { maxLeaves: 11 },
    { growPolicy: "lossguide", maxLeaves: 12, maxDepth: 3 },
    { growPolicy: "lossguide", maxLeaves: 90, maxDepth: 0 },
  ),
  ensemble: oneOf({}, {}, {}, { rateDrop: 0.4 }, { numParallelTree: 3, subsample: 0.7 }),
  binning: someOf({
    maxBin: oneOf(3, 16, 255, 700),
    maxCatToOnehot: oneOf(1, 13),
    maxCatThreshold: oneOf(2, 7, 500),
  }),
  settings: fc.subarray(
    [
      ...Object.entries({
        eta: 1,
        gamma: 0.01,
        minChildWeight: 0,
        lambda: 0,
        alpha: 0.05,
        maxDeltaStep: 0.2,
      }),
      ...Object.entries({ gamma: 1, minChildWeight: 8, lambda: 20, subsample: 0.4 }),
      ...Object.entries({ colsampleBytree: 0.8, colsampleBylevel: 0.6, colsampleBynode: 0.5 }),
    ],
    { maxLength: 6 },
  ),
});

function runOf({ seed, task, rows, others, numeric, weighted, constraint, ...given }) {
  const [objective, labelsOf] = TASKS[task];
  const columns = [{ kind: "continuous", levels: 0, gaps: 0 }, ...others].map((one) =>
    numeric ? { ...one, levels: 0 } : one,
  );
  const indices = [...columns.keys()];
  const key = randomKey(seed, "whole trees");
  let draws = 0;
  const draw = () => random(key, draws++);
  const [values, labels] = [[], []];
  for (let row = 0; row < rows; row++) {
    let signal = 0;
    for (const [index, { kind, levels, gaps }] of columns.entries()) {
      const u = draw();
      const value = draw() < gaps ? NaN : levels ? Math.floor(levels * u * u) : NUMBERS[kind](u);
      values.push(value);
      signal +=
        (Number.isNaN(value) ? 0.1 : levels ? random(key + 1, value) : u * u) / (1 + index / 3);
    }
    labels.push(...labelsOf(signal, draw()));
  }
  const matrix = DMatrix.dense(Float32Array.from(values), {
    rows,
    columns: columns.length,
    categorical: indices.filter((index) => columns[index].levels),
    labels: Float32Array.from(labels),
    weights: weighted
      ? Float32Array.from({ length: rows }, () => 0.25 + 3 * draw() ** 2)
      : undefined,
  });
  const constraints = {
    monotone: {
      monotoneConstraints: columns.map(({ levels }, index) => (levels ? 0 : [1, -1, 0][index % 3])),
    },
    interaction: {
      interactionConstraints: [0, 1].map((part) =>
        indices.filter((index) => index === 0 || index % 2 === part),
      ),
    },
  };
  const options = {
    objective,
    seed,
    rounds: 3,
    ...given.growth,
    ...given.ensemble,
    ...Object.fromEntries(given.settings),
    ...constraints[constraint],
  };
  return { matrix, options, binning: given.binning };
}

/** The kernel's trees and the loop's, and whether the first were really grown whole. */
async function wholeAndByLoop({ matrix, options, binning }, { limits, histogramMemory, ...more }) {
  Object.assign(WHOLE_TREES, limits);
  const finder = hist({ ...binning, histogramMemory });
  const treesWith = async (prepare) =>
    (
      await boost(matrix, {
        ...options,
        ...more,
        onWarning() {},
        splitFinder: { ...finder, prepare },
      })
    ).trees;
  let whole = true;
  const watched = (data, context) => {
    whole = false;
    return finder.prepare(data, context);
  };
  const trees = await treesWith(Object.assign(watched, finder.prepare));
  const expected = await treesWith((data, context) => finder.prepare(data, context));
  return { trees, expected, whole };
}

test("whole trees are the growing loop's, whatever the options and the division of the work", () =>
  fc.assert(
    fc.asyncProperty(cases, ways, async (given, way) => {
      const { trees, expected, whole } = await wholeAndByLoop(runOf(given), way);
      expect(whole).toBe(true);
      expect(trees).toEqual(expected);
    }),
    { numRuns: 150 },
  ));

const methods = someOf({
  extraTrees: fc.boolean(),
  minDataInLeaf: oneOf(2, 25),
  catSmooth: oneOf(1, 7.5),
  catL2: oneOf(10),
  minDataPerGroup: oneOf(15),
  samplingMethod: oneOf("gradient_based"),
  sketchSize: oneOf(1),
  featureWeights: oneOf({ 0: 9 }, { 0: 0 }),
});

test("so they are under the methods that are off by default", () =>
  fc.assert(
    fc.asyncProperty(cases, ways, methods, async (given, way, more) => {
      const run = runOf(given);
      const multiStrategy = more.sketchSize && "multi_output_tree";
      const options = {
        subsample: 0.6,
        colsampleBynode: 0.6,
        ...run.options,
        ...more,
        multiStrategy,
      };
      const { trees, expected, whole } = await wholeAndByLoop({ ...run, options }, way);
      expect(whole).toBe(true);
      expect(trees).toEqual(expected);
    }),
    { numRuns: 100 },
  ));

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
      };
      const { trees, expected, whole } = await wholeAndByLoop(
        { matrix: DMatrix.dense(values, shape), options },
        way,
      );
      expect(whole).toBe(true);
      expect(trees[0].left.length).toBeGreaterThan(5);
      expect(trees).toEqual(expected);
    }),
    { numRuns: 12 },
  );
});
