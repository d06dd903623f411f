// What a round on the GPU moves and waits for, and how it goes on while the CPU scores.
import { DMatrix } from "@gbt/dmatrix";
import { logloss } from "@gbt/metrics";
import { absoluteError, logistic, softmax, squaredError } from "@gbt/objectives";
import { expect, test } from "vitest";
import { watchedAdapter } from "../../../testing/gpu-adapters.js";
import { profileGpu } from "../src/index.js";
import { modelFile, table, train } from "./training.js";

const DEPTH = 4;
const USUAL = { objective: logistic, maxDepth: DEPTH, maxBin: 32, subsample: 0.7 };

const LABELS = {
  "squared error": (y) => y,
  logistic: (y) => y > 3,
  softmax: (y) => `class ${Math.floor(y) % 4}`,
};
const OBJECTIVES = { "squared error": squaredError, logistic, softmax: softmax(4) };

function dataOf(rows, label = LABELS.logistic, seed = 0) {
  const { features, amount } = table(rows, seed);
  const { shop: _, ...others } = features;
  return { ...others, y: amount.map(label) };
}

/** What the second round adds. */
async function costOfRound(data, options) {
  const totals = [];
  for (const rounds of [1, 2]) {
    const seen = await watchedAdapter();
    await train("gpu", data, { ...USUAL, ...options, rounds });
    totals.push({ bytes: seen.bytesSent + seen.bytesRead, waits: seen.waits });
  }
  return { bytes: totals[1].bytes - totals[0].bytes, waits: totals[1].waits - totals[0].waits };
}

test.each(Object.keys(LABELS))(
  "%s: a round waits once a level, and moves nothing for rows or bins",
  async (name) => {
    const trees = name === "softmax" ? 4 : 1;
    const { bytes, waits } = await costOfRound(dataOf(6000, LABELS[name]), {
      objective: OBJECTIVES[name],
      maxBin: 256,
    });
    expect(waits).toBe(DEPTH);
    expect(bytes).toBeLessThan(300 * 2 ** DEPTH * trees);
  },
);

test("a user's objective moves 12 bytes a margin, and its outputs share their waits", async () => {
  const rows = 5000;
  const objective = {
    name: "own",
    link: "identity",
    outputs: "perTarget",
    gradients({ margins, labels }, { grad, hess }) {
      grad.set(margins.map((margin, at) => margin - labels[at]));
      hess.fill(1);
    },
  };
  const data = dataOf(rows, (y) => y);
  const { bytes, waits } = await costOfRound(data, { objective, target: ["y", "x"] });
  expect(waits).toBe(DEPTH + 1);
  expect(bytes - 2 * 12 * rows).toBeLessThan(2 * 300 * 2 ** DEPTH);
});

test("a profile counts what the adapter sees, and times each shader", async () => {
  const seen = await watchedAdapter();
  const data = dataOf(500);
  const [profile, soFar] = await profileGpu(async (soFar) => {
    await train("gpu", data, { ...USUAL, rounds: 2 });
    return [soFar(), soFar];
  });
  expect([profile.waits, profile.bytesSent]).toEqual([seen.waits, seen.bytesSent]);
  const timed = Object.keys(profile.shaderSeconds).sort().join(" ");
  expect(timed).toBe("draw histogram leaves logistic pick route scan subtract transpose");
  expect(profile.shaderSeconds.histogram).toBeGreaterThan(0);

  // Reading the times is not counted, and nor is a later run.
  const later = await watchedAdapter();
  await train("gpu", data, { ...USUAL, rounds: 2 });
  expect(Math.abs(profile.bytesRead - later.bytesRead)).toBeLessThanOrEqual(4 * later.waits);
  expect(soFar()).toEqual(profile);
});

test("the next round grows while this one is scored, and is dropped if training stops", async () => {
  const seen = await watchedAdapter();
  const [data, valid] = [dataOf(400), dataOf(200, LABELS.logistic, 1)].map((columns) =>
    DMatrix.fromTable(columns, { target: "y" }),
  );
  const calls = [];
  const options = {
    ...USUAL,
    valid,
    metrics: [logloss],
    rounds: 50,
    earlyStoppingRounds: 2,
    eta: (round) => calls.push(`rate ${round}`) && 1 + round / 100,
  };
  const run = async (device, onRound) => {
    calls.length = 0;
    const report = ({ round }) => calls.push(`report ${round}`) && onRound?.(round);
    return [await modelFile(device, data, { ...options, onRound: report }), [...calls]];
  };
  const expected = await run("cpu");
  expect(expected[1]).not.toContain("report 50");
  const ahead = [];
  expect(await run("gpu", (round) => void ahead.push(seen.waits - DEPTH * round))).toEqual(
    expected,
  );
  expect(ahead[0]).toBeGreaterThan(0);
  expect(seen.alive.size).toBe(0);
});

test.each([logistic, absoluteError])(
  "$name: an abort in the middle of a tree leaves nothing",
  async (objective) => {
    const control = new AbortController();
    const seen = await watchedAdapter({ onBuffer: () => seen.waits > 0 && control.abort() });
    const options = { ...USUAL, objective, rounds: 3, signal: control.signal };
    await expect(
      train(
        "gpu",
        dataOf(400, (y) => +(y > 3)),
        options,
      ),
    ).rejects.toThrow("aborted");
    expect([seen.waits < DEPTH, seen.alive.size]).toEqual([true, 0]);
  },
);

test("derivatives that are not finite are refused in the CPU's words", async () => {
  const seen = await watchedAdapter();
  const data = { x: [1, 2, 3, 4], y: [1e30, -1e30, 5, 6] };
  const options = {
    ...USUAL,
    objective: squaredError,
    subsample: 1,
    eta: 1,
    lambda: 0,
    rounds: 5,
    weight: "w",
    weightUnit: 1,
  };
  const failure = (device) =>
    train(device, { ...data, w: [1e10, 1, 1, 1] }, { ...options, baseScore: 0 }).catch(String);
  expect(await failure("cpu")).toMatch(/In round 1, .* gave a gradient of -Infinity at/);
  expect(await failure("gpu")).toBe(await failure("cpu"));
  expect(seen.alive.size).toBe(0);
});

test("training on from a model, and from base margins, gives the CPU's file", async () => {
  await watchedAdapter();
  const data = dataOf(300, LABELS.softmax);
  const objective = OBJECTIVES.softmax;
  const initModel = await train("cpu", data, { ...USUAL, objective, rounds: 2 });
  const offset = { ...dataOf(300), start: data.x };
  for (const [rows, options] of [
    [data, { objective, initModel }],
    [offset, { baseMargin: "start" }],
  ]) {
    const run = (device) => modelFile(device, rows, { ...USUAL, ...options, rounds: 2 });
    expect(await run("gpu")).toBe(await run("cpu"));
  }
});
