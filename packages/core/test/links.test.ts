import fc from "fast-check";
import { expect, test } from "vitest";
import { applyLink, asLoss, classCount, inverseLink, taskOf } from "../src/index.js";

const softplus = (x) => Math.log1p(Math.exp(x));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const softmax = (row) => row.map((m) => Math.exp(m) / sum(row.map(Math.exp)));
/** Each link of one row, written out afresh. */
const PLAIN = {
  identity: (row) => row,
  logistic: (row) => row.map((m) => 1 / (1 + Math.exp(-m))),
  exp: (row) => row.map(Math.exp),
  softmax,
  argmax: softmax,
  step: (row) => row.map((m) => +(m > 0)),
  sorted: (row) => row.toSorted((a, b) => a - b),
  expectile: (row) =>
    row.map((_, k) => row[0] + sum(row.slice(1, k + 1).map((m) => softplus(m) + 1e-6))),
  square: (row) => row.map((m) => Math.sign(m) * m * m),
};
const row = fc.array(fc.float({ min: -4, max: 4, noNaN: true }), { minLength: 3, maxLength: 3 });
const close = (values, digits) => values.map((value) => expect.closeTo(value, digits));

function linked(link, rows) {
  const values = Float64Array.from(rows.flat());
  applyLink(link, values, 3, values);
  return [...values];
}

test.each(Object.keys(PLAIN))("the %s link follows its formula, row by row", (link) =>
  fc.assert(
    fc.property(fc.array(row, { maxLength: 3 }), (rows) => {
      expect(linked(link, rows)).toEqual(close(rows.flatMap(PLAIN[link]), 9));
    }),
  ),
);

test.each(["identity", "logistic", "exp", "expectile"])("the %s link is undone", (link) =>
  fc.assert(
    fc.property(row, (margins) => {
      expect(inverseLink(link, linked(link, [margins]))).toEqual(close(margins, 3));
    }),
  ),
);

test.each([
  [{ link: "identity" }, 1, "regression", 0],
  [{ link: "logistic" }, 1, "classification", 2],
  [{ link: "logistic" }, 3, "classification", 0],
  [{ link: "step" }, 1, "classification", 2],
  [{ link: "argmax" }, 5, "classification", 5],
  [{ link: "logistic", task: "regression" }, 1, "regression", 2],
  [{ link: "identity", scope: "group" }, 1, "ranking", 0],
  [{ link: "exp", intervals: true }, 1, "survival", 0],
])("%j with %i outputs is for %s, of %i classes", (traits, outputs, task, classes) => {
  expect([taskOf(traits), classCount(traits.link, outputs)]).toEqual([task, classes]);
});

test("as a loss, a better score is a lower one", () => {
  const metrics = [{}, { higherIsBetter: true }, { bestAt: 1 }];
  expect(metrics.map((metric) => asLoss(metric, 0.25))).toEqual([0.25, -0.25, 0.75]);
});
