import { Model } from "@gbt/model";
import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import { evaluate, train } from "../src/index.js";
import { runPython } from "./xgboost/live.mjs";

const CASES = 120;

/** Small test sets, so that some classes do not occur in them or are never predicted. */
async function caseOf(seed) {
  const classes = [0, 2, 2, 3, 7][seed % 5];
  const [training, rows] = [200, 5 + (seed % 40)].map((count, part) =>
    drawn(
      count,
      (draw) => {
        const [x, noise] = [draw(), draw.bell()];
        const y = classes
          ? `c${Math.floor(classes * Math.max(0, Math.min(0.99, x * x + noise / 5)))}`
          : x + noise;
        return { x, y, z: 3 * draw(), w: seed % 3 ? 0.1 + draw() : 1 };
      },
      2 * seed + part,
    ),
  );
  const target = classes || seed % 2 ? "y" : ["y", "z"];
  const more = classes === 2 && {
    positiveClass: `c${seed % 2}`,
    objective: seed % 7 ? "binary:logistic" : "multi:softprob",
  };
  const trained = await train(training, {
    target,
    features: "x",
    rounds: 3,
    onWarning() {},
    ...more,
  });
  const model = new Model({
    ...trained,
    threshold: classes === 2 && seed % 4 === 0 ? 0.35 : undefined,
  });
  const metrics = classes ? ["accuracy", "precision", "recall", "f1", "brier"] : ["r2"];
  const predicted = (output) => rows.map((row) => model.predict(row, { output }));
  return {
    ours: await evaluate(model, rows, { metrics, weight: "w" }),
    given: {
      classes: model.classes,
      positive: model.schema.positiveClass,
      labels: rows.map(({ y, z }) => (target === "y" ? y : [y, z])),
      weights: rows.map(({ w }) => w),
      values: predicted(classes ? "probability" : "value"),
      guesses: classes ? predicted("class") : undefined,
    },
  };
}

test("accuracy, precision, recall, f1, brier and r2 are scikit-learn's, weights included", async () => {
  const cases = [];
  for (let seed = 0; seed < CASES; seed++) cases.push(await caseOf(seed));
  const theirs = runPython(
    new URL("sklearn/score.py", import.meta.url),
    cases.map(({ given }) => given),
  );
  const near = (scores) =>
    Object.fromEntries(
      Object.entries(scores).map(([name, score]) => [name, expect.closeTo(score, 5)]),
    );
  expect(cases.map(({ ours }) => ours)).toEqual(theirs.map(near));
}, 120_000);
