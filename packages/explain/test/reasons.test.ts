// shap.test.ts holds shapValues to the definition, and this holds the reasons to shapValues.
import { Model } from "@gbt/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shapInteractions, shapValues, topReasons } from "../src/index.js";
import { randomModel } from "./models.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const byColumn = (reasons, row) =>
  row.map((_, at) => reasons.find(({ column }) => column === `f${at}`)?.contribution ?? 0);
const near = (values) => Array.from(values, (value) => expect.closeTo(value, 5));

test("a row's reasons are its SHAP values, largest first, with its own values", () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        seed: fc.nat(),
        columns: fc.constantFrom(1, 3, 14),
        depth: fc.constantFrom(0, 1, 4, 40),
        outputs: fc.constantFrom(1, 2),
        linear: fc.boolean(),
      }),
      fc.constantFrom(2, "best"),
      async (shape, rounds) => {
        const { model, row: draw } = randomModel(shape);
        const row = draw();
        const options = { rounds, count: 99, ...(shape.outputs > 1 && { of: 1 }) };
        const reasons = topReasons(model, row, options);
        const values = await shapValues(model, [row], { rounds });
        expect(byColumn(reasons, row)).toEqual(near(values.slice(-1 - row.length, -1)));
        const sizes = reasons.map(({ contribution }) => Math.abs(contribution));
        expect(sizes).toEqual(sizes.filter(Boolean).toSorted((a, b) => b - a));
        for (const { column, value } of reasons) expect(value).toBe(row[column.slice(1)]);
        expect(topReasons(model, row, { ...options, count: 2, direction: "down" })).toEqual(
          reasons.filter(({ contribution }) => contribution < 0).slice(0, 2),
        );
      },
    ),
    { seed: 1, numRuns: 40 },
  ));

test("the values of quantiles that cross add up to the sorted predictions", async () => {
  const { model: plain, row } = randomModel({ seed: 3, columns: 3, depth: 4, outputs: 3 });
  const model = new Model({ ...plain, link: "sorted", baseMargin: [0, 0, 0] });
  const rows = Array.from({ length: 20 }, row);
  const predicted = rows.flatMap((own) => model.predict(own));
  expect(predicted).not.toEqual(rows.flatMap((own) => model.predict(own, { output: "margin" })));
  const [values, pairs] = [await shapValues(model, rows), await shapInteractions(model, rows)];
  expect(predicted.map((_, at) => sum(values.subarray(4 * at, 4 * at + 4)))).toEqual(
    near(predicted),
  );
  expect(predicted.map((_, at) => sum(pairs.subarray(16 * at, 16 * at + 16)))).toEqual(
    near(predicted),
  );
  for (const [at, own] of rows.entries())
    expect(byColumn(topReasons(model, own), own)).toEqual(
      near(values.subarray(12 * at + 4, 12 * at + 7)),
    );
});

test.each([
  [1, { of: 0 }, "of has no use"],
  [2, {}, 'of must say which of "0", "1"'],
  [1, { count: 0 }, "count"],
  [1, { top: 3 }, '"top"'],
])("with %i outputs, %j is refused", (outputs, options, message) => {
  const { model, row } = randomModel({ seed: 1, columns: 2, depth: 2, outputs });
  expect(() => topReasons(model, row(), options)).toThrow(message);
});
