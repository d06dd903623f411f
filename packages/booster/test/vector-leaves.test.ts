// One tree for all outputs.
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { softmax } from "@gbt/objectives";
import { exact } from "@gbt/split-exact";
import { hist } from "@gbt/split-hist";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import { predictions, train } from "./training.js";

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
  { sketchSize: 1, splitFinder: exact(), gamma: 30 },
])(
  "in case %#, a leaf has each output's Newton step for its rows, round after round",
  async (more) => {
    const options = { ...VECTORS, target: TARGETS, weight: "w", eta: 0.5, lambda: 2, ...more };
    const model = await train({ ...data, w: weights }, options);
    const leaves = predictions(model, features, { output: "leaf" });
    expect(model.trees.map(({ output }) => output)).toEqual(Array(4).fill("all"));
    for (const [index, tree] of model.trees.entries()) {
      const before = predictions(model, features, { rounds: index });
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
          objective: softmax(5),
          rounds: 2,
          splitFinder: hist({ maxBin: 20 }),
          seed,
          sketchSize,
          ...more,
        };
        const dense = DMatrix.dense(values, { rows, columns, labels });
        const { trees } = await train(dense, { ...options, threads: 1 });
        const cramped = {
          ...options,
          threads: 3,
          splitFinder: hist({ maxBin: 20, histogramMemory: 1e-6 }),
        };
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

test.each([
  [{ splitFinder: exact() }, 'exact does not support multiStrategy "multi_output_tree"'],
  [{ splitFinder: exact(), sketchSize: 2 }, "unless sketchSize is 1"],
  [{ boosting: "gradient" }, "needs the hessians"],
  [{ multiStrategy: undefined, sketchSize: 1 }, "sketchSize has no use"],
])("case %# is refused", (more, message) =>
  expect(train(classes, { ...VECTORS, target: "y", ...more })).rejects.toThrow(message),
);

test("very sparse data that is too large to bin in full is refused, naming the sketch that takes it", async () => {
  const [rows, columns] = [3000, 100_000];
  const each = Array.from({ length: rows }, (_, row) => row % 3);
  const sparse = { offsets: [...each.keys(), rows], indices: each, values: each.map(() => 1) };
  const matrix = DMatrix.csr(sparse, { columns, labels: each });
  const options = { ...VECTORS, objective: { ...softmax(3), link: "argmax" } };
  await expect(train(matrix, options)).rejects.toThrow("Set sketchSize to 1");
  const model = await train(matrix, { ...options, sketchSize: 1 });
  const rowWith = (index) => new Float32Array(columns).fill(NaN).with(index, 1);
  expect([0, 1, 2].map((index) => model.predict(rowWith(index)))).toEqual([0, 1, 2]);
});
