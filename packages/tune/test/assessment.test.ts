import { Predictor } from "@gbt/predict";
import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import { assessorOf } from "../src/internal.js";
import { catalog, fit as fitTo, train } from "./trainer.js";

const quiet = { threads: 1, onWarning() {} };
const assessor = assessorOf(catalog);
/** Skewed, so that the mean and the median differ. Every fourth row has no weight. */
const rows = drawn(200, (draw, row) => {
  const x = draw();
  return { x, w: +(row % 4 > 0), y: 10 * x ** 3 + draw() };
});
const labels = rows.filter(({ w }) => w > 0).map(({ y }) => y);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

async function assessed(objective) {
  const model = await train(rows, { target: "y", weight: "w", objective, rounds: 4, ...quiet });
  const predictor = new Predictor(model, { weight: "w", ...quiet }, assessor.options);
  const encoded = predictor.encode(rows, { labelled: true, ...assessor.labelOptions(predictor) });
  return { model, ...(await assessor.assess(predictor, rows, encoded, encoded.rows)) };
}

test.each([
  ["reg:squarederror", mean(labels)],
  ["reg:absoluteerror", labels.toSorted((a, b) => a - b)[labels.length >> 1]],
])(
  "under %s, rows of some weight are scored beside their best constant",
  async (name, constant) => {
    const { model, margins, scores, curves } = await assessed(name);
    const predictions = rows.filter(({ w }) => w > 0).map((row) => model.predict(row));
    const errorOf = (at) => mean(labels.map((label, row) => Math.abs(label - at(row))));
    expect(Array.from(margins)).toEqual(predictions);
    expect(scores.find(({ metric }) => metric === "mae")).toMatchObject({
      score: expect.closeTo(
        errorOf((row) => predictions[row]),
        4,
      ),
      baseline: expect.closeTo(
        errorOf(() => constant),
        3,
      ),
    });
    expect(curves[0].points.at(-1)).toEqual([4, scores[0].score]);
  },
);

test("a model keeps its out-of-fold predictions only under the option report", async () => {
  const options = { target: "y", weight: "w", rounds: 4, eta: 0.3, folds: 2, ...quiet };
  const [kept, plain] = [
    await fitTo(rows, { ...options, report: true }),
    await fitTo(rows, options),
  ];
  expect(assessor.outOfFold(new Predictor(plain))).toBeUndefined();
  const { scored } = assessor.outOfFold(new Predictor(kept));
  const squares = labels.map((label, row) => (label - scored.margins[row]) ** 2);
  expect([scored.rows.rows, scored.heldOut.folds]).toEqual([labels.length, 2]);
  // The summary has the mean of the folds' scores, which is near the score of all their rows.
  expect(Math.sqrt(mean(squares))).toBeCloseTo(kept.summary.scores.rmse.score, 1);
});
