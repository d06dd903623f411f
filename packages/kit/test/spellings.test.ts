// However a row arrives, it must get the same prediction.
import { expect, test } from "vitest";
import { DMatrix, predictMatrix, train } from "../src/index.js";

const repeat = (cells) => Array.from({ length: 60 }, (_, row) => cells[row % cells.length]);

async function trained(z, options = {}) {
  const warnings = [];
  const onWarning = (text) => warnings.push(text);
  const y = repeat(z.map((_, i) => 10 * i));
  return {
    model: await train({ z: repeat(z), y }, { target: "y", onWarning, ...options }),
    warnings,
  };
}

/** The rounded predictions for these cells, which must agree in every form. */
async function predictions(model, z) {
  const single = z.map((cell) => model.predict({ z: cell }));
  for (const data of [{ z }, z.map((cell) => ({ z: cell })), DMatrix.fromTable({ z })]) {
    expect([...(await predictMatrix(model, data, { onWarning() {} }))]).toEqual(single);
  }
  return single.map((value) => Math.abs(Math.round(value)));
}

test("by name a number is the category itself, however training spelled it", async () => {
  for (const z of [
    [1, 2, 3],
    ["1.0", "2.0", "3.0"],
  ]) {
    const { model } = await trained(z, { categorical: "z" });
    expect(await predictions(model, [2, 1])).toEqual([10, 0]);
    const codes = DMatrix.dense([2, 1], { rows: 2, columns: 1 });
    expect([...(await predictMatrix(model, codes))]).toEqual([
      model.predict([2]),
      model.predict({ z: 2 }),
    ]);
  }
  const { model } = await trained(["True", "False", "07", "7.0"]);
  expect([true, false].map((z) => Math.abs(Math.round(model.predict({ z }))))).toEqual([0, 10]);
  expect(() => model.predict({ z: 7 }, { strict: true })).toThrow("not seen in training");
});

test("a declared number is missing in every form of a feature, but never in a label", async () => {
  const { model } = await trained([1, 2, -999.9], { missing: [-999.9, 0] });
  expect(await predictions(model, [-999.9, Math.fround(-999.9), null, "", -5])).toEqual([
    20, 20, 20, 20, 0,
  ]);
  const dense = DMatrix.dense([-999.9], { rows: 1, columns: 1 });
  expect([model.predict([-999.9]), ...(await predictMatrix(model, dense))].map(Math.round)).toEqual(
    [20, 20],
  );
});

test("a model without names matches f0, f1, … by name, and warns when it must go by position", async () => {
  const model = await train(
    DMatrix.dense(repeat([0, 5, 1, 5]), {
      rows: 30,
      columns: 2,
      labels: repeat([0, 10]).slice(30),
    }),
  );
  const expected = [model.predict([1, 0])];
  const warnings = [];
  const options = { onWarning: (text) => warnings.push(text) };
  for (const form of [(rows) => rows, DMatrix.fromTable]) {
    expect([...(await predictMatrix(model, form([{ f1: 0, f0: 1 }]), options))]).toEqual(expected);
    expect([...(await predictMatrix(model, form([{ b: 1, a: 0 }]), options))]).toEqual(expected);
  }
  expect(warnings).toEqual(Array(2).fill(expect.stringContaining('in the order given: "b", "a"')));
});

test("multi:softmax warns when its indices could be taken for the labels", async () => {
  expect((await trained([1, 2, 3], { objective: "multi:softmax" })).warnings).toEqual([
    expect.stringContaining('output "class"'),
  ]);
});

test("validation sets that could mislead are refused, or warned of", async () => {
  const set = { z: [1], y: [0] };
  const attempt = (options) => expect(trained([1, 2], options)).rejects;
  await attempt({ valid: { 2024: set, 2023: set }, earlyStoppingRounds: 1 }).toThrow(
    "reorders names",
  );
  await attempt({ valid: [[set], [set]] }).toThrow("by name, not in an array");
  await attempt({ valid: { early: set, late: { z: [1], y: [null] } } }).toThrow(
    'row index 0 of "late"',
  );

  const warnings = [];
  const matrix = (more) => DMatrix.dense([1, 2], { rows: 2, columns: 1, labels: [1, 2], ...more });
  await train(matrix({ baseMargins: [5, 5] }), {
    valid: matrix(),
    rounds: 1,
    onWarning: (text) => warnings.push(text),
  });
  expect(warnings).toEqual([expect.stringContaining('"valid" has none')]);
});
