import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import { saveModel, train } from "../src/index.js";

const { features, amount, weights } = table(70_000);
const SAMPLING = {
  subsample: 0.7,
  colsampleBytree: 0.9,
  colsampleBylevel: 0.9,
  colsampleBynode: 0.8,
  seed: 11,
};
const digest = (model) => createHash("sha256").update(saveModel(model)).digest("hex").slice(0, 16);

const CASES = [
  ["regression", amount, { rounds: 30, maxBin: 1000 }],
  [
    "binary",
    amount.map((y) => y > 3),
    { rounds: 15, growPolicy: "lossguide", maxLeaves: 30, maxDepth: 0 },
  ],
  ["multiclass", amount.map((y) => `class ${Math.floor(y) % 3}`), { rounds: 8, maxDepth: 8 }],
];
const run = (y, options) =>
  train({ ...features, weights, y }, { target: "y", weight: "weights", ...SAMPLING, ...options });

test.each(CASES)(
  "%s: the same bytes at 1, 2, 3 and 8 threads, and under any histogram budget",
  async (_, y, options) => {
    const digests = [];
    for (const more of [
      { threads: 1 },
      { threads: 2 },
      { threads: 3 },
      { threads: 8 },
      { threads: 2, histogramMemory: 0.001 },
    ]) {
      digests.push(digest(await run(y, { ...options, ...more })));
    }
    expect(new Set(digests).size).toBe(1);
    // And the same on every machine. A change here changes every user's next model.
    expect(digests[0]).toMatchSnapshot();
  },
);

test("concurrent runs give the models that they give alone", async () => {
  const alone = [];
  for (const [, y, options] of CASES) alone.push(digest(await run(y, { ...options, threads: 1 })));
  const together = await Promise.all(
    CASES.map(([, y, options]) => run(y, { ...options, threads: 3 })),
  );
  expect(together.map(digest)).toEqual(alone);
});

test("rows of zero weight give the same bytes as no such rows", async () => {
  const small = table(3000);
  const rows = rowsOf({
    ...small.features,
    w: small.weights,
    y: small.amount.map((y) => `c${Math.floor(y) % 3}`),
  });
  rows.splice(5, 0, {
    x: Infinity,
    gappy: -50,
    colour: "only here",
    shop: "s0",
    noise: "word",
    w: 0,
    y: "another class",
  });
  const options = { target: "y", weight: "w", rounds: 5, ...SAMPLING };
  expect(saveModel(await train(rows, options))).toBe(
    saveModel(
      await train(
        rows.filter(({ w }) => w > 0),
        options,
      ),
    ),
  );
});
