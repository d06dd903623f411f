// One tree for all outputs. xgboost.test.ts holds its splits to XGBoost's.
import { random, randomKey } from "@gbt/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  DMatrix,
  fit as fitModel,
  loadModel,
  predictMatrix,
  report,
  saveModel,
  shapValues,
  toXGBoost,
  train,
} from "../src/index.js";
import { rowsOf, table } from "./tables.js";

const ROWS = 600;
const { features, amount, weights } = table(ROWS);
const labels = [amount, features.x.map((x) => -5 * x), features.noise.map((n) => n % 3)];
const TARGETS = ["a", "b", "c"];
const data = { ...features, a: labels[0], b: labels[1], c: labels[2] };
const classes = { ...features, y: amount.map((y) => `class ${Math.floor(1.5 * y) % 7}`) };
const VECTORS = { multiStrategy: "multi_output_tree", rounds: 4, maxDepth: 4, onWarning() {} };
const sum = (values) => values.reduce((total, value) => total + value, 0);

test.each([
  {},
  { sketchSize: 2 },
  { sketchSize: 1 },
  { sketchSize: 1, treeMethod: "approx" },
  { sketchSize: 1, treeMethod: "exact", gamma: 30 },
])(
  "under %j a leaf has each output's Newton step for its rows, round after round",
  async (more) => {
    const options = { ...VECTORS, target: TARGETS, weight: "w", eta: 0.5, lambda: 2, ...more };
    const model = await train({ ...data, w: weights }, options);
    const leaves = await predictMatrix(model, features, { output: "leaf", onWarning() {} });
    expect(model.trees.map(({ output }) => output)).toEqual(Array(4).fill("all"));
    for (const [index, tree] of model.trees.entries()) {
      const before = await predictMatrix(model, features, { rounds: index, onWarning() {} });
      expect(tree.left.length).toBeGreaterThan(2);
      for (const node of tree.left.keys()) {
        if (tree.left[node] >= 0) continue;
        const rows = [...weights.keys()].filter((row) => leaves[4 * row + index] === node);
        const weight = sum(rows.map((row) => weights[row]));
        expect(tree.cover[node]).toBeCloseTo(3 * weight, 3);
        for (const [k, own] of labels.entries()) {
          const residual = sum(rows.map((row) => weights[row] * (own[row] - before[3 * row + k])));
          expect(tree.value[3 * node + k]).toBeCloseTo((0.5 * residual) / (weight + 2), 4);
        }
      }
    }
  },
);

test("a sketch's splits are those of one output: the mixture that its draws give", async () => {
  const common = { ...VECTORS, rounds: 1, baseScore: 0, seed: 3 };
  const { trees } = await train(data, { ...common, target: TARGETS, sketchSize: 1 });
  const key = randomKey(3, "sketch", 1, 0);
  const y = amount.map((_, row) =>
    sum(labels.map((own, k) => Math.sqrt(3) * (2 * random(key, k) - 1) * own[row])),
  );
  const [plain] = (await train({ ...features, y }, { ...common, target: "y" })).trees;
  expect([trees[0].feature, trees[0].threshold]).toEqual([plain.feature, plain.threshold]);
  expect(trees[0].gain[0] / plain.gain[0]).toBeCloseTo(1, 4);
});

test("a sketch of as many mixtures as outputs is no sketch, and one output needs no vectors", async () => {
  const treesOf = async (options) => (await train(data, { ...VECTORS, ...options })).trees;
  expect(await treesOf({ target: TARGETS, sketchSize: 3 })).toEqual(
    await treesOf({ target: TARGETS }),
  );
  expect(await treesOf({ target: "a" })).toEqual(
    await treesOf({ target: "a", multiStrategy: "one_output_per_tree" }),
  );
});

test("the bytes depend on neither threads nor memory, nor on whether the rows are sparse", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom(undefined, 1, 2),
      fc.record(
        {
          subsample: fc.constant(0.6),
          extraTrees: fc.constant(true),
          minDataInLeaf: fc.constant(7),
          numParallelTree: fc.constant(2),
          maxLeaves: fc.constant(9),
        },
        { requiredKeys: [] },
      ),
      async (seed, sketchSize, more) => {
        const [rows, columns] = [1500, 40];
        const draw = (purpose) => (_, at) => random(randomKey(seed, purpose), at);
        const values = Float32Array.from({ length: rows * columns }, draw("values")).map((u) =>
          u < 0.05 ? u - 0.02 : 0,
        );
        const labels = Float32Array.from({ length: rows }, draw("labels")).map((u) =>
          Math.floor(5 * u),
        );
        const stored = [...values.keys()].filter((cell) => values[cell] !== 0);
        const offsets = Array.from({ length: rows + 1 }, () => 0);
        for (const cell of stored) offsets[Math.floor(cell / columns) + 1]++;
        for (let row = 0; row < rows; row++) offsets[row + 1] += offsets[row];
        const indices = stored.map((cell) => cell % columns);
        const sparse = { offsets, indices, values: stored.map((cell) => values[cell]) };
        const options = {
          ...VECTORS,
          objective: "multi:softprob",
          rounds: 2,
          maxBin: 20,
          seed,
          sketchSize,
          ...more,
        };
        const dense = DMatrix.dense(values, { rows, columns, labels });
        const { trees } = await train(dense, { ...options, threads: 1 });
        const cramped = { ...options, threads: 3, histogramMemory: 1e-6 };
        expect((await train(dense, cramped)).trees).toEqual(trees);
        expect(
          (await train(DMatrix.csr(sparse, { columns, labels, absent: "zero" }), options)).trees,
        ).toEqual(trees);
      },
    ),
    { numRuns: 25 },
  ));

