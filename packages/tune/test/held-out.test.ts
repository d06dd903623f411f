// The user's own say in what is held out, and the predictions that come of it.

import { DMatrix } from "@gbt/dmatrix";
import { predictMatrix } from "@gbt/predict";
import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import { crossValidate, evaluate, fit as fitTo, train, tune } from "./trainer.js";

const quiet = { onWarning() {}, threads: 1 };
const rows = drawn(150, (draw, row) => {
  const [a, b] = [draw(), draw()];
  const amount = a + b + draw.bell() / 3;
  return {
    a,
    b,
    shop: `s${Math.floor(60 * draw() ** 3)}`,
    w: row % 9 && draw(),
    amount,
    kind: ["low", "mid", "top"][(amount > 0.8) + (amount > 1.2)],
  };
});
const plain = { target: "amount", features: ["a", "b"], rounds: 8, ...quiet };
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test.each([
  [{}],
  [{ weight: "w", rounds: 60, earlyStoppingRounds: 3 }],
  [{ split: "time", folds: 3 }],
  [{ rateDrop: 0.3, rounds: 30, earlyStoppingRounds: 2 }],
  [{ group: "shop", objective: "reg:squarederror" }],
  [{ target: "kind", features: ["a", "shop"], weight: "w" }],
])("the mean of the folds' scores of the predictions is cv's: %j", async (more) => {
  const { scores, folds, predictions } = await crossValidate(rows, { ...plain, ...more });
  const { fold, columns, values } = predictions;
  const lossAt = (row) =>
    more.target
      ? -Math.log(values[3 * row + columns.indexOf(rows[row].kind)])
      : (values[row] - rows[row].amount) ** 2;
  const own = Array.from({ length: folds }, (_, k) => {
    const scored = [...fold.keys()].filter((row) => fold[row] === k + 1);
    const weightAt = (row) => (more.weight ? rows[row].w : 1);
    const loss =
      mean(scored.map((row) => weightAt(row) * lossAt(row))) / mean(scored.map(weightAt));
    return more.target ? loss : Math.sqrt(loss);
  });
  expect(mean(own)).toBeCloseTo(Object.values(scores).at(-1).score, 5);
  const unscored = rows.map(({ w }, row) => (more.weight ? w === 0 : !!more.split && row < 38));
  expect(
    fold.map((own, row) => [own === null, Number.isNaN(values[row * columns.length])]),
  ).toEqual(unscored.map((is) => [is, is]));
});

test("a fold of a column's is training on the other rows, categories that they lack included", async () => {
  const folded = rows.map((row, at) => ({ ...row, part: [10, 9, null][at % 3] }));
  const options = { ...plain, features: ["a", "shop"], maxCatToOnehot: 99 };
  const { predictions, split, folds } = await crossValidate(folded, {
    ...options,
    foldColumn: "part",
  });
  expect([split, folds, predictions.fold.slice(0, 3)]).toEqual(["column", 2, ["10", "9", null]]);
  const model = await train(
    folded.filter(({ part }) => part !== 9),
    options,
  );
  const own = await predictMatrix(
    model,
    folded.filter(({ part }) => part === 9),
    quiet,
  );
  expect([...predictions.values.filter((_, row) => row % 3 === 1)]).toEqual([...own]);
});

test("the column of folds is no feature", async () => {
  const folded = rows.map(({ a, amount }, at) => ({ a, amount, part: at % 2 }));
  const { schema, summary } = await fitTo(folded, {
    target: "amount",
    foldColumn: "part",
    rounds: 2,
    ...quiet,
  });
  expect([schema.features, summary.settings.ignore, summary.folds]).toEqual([
    [{ name: "a" }],
    ["part"],
    2,
  ]);
});

test.each([
  [{ gap: 10 }, 10],
  [{ time: "when", gap: 5 }, 10],
])("a gap keeps the rows just before a fold out of its training: %j", async (more, skipped) => {
  const dated = rows.map((row, at) => ({ ...row, when: new Date(at * 43_200_000) }));
  const { predictions } = await crossValidate(dated, { ...plain, ...more, folds: 2 });
  const model = await train(dated.slice(0, 100 - skipped), plain);
  expect([...predictions.values.slice(100)]).toEqual([
    ...(await predictMatrix(model, dated.slice(100))),
  ]);
});

test("valid is scored in place of folds, and is not trained on", async () => {
  const [training, valid] = [rows.slice(0, 100), rows.slice(100)];
  const options = { target: "kind", features: ["a", "b", "shop"], eta: 0.3, ...quiet };
  const model = await fitTo(training, { ...options, valid });
  expect(model.summary).toMatchObject({
    split: "valid",
    folds: 1,
    trainedRows: 100,
    scoredRows: 50,
  });
  expect(model.summary.scores.mlogloss.score).toBeCloseTo(
    (await evaluate(model, valid, quiet)).mlogloss,
    9,
  );
  expect((await train(training, { ...options, ...model.summary.settings })).trees).toEqual(
    model.trees,
  );

  // A matrix has codes of its own for the categories.
  const found = await tune(training, {
    ...options,
    trials: 2,
    valid: DMatrix.fromTable(valid, { target: "kind", features: options.features }),
  });
  const tuned = await train(training, { ...options, ...found.settings });
  expect(found.scores.mlogloss.score).toBeCloseTo(
    (await evaluate(tuned, valid, quiet)).mlogloss,
    9,
  );
});

test.each([
  [fitTo, { valid: rows, folds: 3 }, "folds has no use with valid"],
  [fitTo, { valid: { one: rows, two: rows } }, "one set of rows"],
  [fitTo, { valid: () => [rows] }, "one set of rows in memory"],
  [fitTo, { valid: { one: () => [rows] } }, "one set of rows in memory"],
  [crossValidate, { valid: rows }, "valid is for train"],
  [crossValidate, { foldColumn: "a" }, "needs from 2 to 100"],
  [crossValidate, { foldColumn: "nope" }, 'no column "nope"'],
  [crossValidate, { foldColumn: "kind", time: "a" }, "time has no use with foldColumn"],
  [crossValidate, { gap: 1, split: "plain" }, "gap has no use with plain folds"],
  [crossValidate, { gap: 100 }, "Lower gap"],
])("%o refuses %j", (run, more, message) =>
  expect(run(rows, { ...plain, ...more })).rejects.toThrow(message),
);

test("rows that a starting model has seen are trained on, and only the others are scored", async () => {
  const initModel = await fitTo(rows.slice(0, 100), plain);
  const { predictions, findings } = await crossValidate(rows, { initModel, rounds: 1, ...quiet });
  expect(predictions.fold.map((fold) => fold !== null)).toEqual(rows.map((_, row) => row >= 100));
  expect(findings[0]).toMatchObject({ code: "SEEN_ROWS", kind: "action" });
});
