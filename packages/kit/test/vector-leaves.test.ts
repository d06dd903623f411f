import { expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import {
  fit as fitModel,
  loadModel,
  predictMatrix,
  report,
  saveModel,
  shapValues,
  toXGBoost,
  train,
} from "../src/index.js";

const ROWS = 600;
const { features, amount, weights } = table(ROWS);
const labels = [amount, features.x.map((x) => -5 * x), features.noise.map((n) => n % 3)];
const TARGETS = ["a", "b", "c"];
const data = { ...features, a: labels[0], b: labels[1], c: labels[2] };
const classes = { ...features, y: amount.map((y) => `class ${Math.floor(1.5 * y) % 7}`) };
const VECTORS = { multiStrategy: "multi_output_tree", rounds: 4, maxDepth: 4, onWarning() {} };
const sum = (values) => values.reduce((total, value) => total + value, 0);

test("on few distinct values, approx fits hist's leaves to a sketch", async () => {
  const rows = { ...data, x: features.x.map((x) => Math.round(20 * x)) };
  const options = {
    ...VECTORS,
    target: TARGETS,
    features: ["x", "colour", "noise"],
    weight: "w",
    sketchSize: 1,
  };
  const valuesOf = async (treeMethod) =>
    (await train({ ...rows, w: weights }, { ...options, treeMethod })).trees.map(
      ({ value }) => value,
    );
  expect(await valuesOf("approx")).toEqual(await valuesOf("hist"));
});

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

test("approx takes only a sketch of one mixture", () =>
  expect(
    train(classes, { ...VECTORS, target: "y", treeMethod: "approx", sketchSize: 2 }),
  ).rejects.toThrow("unless sketchSize is 1"));
