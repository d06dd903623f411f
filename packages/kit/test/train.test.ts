import { expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import {
  checkOptions,
  DMatrix,
  evaluate,
  loadModel,
  predictMatrix,
  saveModel,
  train,
} from "../src/index.js";

const { features, amount } = table(900);
const rows = rowsOf(features);
const run = (y, options = {}) => train({ ...features, y }, { target: "y", rounds: 20, ...options });
const inThirds = (labels) => features.x.map((x) => labels[Math.floor(x * labels.length)]);

test.each([
  [["no", "yes"], undefined, "binary:logistic"],
  [[false, true], undefined, "binary:logistic"],
  [["a", "b", "c"], undefined, "multi:softprob"],
  [[-1, 1], "binary:logistic"],
  [[1, 2], "binary:logistic"],
  [[0, 1], "binary:logistic"],
  [["a", "b"], "multi:softprob"],
  [[1, 2, 3], "multi:softprob"],
  [[0, 7, 2 ** 40 + 1], "multi:softmax"],
])(
  "labels %j with objective %s come back as they were given",
  async (labels, objective, inferred = objective) => {
    const y = inThirds(labels);
    const model = loadModel(saveModel(await run(y, { objective, verbosity: 0 })));
    expect([model.objective.name, model.classes, model.defaultOutput]).toEqual([
      inferred,
      labels,
      objective ? "value" : "class",
    ]);
    const predicted = rows.map((row) => model.predict(row, { output: "class" }));
    expect(predicted.filter((label, row) => label !== y[row]).length).toBeLessThan(10);
    expect(
      Array.from(
        await predictMatrix(model, features, { output: "class" }),
        (index) => labels[index],
      ),
    ).toEqual(predicted);
    expect(model.predict(rows[0], { output: "probability" })).toHaveLength(labels.length);
    const metric = model.outputs > 1 ? "merror" : "error";
    expect((await evaluate(model, { ...features, y }, { metrics: metric }))[metric]).toBeLessThan(
      10 / 900,
    );
  },
);

test("numbers are a regression unless an objective or a class count says otherwise", async () => {
  const y = inThirds([0, 1, 3]);
  expect((await run(y)).objective.name).toBe("reg:squarederror");
  expect((await run(y, { num_class: 5 })).classes).toEqual([0, 1, 2, 3, 4]);
  const soft = await run(features.x, {
    objective: "reg:logistic",
    valid: { ...features, y: features.x },
  });
  expect(soft.history[0]).toMatchObject({
    metric: "rmse",
    scores: expect.toSatisfy((scores) => scores.at(-1) < 0.02),
  });
});

test("a Python dict can be pasted", async () => {
  const pasted = {
    n_estimators: 4,
    learning_rate: 0.1,
    max_depth: 3,
    reg_lambda: 2,
    reg_alpha: 1,
    min_split_loss: 0.5,
    random_state: 3,
    n_jobs: -1,
    colsample_bytree: 0.5,
    max_bin: 9,
    tree_method: "hist",
    eval_metric: ["mae"],
  };
  const own = {
    rounds: 4,
    eta: 0.1,
    maxDepth: 3,
    lambda: 2,
    alpha: 1,
    gamma: 0.5,
    seed: 3,
    threads: -1,
    colsampleBytree: 0.5,
    maxBin: 9,
    treeMethod: "hist",
    metrics: ["mae"],
  };
  expect(checkOptions(pasted)).toEqual(own);
  const harmless = {
    booster: "gbtree",
    device: "cpu",
    verbosity: 0,
    base_score: null,
    missing: NaN,
  };
  const saved = async (options) =>
    saveModel(await train({ ...features, y: amount }, { target: "y", ...options }));
  expect(await saved({ ...pasted, ...harmless })).toBe(await saved(own));
});

test.each([1e-30, 1e-5, 1e20, 1e30])(
  "labels scaled by %d fit as well as unscaled ones",
  async (scale) => {
    const error = async (factor) =>
      (
        await run(
          amount.map((y) => y * factor),
          { metrics: "rmse" },
        )
      ).history[0].scores.at(-1) / factor;
    expect((await error(scale)) / (await error(1))).toBeCloseTo(1, 2);
  },
);

test("thousands of categories are learned from strings", async () => {
  const shop = Array.from({ length: 30_000 }, (_, row) => `shop ${row % 3000}`);
  const y = shop.map((_, row) => (row % 3000) % 2);
  const model = await train({ shop, y }, { target: "y", rounds: 60, metrics: "rmse" });
  expect(model.schema.features[0].levels).toBe(3000);
  expect([model.predict({ shop: "shop 2998" }), model.predict({ shop: "shop 2999" })]).toEqual(
    [0, 1].map((label) => expect.closeTo(label, 1)),
  );
});

test("validation data comes in any form, and evaluate repeats its best score after a reload", async () => {
  const held = table(300, 1);
  const columns = { ...held.features, y: held.amount };
  const forms = {
    columns,
    rows: rowsOf(columns),
    matrix: DMatrix.fromTable(columns, { target: "y" }),
  };
  const options = { rounds: 300, earlyStoppingRounds: 3 };
  const model = loadModel(saveModel(await run(amount, { ...options, valid: forms })));
  expect(model.history.map(({ data }) => data)).toEqual(["columns", "rows", "matrix"]);
  expect(model.bestRound).toBe(model.rounds - 3);
  for (const [i, valid] of Object.values(forms).entries()) {
    expect((await run(amount, { ...options, valid })).history).toEqual([
      { ...model.history[0], data: "valid" },
    ]);
    expect(await evaluate(model, valid)).toEqual({
      rmse: model.history[i].scores[model.bestRound - 1],
    });
  }
});

test("a column of base margins is an offset in training, validation and prediction", async () => {
  const offset = amount.map((_, row) => 100 * (row % 7));
  const data = { ...features, offset, y: amount.map((y, row) => y + offset[row]) };
  const model = await train(data, { target: "y", baseMargin: "offset", valid: data, rounds: 20 });
  expect(model.history[0].scores.at(-1)).toBeLessThan(0.1);
  expect(model.predict(rowsOf(data)[3])).toBeCloseTo(data.y[3], 0);
  expect((await predictMatrix(model, data))[3]).toBe(model.predict(rowsOf(data)[3]));
  await expect(predictMatrix(model, features)).rejects.toThrow(
    'no column "offset" to use as a base margin',
  );
});

test("one row, or features that say nothing, give the mean", async () => {
  const quiet = { target: "y", onWarning() {} };
  expect((await train([{ x: 1, y: 5 }], quiet)).predict({ x: 9 })).toBe(5);
  expect((await train({ x: [1, 1], none: [null, null], y: [2, 4] }, quiet)).predict([3, 3])).toBe(
    3,
  );
});

const dense = DMatrix.dense([1, 2], { rows: 2, columns: 1, labels: [0, 1] });
test.each([
  [() => run(amount, { maxDepht: 3 }), "INVALID_PARAMETER", 'Did you mean "maxDepth"?'],
  [
    () => run(amount, { objective: "binary:logstic" }),
    "INVALID_PARAMETER",
    'Did you mean "binary:logistic"?',
  ],
  [() => run(amount, { metrics: "rsme" }), "INVALID_PARAMETER", 'Did you mean "rmse"?'],
  [
    () => run(amount, { subsample: 0 }),
    "INVALID_PARAMETER",
    "subsample must be a number above 0, up to 1",
  ],
  [
    () => run(amount, { objective: "reg:squarederror", numClass: 3 }),
    "INVALID_PARAMETER",
    "numClass is for",
  ],
  [() => train(features), "INVALID_PARAMETER", "target"],
  [() => train(dense, { target: "y" }), "INVALID_PARAMETER", "already a DMatrix"],
  [() => train(DMatrix.dense([], { rows: 0, columns: 2, labels: [] })), "INVALID_SHAPE", "no rows"],
  [() => train(DMatrix.dense([1], { rows: 1, columns: 1 })), "INVALID_LABEL", "no labels"],
  [
    () => train({ x: [1], y: ["a"], w: [0] }, { target: "y", weight: "w" }),
    "INVALID_WEIGHT",
    "total weight of zero",
  ],
  [() => run(inThirds(["only"])), "INVALID_LABEL", 'in "y" hold only one class, "only"'],
  [() => run(inThirds([4]), { objective: "multi:softmax" }), "INVALID_LABEL", "only one class, 4"],
  [
    () => run(inThirds([4]), { objective: "binary:logistic" }),
    "INVALID_LABEL",
    "only one class, 4",
  ],
  [
    () => run(inThirds([0, 1, 2]), { objective: "binary:logistic" }),
    "INVALID_LABEL",
    "the label is 2, but binary:logistic needs",
  ],
  [
    () => run(inThirds(["a", "b", "c"]), { objective: "binary:logistic" }),
    "INVALID_LABEL",
    "multi:softprob for more",
  ],
  [
    () => run(inThirds(["a", "b"]), { objective: "reg:squarederror" }),
    "INVALID_LABEL",
    "predicts numbers",
  ],
  [
    () => run(inThirds([1, 2, 3]), { numClass: 2 }),
    "INVALID_LABEL",
    "3 classes (1, 2, 3), but 2 were declared",
  ],
  [() => run(amount, { valid: features }), "MISSING_COLUMN", 'no column "y"'],
])("refuses %#", (attempt, code, message) =>
  expect(attempt()).rejects.toMatchObject({ code, message: expect.stringContaining(message) }),
);

test("a starting model with derived features comes back if no round beats it", async () => {
  const initModel = await run(amount, { derive: "linear", rounds: 3 });
  const options = { initModel, valid: { ...features, y: amount }, earlyStoppingRounds: 1 };
  const kept = await run(
    amount.map((y) => -y),
    { ...options, verbosity: 0 },
  );
  expect([kept.derived.length > 0, kept.bestRound]).toEqual([true, 3]);
  expect(await predictMatrix(kept, features)).toEqual(await predictMatrix(initModel, features));
});
