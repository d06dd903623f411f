import { expect, test } from "vitest";
import {
  DMatrix,
  defineObjective,
  featureImportance,
  predictMatrix,
  shapInteractions,
  shapValues,
  toXGBoost,
  train,
} from "../src/index.js";
import { table } from "./tables.js";
import { largestError, trainCase } from "./xgboost/compare.js";
import { runPython } from "./xgboost/live.mjs";
import { methodCase } from "./xgboost/method-cases.mjs";
import { vectorCase } from "./xgboost/vector-cases.mjs";

const quiet = { onWarning() {} };
const serve = (cases) => runPython(new URL("xgboost/serve.py", import.meta.url), cases);

/** XGBoost's SHAP values are of the unsorted margins, and gbt's of the sorted predictions. */
function inSortedOrder(theirs, outputs) {
  const { margin } = theirs;
  const rowOf = (at) => Math.floor(at / outputs);
  const order = [...margin.keys()].sort((a, b) => rowOf(a) - rowOf(b) || margin[a] - margin[b]);
  const moved = (values) => {
    const width = values.length / margin.length;
    return order.flatMap((at) => values.slice(at * width, (at + 1) * width));
  };
  return { ...theirs, values: moved(theirs.values), interactions: moved(theirs.interactions) };
}

async function expectAlike(model, data, given, label) {
  const theirs = model.link === "sorted" ? inSortedOrder(given, model.outputs) : given;
  const ours = {
    value: await predictMatrix(model, data, { output: "value" }),
    margin: await predictMatrix(model, data, { output: "margin" }),
    leaf: await predictMatrix(model, data, { output: "leaf" }),
    values: await shapValues(model, data),
    interactions: await shapInteractions(model, data),
  };
  for (const [kind, values] of Object.entries(ours))
    expect(largestError([...values], theirs[kind]), `${kind} of ${label}`).toBeLessThan(1e-5);
  for (const { feature, gain } of featureImportance(model))
    expect(largestError([gain], [theirs.gains[feature] ?? 0])).toBeLessThan(1e-5);
}

test("XGBoost gives an exported model's predictions and SHAP values, for every objective and method, and for vector leaves", async () => {
  const cases = [];
  for (let seed = 0; seed < 260; seed++) {
    const { probes, columns, ...rest } = seed < 180 ? methodCase(seed) : vectorCase(seed);
    cases.push({
      rows: probes,
      columns,
      model: (await trainCase({ probes, columns, ...rest })).model,
    });
  }
  const results = serve(cases.map(({ model, rows }) => ({ model: toXGBoost(model, quiet), rows })));
  for (const [seed, { model, rows, columns }] of cases.entries())
    await expectAlike(
      model,
      DMatrix.dense(rows, { rows: rows.length / columns, columns }),
      results[seed],
      `seed ${seed}`,
    );
}, 400_000);

test("it finds a data frame's categories by name, and takes custom objectives, deep trees and extreme base scores", async () => {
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
    [rare, { objective: "binary:logistic", baseScore: 0.999999, minChildWeight: 0 }],
  ];
  const models = [];
  for (const [labels, more] of options)
    models.push(
      await train(
        { ...columns, labels },
        { target: "labels", categorical: ["code", 'wörd "x"'], rounds: 4, ...more },
      ),
    );
  const frame = Object.fromEntries(
    Object.entries(columns).map(([name, cells]) => [name, cells.slice(0, 40)]),
  );
  const results = serve(models.map((model) => ({ model: toXGBoost(model, quiet), frame })));
  for (const [index, model] of models.entries())
    await expectAlike(model, frame, results[index], `model ${index}`);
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
  const model = await train(data, { derive: "categories", rounds: 20, ...quiet });
  expect(model.derived).toHaveLength(1);
  const [theirs] = serve([{ model: toXGBoost(model, quiet), rows: [...values.subarray(0, 400)] }]);
  expect(
    largestError([...(await predictMatrix(model, data)).subarray(0, 200)], theirs.value),
  ).toBeLessThan(1e-5);
});

test("it scores a named category with statistics as gbt does, and an unseen one given as NaN, which a warning asks for", async () => {
  const { features, amount } = table(4500);
  const y = amount.map((value, row) => value + (+features.shop[row].slice(1) % 4));
  const model = await train(
    { ...features, y },
    { target: "y", derive: "categories", rounds: 10, ...quiet },
  );
  const warnings = [];
  const text = toXGBoost(model, { onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining('In "shop", give it NaN')]);
  const withShops = (other) => ({
    ...features,
    shop: features.shop.map((own, row) => (row % 5 ? own : other)),
  });
  const [theirs] = serve([{ model: text, frame: withShops(null) }]);
  const ours = await predictMatrix(model, withShops("unseen"), quiet);
  expect(largestError([...ours], theirs.value)).toBeLessThan(1e-5);
});
