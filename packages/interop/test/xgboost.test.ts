import { DMatrix } from "@gbt/dmatrix";
import { shapValues } from "@gbt/explain";
import { loadModel, saveModel } from "@gbt/model";
import { predictMatrix } from "@gbt/predict";
import { expect, test } from "vitest";
import { expectClose } from "../../../testing/close.js";
import { importModel, toXGBoost } from "../src/index.js";
import { lightgbmFiles, xgboostFile, xgboostFiles } from "./fixtures.js";

const ALL = { rounds: "all", onWarning() {} };

test.each(xgboostFiles)("$name", async ({ name, bytes, rows, margin, prediction, contribs }) => {
  const model = importModel(bytes);
  const data = DMatrix.dense(rows.flat(), { rows: rows.length, columns: rows[0].length });
  const each = (one, output) => rows.flatMap((row) => one.predict(row, { output, rounds: "all" }));
  expectClose(each(model, "margin"), margin);
  // Quantiles were not sorted before 3.1.
  const sorted = rows.flatMap((_, row) =>
    prediction.slice(3 * row, 3 * row + 3).sort((a, b) => a - b),
  );
  expectClose(each(model, "value"), name.includes("quantile") ? sorted : prediction);
  expect([...(await predictMatrix(model, data, ALL))]).toEqual(each(model, "value"));
  // XGBoost's SHAP values are of the unsorted margins, and gbt's of the sorted predictions.
  const width = rows[0].length + 1;
  const bySize = (row) => [3 * row, 3 * row + 1, 3 * row + 2].sort((a, b) => margin[a] - margin[b]);
  const expected = name.includes("quantile")
    ? rows.flatMap((_, row) =>
        bySize(row).flatMap((at) => contribs.slice(at * width, (at + 1) * width)),
      )
    : contribs;
  if (contribs) expectClose(await shapValues(model, data, ALL), expected);
  else await expect(shapValues(model, data, ALL)).rejects.toThrow("need each node's cover");

  expect(loadModel(saveModel(model))).toEqual(model);
  expectClose(each(importModel(toXGBoost(model, ALL)), "margin"), margin);
});

test("keeps the best round, and only where early stopping chose one", () => {
  const rounds = (name) => {
    const model = importModel(xgboostFile(name).bytes);
    return [model.bestRound, model.rounds, importModel(toXGBoost(model)).rounds];
  };
  expect(
    ["1.7.6-early-stopped.json", "3.4.2-early-stopped.json", "1.7.6-forest.json"].map(rounds),
  ).toEqual([
    [3, 6, 3],
    [3, 6, 3],
    [undefined, 2, 2],
  ]);
});

test("categories are found by name, and unseen ones go left as in XGBoost", async () => {
  const model = importModel(xgboostFile("3.4.2-categorical-recoder.json").bytes);
  const row = { a: 0, colour: "grün", b: 0, shop: 493, c: 0 };
  expect(model.predict(row)).toBe(model.predict([0, 1, 0, 1, 0]));
  const warnings = [];
  const [unseen] = await predictMatrix(model, [{ ...row, colour: "pink" }], {
    onWarning: (message) => warnings.push(message),
  });
  expect([unseen, warnings]).toEqual([
    model.predict([0, 99, 0, 1, 0]),
    [expect.stringContaining("sent with the categories that a split does not list")],
  ]);
  expect(importModel(toXGBoost(model)).schema).toEqual(model.schema);
});

test("reads the fields of versions before 1.6", () => {
  const { bytes, rows, margin } = xgboostFile("1.7.6-forest.json");
  const file = JSON.parse(bytes);
  const { learner_model_param, gradient_booster } = file.learner;
  learner_model_param.num_target = gradient_booster.model.gbtree_model_param.num_parallel_tree =
    undefined;
  for (const tree of gradient_booster.model.trees)
    Object.assign(tree, {
      default_left: tree.default_left.map(Boolean),
      split_type: undefined,
      categories_nodes: undefined,
    });
  const model = importModel(JSON.stringify(file));
  expectClose(
    rows.flatMap((row) => model.predict(row, { output: "margin" })),
    margin,
  );
  expect(model.rounds).toBe(2);
});

const edited = (name, from, to) => String(xgboostFile(name).bytes).replace(from, to);

test.each([
  [
    edited("3.4.2-regression.json", "reg:squarederror", "reg:novel"),
    'objective is "reg:novel", which gbt cannot represent',
  ],
  [edited("3.4.2-regression.json", '"version":[3', '"version":[4'), "format of XGBoost 4"],
  [edited("3.4.2-regression.json", '"name":"gbtree"', '"name":"other"'), 'booster is "other"'],
  [Buffer.from("\x80\x04\x95", "latin1"), "a Python pickle"],
  [Buffer.from(`\0\0\0?\x05${"\0".repeat(150)}gbtree`, "latin1"), "old binary format"],
  ["booster[0]:\n0:[f1<2] yes=1", "an XGBoost dump"],
  [String(xgboostFile("3.4.2-regression-ubj.ubj").bytes), "Pass its bytes"],
])("refuses by name what it cannot score %#", (source, message) =>
  expect(() => importModel(source)).toThrow(message),
);

test("refuses to write LightGBM's rules for XGBoost", () => {
  expect(() => toXGBoost(importModel(lightgbmFiles[0].text))).toThrow("LightGBM's rules");
});
