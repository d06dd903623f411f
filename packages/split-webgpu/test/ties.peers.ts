// The GPU scores splits for itself. These tables give it many equal and nearly equal gains to choose among.
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { absoluteError, logistic, softmax, squaredError } from "@gbt/objectives";
import fc from "fast-check";
import { expect, test } from "vitest";
import { watchedAdapter } from "../../../testing/gpu-adapters.js";
import { modelFile } from "./training.js";

const RUNS = 120;
const OBJECTIVES = {
  "reg:squarederror": squaredError,
  "binary:logistic": logistic,
  "multi:softprob": softmax(3),
  "reg:absoluteerror": absoluteError,
};

const one = (...values) => fc.noBias(fc.constantFrom(...values));
const sometimes = (...values) => one(...values, ...values.map(() => undefined));

const columns = fc.record({
  values: one(1, 2, 3, 6, 6, 12, 12, 90),
  missing: one(0, 0, 0, 0.3, 0.3, 0.9),
  categorical: one(false, true),
  /** A copy of the column before, or its mirror image, has every gain of that one. */
  twin: one(undefined, undefined, "copy", "mirror"),
  direction: one(0, 1, -1),
});

const tables = fc.record({
  seed: fc.nat(),
  rows: one(12, 36, 72, 300),
  kinds: fc.array(columns, { minLength: 2, maxLength: 6, size: "max" }),
  objective: one(...Object.keys(OBJECTIVES)),
  /** Labels that follow the columns exactly, or not at all; of any size, and far from zero. */
  exact: one(false, true),
  unit: one(1, 1, 1, 0.1, 0.1, 1e-40, 1e17),
  origin: one(0, 0, 3000),
  weighted: one(false, false, true),
  monotone: one(false, false, true),
});

const settings = fc.record({
  lambda: one(0, 0, 0.01, 1, 1, 1, 40),
  alpha: one(0, 0, 0, 0.5),
  maxDeltaStep: one(0, 0, 0.25),
  minChildWeight: one(0, 0, 0, 0.3, 1),
  maxCatToOnehot: sometimes(1, 13),
  maxCatThreshold: sometimes(1, 2, 5),
  unseenMissing: sometimes("heavier"),
  extraTrees: one(false, false, true),
  minDataInLeaf: sometimes(1, 3),
  catSmooth: sometimes(0, 2.5),
  catL2: sometimes(0, 10),
  minDataPerGroup: sometimes(0, 4),
  subsample: sometimes(0.5),
  colsampleBynode: sometimes(0.6),
  baseScore: sometimes(0.5),
  boosting: one("newton", "newton", "newton", "gradient"),
  growPolicy: sometimes("lossguide"),
  maxLeaves: sometimes(7),
  histogramMemory: sometimes(0.001),
});

function matrixOf({ seed, rows, kinds, objective, exact, unit, origin, weighted }) {
  const key = randomKey(seed, "ties");
  let draws = 0;
  const below = (count) => Math.floor(count * random(key, draws++));
  const values = new Float32Array(rows * kinds.length);
  const labels = new Float32Array(rows);
  for (let row = 0, at = 0; row < rows; row++) {
    let sum = 0;
    for (const [column, { values: count, missing, twin }] of kinds.entries()) {
      const own = below(100) < 100 * missing ? NaN : (row + below(2)) % count;
      const before = values[at - 1];
      values[at] = column === 0 || !twin ? own : twin === "copy" ? before : 89 - before;
      sum += values[at++] || 0;
    }
    const grade = exact ? sum : below(6);
    const classes = objective === "binary:logistic" ? 2 : 3;
    labels[row] = (row < classes ? row : grade) % classes;
    if (objective.startsWith("reg:")) labels[row] = (labels[row] + origin) * unit;
  }
  return DMatrix.dense(values, {
    rows,
    columns: kinds.length,
    labels,
    weights: weighted ? Float32Array.from(labels, () => [0.1, 1, 1, 3][below(4)]) : undefined,
    categorical: [...kinds.keys()].filter((column) => kinds[column].categorical),
  });
}

test("tables made to tie give the CPU's file, under any settings", async () => {
  await watchedAdapter();
  let withSplits = 0;
  const check = async (table, given) => {
    const { objective, kinds, monotone, seed } = table;
    const directions = kinds.map(({ categorical, direction }) => (categorical ? 0 : direction));
    const boosting = objective === "reg:absoluteerror" || monotone ? "newton" : given.boosting;
    const options = {
      ...given,
      boosting,
      monotoneConstraints: monotone ? directions : undefined,
      objective: OBJECTIVES[objective],
      seed,
      rounds: 2,
      maxDepth: 4,
      eta: 1,
    };
    const run = (device) => modelFile(device, matrixOf(table), options);
    const expected = await run("cpu");
    expect(await run("gpu")).toBe(expected);
    withSplits += +JSON.parse(expected).trees.some(({ left }) => left.length > 3);
  };
  await fc.assert(fc.asyncProperty(tables, settings, check), { numRuns: RUNS, endOnFailure: true });
  expect(withSplits).toBeGreaterThan(RUNS / 2);
});
