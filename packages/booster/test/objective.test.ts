import { saveModel } from "@gbt/model";
import { logistic, softmax, squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { expect, test } from "vitest";
import { arrays, matrix, run } from "./data.js";

const ROWS = 20_000;
const base = {
  ...arrays(ROWS),
  weights: Float32Array.from({ length: ROWS }, (_, row) => (row % 5) / 3),
};
const classes = (count) =>
  matrix({ ...base, labels: base.labels.map((label) => Math.floor(label) % count) });
const data = matrix(base);
const custom = (gradients) => ({ name: "mine", link: "identity", gradients });

test.each([
  [squaredError, data],
  [logistic, classes(2)],
  [softmax(3), classes(3)],
])(
  "$0.name trains to the same bytes through its function as through its kernel",
  async (objective, given) => {
    let calls = 0;
    const gradients = (block, out) => {
      calls++;
      objective.gradients(block, out);
    };
    expect(saveModel(await run(given, { objective: { ...objective, gradients } }))).toBe(
      saveModel(await run(given, { objective })),
    );
    expect(calls).toBeGreaterThanOrEqual(5);
  },
);

test("blocks cover the rows of positive weight, in order, each with its offset", async () => {
  const labels = [];
  const gradients = (block, out) => {
    expect(block.offset).toBe(labels.length);
    labels.push(...block.labels);
    squaredError.gradients(block, out);
  };
  await run(matrix(arrays(40_000)), { objective: custom(gradients), rounds: 1, baseScore: 0 });
  expect(labels).toEqual([...arrays(40_000).labels]);
});

test("an exp link starts from the mean label, and predicts on the labels' scale", async () => {
  const gradients = ({ margins, labels }, { grad, hess }) => {
    hess.set(margins.map(Math.exp));
    grad.set(hess.map((mean, row) => mean - labels[row]));
  };
  const counts = matrix({
    ...arrays(100),
    labels: Array.from({ length: 100 }, (_, row) => (row % 2 ? 1e9 : 3e9)),
  });
  const model = await run(counts, { objective: { ...custom(gradients), link: "exp" } });
  expect(model.predict(counts.values.subarray(0, 10), { rounds: 0 }) / 2e9).toBeCloseTo(1, 5);
});

test("a bad derivative names its round and its original row", async () => {
  let round = 0;
  const spoil = (how) =>
    custom((block, out) => {
      round += block.offset === 0 ? 1 : 0;
      squaredError.gradients(block, out);
      if (round === 3 && block.offset === 0) how(out);
    });
  const attempt = (how) => {
    round = 0;
    return expect(run(data, { objective: spoil(how), baseScore: 0, threads: 2 })).rejects;
  };
  // The fifth row of positive weight is row 6.
  await attempt(({ hess }) => hess.fill(NaN, 4, 5)).toThrow(
    /In round 3, the objective mine gave a hessian of NaN at row index 6/,
  );
  await attempt(({ grad }) => grad.fill(-Infinity, 4)).toThrow(
    /gradient of -Infinity at row index 6/,
  );
  await attempt(({ grad }) => {
    grad.fill(NaN, 4);
    throw new Error("oops");
  }).toThrow(/In round 3, the objective mine threw at or after row index 6: Error: oops/);
});

test.each([
  [
    data,
    { objective: custom(({ margins }, { grad }) => grad.set(margins)) },
    /hessian of NaN.*must fill every entry/,
  ],
  [data, { objective: "reg:squarederror" }, "objective must be an object"],
  [data, { objective: { ...squaredError, link: "sigmoid" } }, "objective.link must be one of"],
  [
    data,
    { objective: { ...squaredError, parameters: { a: NaN } } },
    "objective.parameters.a is NaN",
  ],
  [data, { splitFinder: hist }, "splitFinder must be a split finder"],
  [
    data,
    { splitFinder: { ...hist(), supports: {} } },
    'does not support categorical features, such as "f1"',
  ],
  [data, { objective: { ...squaredError, outputs: 2 } }, "must fill every entry"],
  [data, { maxBin: 16 }, 'Unknown parameter "maxBin"'],
  [data, { eta: 1e38, rounds: 50 }, /diverged|stays finite/],
  [
    data,
    { objective: logistic },
    /row index \d+, the label is .* binary:logistic needs labels from 0 to 1/,
  ],
  [classes(1), { objective: logistic }, "only one class, 0"],
  [classes(2), { objective: logistic, baseScore: 1 }, "must be between 0 and 1"],
  [classes(3), { objective: softmax(2) }, "class indices from 0 to 1"],
  [classes(3), { objective: softmax(3), scalePosWeight: 2 }, "scalePosWeight needs one output"],
  [
    matrix({ ...base, baseMargins: new Float32Array(2 * ROWS) }),
    {},
    "2 base margins a row, but the model has 1 output",
  ],
  [base.values, {}, "Expected a DMatrix"],
])("refuses %#", (given, options, message) => expect(run(given, options)).rejects.toThrow(message));
