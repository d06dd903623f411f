// What must hold under every tree method that kit assembles, and the options that it refuses for them.
import { random, randomKey } from "@gbt/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import { DMatrix, evaluate, loadModel, predictMatrix, saveModel, train } from "../src/index.js";

const METHODS = [
  { treeMethod: "hist" },
  { treeMethod: "exact" },
  { treeMethod: "approx" },
  { treeMethod: "approx", proposal: "local" },
];
const SAMPLING = { subsample: 0.7, colsampleBytree: 0.9, colsampleBynode: 0.8, seed: 3 };
const { features, amount, weights } = table(900);
const data = { ...features, weights, y: amount };
const run = (options) =>
  train(data, { target: "y", weight: "weights", rounds: 6, maxDepth: 4, verbosity: 0, ...options });

/** Rows that store few of their columns; the first columns are stored most often. Column 1 is categorical. */
function sparseRows(rows, columns, perRow) {
  const key = randomKey(rows, "sparse");
  const [offsets, indices, values, labels] = [[0], [], [], []];
  for (let row = 0, draws = 0; row < rows; row++) {
    const own = new Set(
      Array.from({ length: perRow }, () => Math.floor(columns * random(key, draws++) ** 4)),
    );
    let label = 0;
    for (const index of own) {
      const u = random(key, draws++);
      const value = u < 0.02 ? NaN : index === 1 ? Math.floor(6 * u) : u - 0.4;
      indices.push(index);
      values.push(value);
      label += (value || 0.1) * ((index % 3) - 0.7);
    }
    offsets.push(indices.length);
    labels.push(label);
  }
  return { entries: { offsets, indices, values }, labels };
}