test.each([undefined, 1, 2])(
  "with a sketch of %s, every output keeps a monotone constraint",
  async (sketchSize) => {
    const options = { ...VECTORS, target: TARGETS, rounds: 20, sketchSize };
    const model = await train(data, { ...options, monotoneConstraints: { x: 1 } });
    let rises = 0;
    for (const row of rowsOf(features).slice(0, 40)) {
      const path = Array.from({ length: 30 }, (_, step) => model.predict({ ...row, x: step / 29 }));
      for (const [step, now] of path.slice(1).entries())
        expect(Math.min(...now.map((value, k) => value - path[step][k]))).toBeGreaterThanOrEqual(0);
      rises += path[29][0] - path[0][0];
    }
    expect(rises / 40).toBeGreaterThan(1);
  },
);

test("such a model is saved, explained, reported, exported and trained on from", async () => {
  const quiet = { onWarning() {} };
  const options = { ...VECTORS, target: "y", sketchSize: 1 };
  const model = loadModel(saveModel(await train(classes, options)));
  const margins = await predictMatrix(model, features, { output: "margin" });
  const width = Object.keys(features).length + 1;
  const shap = await shapValues(model, features);
  for (let at = 0; at < margins.length; at += 13)
    expect(sum([...shap.subarray(at * width, (at + 1) * width)])).toBeCloseTo(margins[at], 4);
  expect(await report(model, classes, quiet)).toContain("sketchSize");

  const exported = loadModel(toXGBoost(model, quiet));
  expect(exported.trees.map(({ output }) => output)).toEqual(Array(4).fill("all"));
  expect(await predictMatrix(exported, features, { output: "margin" })).toEqual(margins);

  const longer = await train(classes, { ...options, rounds: 6 });
  expect((await train(classes, { initModel: model, rounds: 2, ...quiet })).trees).toEqual(
    longer.trees,
  );
  const mixed = await train(classes, {
    initModel: model,
    rounds: 1,
    multiStrategy: "one_output_per_tree",
  });
  expect(
    await predictMatrix(loadModel(toXGBoost(mixed, quiet)), features, { output: "margin" }),
  ).toEqual(await predictMatrix(mixed, features, { output: "margin" }));
});

test("calibration shifts and scales each output of a vector leaf", async () => {
  const options = { ...VECTORS, target: "y", classWeight: "balanced", rounds: 10 };
  const [plain, calibrated] = [
    await fitModel(classes, options),
    await fitModel(classes, { ...options, calibrate: true }),
  ];
  const { scale, shifts } = calibrated.summary.calibration;
  const [row] = rowsOf(features);
  expect(calibrated.predict(row, { output: "margin" })).toEqual(
    plain
      .predict(row, { output: "margin" })
      .map((own, k) => expect.closeTo(scale * own + shifts[k], 4)),
  );
});

test.each([
  [{ treeMethod: "exact" }, 'exact does not support multiStrategy "multi_output_tree"'],
  [{ treeMethod: "approx", sketchSize: 2 }, "unless sketchSize is 1"],
  [{ boosting: "gradient" }, "needs the hessians"],
  [{ multiStrategy: undefined, sketchSize: 1 }, "sketchSize has no use"],
])("%j is refused", (more, message) =>
  expect(train(classes, { ...VECTORS, target: "y", ...more })).rejects.toThrow(message),
);

test("very sparse data that is too large to bin in full is refused, naming the sketch that takes it", async () => {
  const [rows, columns] = [3000, 100_000];
  const each = Array.from({ length: rows }, (_, row) => row % 3);
  const sparse = { offsets: [...each.keys(), rows], indices: each, values: each.map(() => 1) };
  const matrix = DMatrix.csr(sparse, { columns, labels: each });
  const options = { ...VECTORS, objective: "multi:softmax" };
  await expect(train(matrix, options)).rejects.toThrow("Set sketchSize to 1");
  const model = await train(matrix, { ...options, sketchSize: 1 });
  expect([...(await predictMatrix(model, matrix))]).toEqual(each);
});
