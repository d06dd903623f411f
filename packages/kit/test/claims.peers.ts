// What the docs say that XGBoost and LightGBM do, against the libraries themselves.
import { beforeAll, expect, test } from "vitest";
import { checkOptions, DMatrix, loadModel, predictMatrix, train } from "../src/index.js";
import { runPython } from "./xgboost/live.mjs";

const OBJECTIVES = [
  "binary:logistic",
  "reg:squarederror",
  "count:poisson",
  "binary:hinge",
  "reg:tweedie",
];
let live = null;
beforeAll(() => {
  live = runPython(new URL("xgboost/claims.py", import.meta.url), OBJECTIVES);
});
const rows = (labels?) => live.rows.map(([a, b], row) => ({ a, b, y: labels?.[row] }));

test("XGBoost refuses an unseen category's name, and sends an unseen code left; gbt sends both left", () => {
  const { named, namedModel, codeLeaves, left, codeModel } = live.unseen;
  expect(named).toContain("Found a category not in the training set");
  const [unseen, missing] = codeLeaves;
  expect([unseen === left, missing === left]).toEqual([true, false]);
  const leaf = { output: "leaf" } as const;
  expect([[7], [null]].map((row) => loadModel(codeModel).predict(row, leaf))).toEqual(codeLeaves);
  const model = loadModel(namedModel);
  expect(model.predict({ kind: "new" }, leaf)).toBe(model.trees[0].left[0]);
  expect(() => model.predict({ kind: "new" }, { strict: true })).toThrow("not seen in training");
});

test("LightGBM scores an unseen category as a missing one", () => {
  const { lightgbm, lightgbmModel } = live.unseen;
  expect(lightgbm[0]).toBe(lightgbm[1]);
  expect(loadModel(lightgbmModel).predict({ kind: "new" })).toBeCloseTo(lightgbm[0], 12);
});

test("after early stopping a Booster uses every round, and an estimator the best", () => {
  const { row, best, booster, estimator, ...rest } = live.stopping;
  const model = loadModel(rest.model);
  expect(booster).not.toBeCloseTo(estimator, 3);
  expect([model.bestRound, model.predict(row), model.predict(row, { rounds: "all" })]).toEqual([
    best + 1,
    expect.closeTo(estimator, 6),
    expect.closeTo(booster, 6),
  ]);
  expect(rest).toMatchObject({ continuesFromLast: true, lightgbmSavesBest: true });
});

test("leaves have XGBoost's numbers, unless the tree was pruned", async () => {
  const data = DMatrix.dense(Float32Array.from(live.rows.flat()), { rows: 200, columns: 2 });
  const ours = async ({ model }) => [
    ...(await predictMatrix(loadModel(model), data, { output: "leaf" })),
  ];
  expect(await ours(live.leaves)).toEqual(live.leaves.leaves);
  expect(await ours(live.prunedLeaves)).not.toEqual(live.prunedLeaves.leaves);
});

test("tiny and huge labels spoil XGBoost's fit, and not gbt's", async () => {
  const [usual, ...others] = live.errorAtScale;
  for (const error of others) expect(error).toBeGreaterThan(1.2 * usual);
  for (const factor of [1e-5, 1e20]) {
    const data = rows(live.labels.map((label) => label * factor));
    const model = await train(data, { target: "y", rounds: 5 });
    const squares = data.map((row) => (((model.predict(row) as number) - row.y) / factor) ** 2);
    expect(squares.reduce((sum, square) => sum + square) / data.length).toBeLessThan(1.05 * usual);
  }
});

test.each(OBJECTIVES)(
  "scalePosWeight is refused under %s just if XGBoost leaves it unused",
  async (objective) => {
    const data = rows(live.labels.map((label) => +(label > 0)));
    const options = checkOptions({ objective, scalePosWeight: 5, target: "y", rounds: 1 });
    const taken = await train(data, options).then(Boolean, () => false);
    expect(taken).toBe(live.usesScalePosWeight[objective]);
  },
);

test("the docs' other statements hold", () =>
  expect(live).toMatchObject({
    unknownParameter: [expect.stringContaining('"max_dpeth" } are not used')],
    savesMissing: false,
    libsvmPresent: 40,
    noGroupsIsOneGroup: true,
    unsortedGroups: expect.stringContaining("`qid` must be sorted"),
    cvFolds: 3,
    lightgbmCoversAreCounts: true,
    lightgbmForestRawOverValue: expect.closeTo(4, 9),
  }));
