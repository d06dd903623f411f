import { DMatrix } from "@gbt/dmatrix";
import * as explain from "@gbt/explain";
import { defineObjective, logistic } from "@gbt/objectives";
import { predictMatrix } from "@gbt/predict";
import { expect, test } from "vitest";
import { expectClose } from "../../../testing/close.js";
import { expectAlike, serve } from "../../../testing/exported-xgboost.js";
import { toXGBoost } from "../src/index.js";
import { drawn, train } from "./exports/training.js";

const gbt = { ...explain, predictMatrix };
const quiet = { onWarning() {} };

/** Columns with missing values, and with few and many categories. */
function table(rows) {
  const all = drawn(rows, (draw) => Array.from({ length: 6 }, draw));
  const features = {
    x: all.map(([u]) => u),
    gappy: all.map(([, u]) => (u < 0.2 ? null : u)),
    colour: all.map(([, , u]) => ["red", "green", "blue"][Math.floor(3 * u)]),
    shop: all.map((u) => `s${Math.floor((u[3] * rows) / 30)}`),
    noise: all.map((u) => Math.round(20 * u[4])),
  };
  const { x, gappy, colour } = features;
  const amount = all.map(
    (u, row) => 3 * x[row] + (gappy[row] ?? 2) + (colour[row] === "red") + u[5] / 4,
  );
  return { features, amount };
}

test("XGBoost finds a data frame's categories by name, and takes custom objectives, deep trees and extreme base scores", async () => {
  const { features, amount } = table(600);
  const names = ["é", "z", "Z", "日本", 'a"\\\t', "😀", "ab", "a"];
  const columns = {
    ...features,
    'wörd "x"': features.noise.map((n) => names[n % 9] ?? null),
    code: features.noise.map((n) => 7 * (n % 5) - 12),
  };
  const y = amount.map(
    (value, row) => value + (features.noise[row] % 9) + (features.noise[row] % 5),
  );
  const rare = y.map((_, row) => +(row % 300 > 0));
  const options = [
    [y, { maxDepth: 14, minChildWeight: 0 }],
    [y.map((value) => `class ${Math.floor(value) % 3}`), {}],
    [
      y,
      {
        objective: defineObjective({
          link: "exp",
          loss: (margin, label) => label / Math.exp(margin) + margin,
        }),
      },
    ],
    [rare, { objective: logistic, baseScore: 0.999999, minChildWeight: 0 }],
  ];
  const models = [];
  for (const [labels, more] of options)
    models.push(
      await train(
        { ...columns, y: labels },
        { categorical: ["code", 'wörd "x"'], rounds: 4, ...more },
      ),
    );
  const frame = Object.fromEntries(
    Object.entries(columns).map(([name, cells]) => [name, cells.slice(0, 40)]),
  );
  const results = serve(models.map((model) => ({ model: toXGBoost(model, quiet), frame })));
  for (const [index, model] of models.entries())
    await expectAlike(gbt, model, frame, results[index], `model ${index}`);
});

test("it takes splits on target statistics as sets of categories, also where only missing values go right", async () => {
  const rows = 3000;
  const values = new Float32Array(2 * rows).map((_, at) =>
    at % 14 === 0 ? NaN : (at * at) % (at % 2 ? 37 : 151),
  );
  const labels = new Float32Array(rows).map(
    (_, row) => (values[2 * row] % 5 || 20) + (values[2 * row + 1] % 3),
  );
  const data = DMatrix.dense(values, { rows, columns: 2, labels, categorical: [0, 1] });
  const model = await train(data, { derive: "categories", rounds: 20 });
  expect(model.derived).toHaveLength(1);
  const [theirs] = serve([{ model: toXGBoost(model, quiet), rows: [...values.subarray(0, 400)] }]);
  expectClose((await predictMatrix(model, data)).subarray(0, 200), theirs.value);
});

test("it scores a named category with statistics as gbt does, and an unseen one given as NaN, which a warning asks for", async () => {
  const { features, amount } = table(4500);
  const y = amount.map((value, row) => value + (+features.shop[row].slice(1) % 4));
  const model = await train({ ...features, y }, { derive: "categories", rounds: 10 });
  const warnings = [];
  const text = toXGBoost(model, { onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining('In "shop", give it NaN')]);
  const withShops = (other) => ({
    ...features,
    shop: features.shop.map((own, row) => (row % 5 ? own : other)),
  });
  const [theirs] = serve([{ model: text, frame: withShops(null) }]);
  const ours = await predictMatrix(model, withShops("unseen"), quiet);
  expectClose(ours, theirs.value);
});