describe.each(METHODS)("$treeMethod $proposal", (method) => {
  test("the same bytes at any thread count", async () => {
    const big = table(20_000);
    const rows = DMatrix.fromTable(
      { ...big.features, y: big.amount.map((y) => y > 3) },
      { target: "y" },
    );
    const options = {
      ...method,
      ...SAMPLING,
      rounds: 8,
      monotoneConstraints: { x: 1 },
      rateDrop: 0.3,
    };
    const files = [];
    for (const threads of [1, 2, 5])
      files.push(saveModel(await train(rows, { ...options, threads })));
    expect(new Set(files).size).toBe(1);
  });

  test.each(["missing", "zero"])(
    "sparse rows with absent %s give the dense table's trees",
    async (absent) => {
      // Enough rows and columns that cuts come from a sample.
      const [rows, columns] = method.treeMethod === "hist" ? [9000, 1000] : [1500, 150];
      const { entries, labels } = sparseRows(rows, columns, 8);
      const more = { columns, labels, categorical: [1], weights: labels.map((_, row) => row % 3) };
      const sparse = DMatrix.csr(entries, { ...more, absent });
      const dense = DMatrix.dense(sparse.values, { ...more, rows });
      const options = {
        ...method,
        ...SAMPLING,
        rounds: 3,
        ...(method.treeMethod !== "exact" && { maxBin: 16 }),
      };
      const model = loadModel(saveModel(await train(sparse, { ...options, valid: sparse })));
      expect(model.trees).toEqual((await train(dense, options)).trees);

      // The model's rule serves rows that do not say.
      const unsaid = DMatrix.csr(entries, more);
      expect(await predictMatrix(model, unsaid)).toEqual(await predictMatrix(model, dense));
      expect((await evaluate(model, unsaid)).rmse).toBe(model.history[0].scores[2]);
    },
  );

  test("monotone models are monotone on random probes", () =>
    fc.assert(
      fc.asyncProperty(
        fc.record({
          seed: fc.nat(),
          growPolicy: fc.constantFrom("depthwise", "lossguide"),
          objective: fc.constantFrom("reg:squarederror", "reg:absoluteerror", "count:poisson"),
          gamma: fc.constantFrom(0, 0.5),
          rateDrop: fc.constantFrom(0, 0.4),
        }),
        fc.constantFrom(1, -1),
        async (options, sign) => {
          const monotoneConstraints = { x: 1, gappy: sign, noise: -sign };
          const model = await run({
            ...method,
            ...SAMPLING,
            ...options,
            maxDepth: 6,
            monotoneConstraints,
          });
          let moved = 0;
          for (const probe of rowsOf(table(30, options.seed).features)) {
            for (const [name, direction] of Object.entries(monotoneConstraints)) {
              const line = Array.from(
                { length: 25 },
                (_, i) =>
                  model.predict({
                    ...probe,
                    [name]: (i / 20 - 0.1) * (name === "noise" ? 20 : 1),
                  }) * direction,
              );
              expect(line).toEqual(line.toSorted((a, b) => a - b));
              moved += +(line[0] < line[24]);
            }
          }
          expect(moved).toBeGreaterThan(0);
        },
      ),
      { numRuns: 6 },
    ));

  test("paths keep within the interaction groups", async () => {
    const groups = [
      ["x", "colour"],
      ["gappy", "colour"],
    ];
    const model = await run({ ...method, interactionConstraints: groups });
    const paths = (tree, node, above) =>
      tree.left[node] < 0
        ? [[...new Set(above)]]
        : [tree.left[node], tree.right[node]].flatMap((child) =>
            paths(tree, child, [...above, model.schema.features[tree.feature[node]].name]),
          );
    const mixed = model.trees
      .flatMap((tree) => paths(tree, 0, []))
      .filter((path) => path.length > 1);
    expect(new Set(mixed.map((path) => String(path.sort())))).toEqual(
      new Set(groups.map((group) => String(group.toSorted()))),
    );
  });

  test.each([{}, { boosting: "gradient" }, { numParallelTree: 2 }])(
    "training on with %j gives the trees of one run",
    async (more) => {
      const options = {
        ...method,
        ...SAMPLING,
        ...more,
        eta: (round) => 0.5 / round,
        metrics: "mae",
      };
      const whole = await run(options);
      const parts = await run({
        ...options,
        rounds: 2,
        initModel: loadModel(saveModel(await run({ ...options, rounds: 4 }))),
      });
      expect([parts.trees, parts.history]).toEqual([whole.trees, whole.history]);
      expect(whole.parameters.eta).toEqual([1, 2, 3, 4, 5, 6].map((round) => 0.5 / round));
      // The margins that the finder kept are the model's.
      expect((await evaluate(whole, data, { weight: "weights", metrics: "mae" })).mae).toBe(
        whole.history[0].scores[5],
      );
    },
  );
});

test.each([
  [{ treeMethod: "exact", maxBin: 64 }, "maxBin has no use with the tree method exact"],
  [{ proposal: "local" }, "proposal has no use with the tree method hist"],
  [{ huberSlope: 2 }, "huberSlope has no use with reg:squarederror or its metrics"],
  [{ objective: "count:poisson", scalePosWeight: 2 }, "not for count:poisson"],
  [{ objective: "reg:absoluteerror", boosting: "gradient" }, "not for reg:absoluteerror"],
  [{ enable_categorical: true }, "enable_categorical does not exist in gbt"],
  [{ processType: "update" }, "process_type does not exist in gbt"],
  [{ metrics: "ndcg@0" }, 'Unknown metric "ndcg@0"'],
  [{ metrics: "rmse@2" }, 'Unknown metric "rmse@2"'],
  [{ objective: "rank:pairwise" }, "has no ranking groups, but rank:pairwise needs them"],
  [
    { objective: "reg:quantileerror", quantileAlpha: [0.1, 0.9], metrics: "rmse" },
    "scores one output per label",
  ],
  [{ absent: "zero" }, "absent is for sparse data"],
])("refuses %j", (options, message) => expect(run(options)).rejects.toThrow(message));
