import { mae } from "@gbt/metrics";
import { loadModel, saveModel } from "@gbt/model";
import { absoluteError, rankPairwise } from "@gbt/objectives";
import { exact } from "@gbt/split-exact";
import { expect, test, vi } from "vitest";
import { table } from "../../../testing/tables.js";
import { train } from "./training.js";

const { features, amount, weights } = table(300);
const data = { ...features, y: amount };
const valid = { ...table(100, 1).features, y: table(100, 1).amount };
const usual = {
  rounds: 14,
  maxDepth: 3,
  subsample: 0.6,
  colsampleBynode: 0.7,
  onWarning() {},
};
const run = (options, rows = data) => train(rows, { ...usual, ...options });

/** Keeps the last text that it was given, and the length of each. */
function store(settings) {
  return {
    name: "the store",
    every: 10,
    sizes: [],
    ...settings,
    async load() {
      return this.text;
    },
    async save(text) {
      this.text = text;
      this.sizes.push(text.length);
    },
  };
}

async function abortAfter(round, options, rows = data) {
  const control = new AbortController();
  const onRound = (report) => report.round === round && control.abort();
  await expect(run({ ...options, signal: control.signal, onRound }, rows)).rejects.toThrow(
    "aborted",
  );
}

test.each([
  [{}],
  [{ splitFinder: exact(), boosting: "gradient", metrics: [mae] }],
  [{ rateDrop: 0.3, sampleType: "weighted", valid, earlyStoppingRounds: 5 }],
  [{ valid, earlyStoppingRounds: 3, eta: 1 }],
  [{ eta: (round) => 1 / round, numParallelTree: 2 }],
  [
    { objective: absoluteError, weight: "w" },
    { ...data, w: weights },
  ],
  [{ target: "colour" }],
  [{ target: "colour", multiStrategy: "multi_output_tree", rateDrop: 0.3 }],
  [{ target: "colour", multiStrategy: "multi_output_tree", sketchSize: 1 }],
  [{ samplingMethod: "gradient_based", extraTrees: true, featureWeights: { x: 3 } }],
  [{ minDataInLeaf: 10, catSmooth: 5, catL2: 2, minDataPerGroup: 20 }],
  [{ objective: rankPairwise({ lambdarankPairMethod: "mean" }), group: "shop" }],
])("resumed twice, case %# gives the bytes of one run", async (options, rows = data) => {
  const whole = saveModel(await run(options, rows));
  const checkpoint = store();
  await abortAfter(2, { ...options, checkpoint }, rows);
  expect(loadModel(checkpoint.text).rounds).toBe(2);
  await abortAfter(4, { ...options, checkpoint: Object.assign(checkpoint, { every: 0 }) }, rows);
  checkpoint.every = 10;
  const rounds = [];
  const again = {
    ...options,
    checkpoint,
    threads: 2,
    onRound: ({ round }) => rounds.push(round),
  };
  expect(saveModel(await run(again, rows))).toBe(whole);
  expect(rounds[0]).toBe(5);
  // Once it is complete, there is nothing left to train.
  expect([saveModel(await run(again, rows)), new Set(rounds).size]).toEqual([whole, rounds.length]);
});

test("it resumes on top of an initial model, and refuses another", async () => {
  const initModel = await run({ rounds: 3 });
  const checkpoint = store();
  await abortAfter(6, { initModel, checkpoint });
  await expect(
    run({
      initModel: await run({ rounds: 3 }, { ...data, y: data.y.toReversed() }),
      checkpoint,
    }),
  ).rejects.toThrow("another initModel");
  expect(saveModel(await run({ initModel, checkpoint }))).toBe(saveModel(await run({ initModel })));
});

const swapped = ([a, b, ...rest]) => [b, a, ...rest];
test.each([
  [{ maxDepth: 4 }, data, "maxDepth was 3, and is now 4"],
  [{ rounds: 15 }, data, "rounds was 14"],
  [{ seed: 1 }, data, "seed was 0"],
  [{ objective: absoluteError }, data, "objective was"],
  [{ valid }, data, "other validation data"],
  [{ ignore: "noise" }, data, "other columns"],
  [{}, { ...data, x: swapped(data.x) }, "other training data"],
  [{}, { ...data, y: swapped(data.y) }, "other training data"],
  [{ weight: "w" }, { ...data, w: data.x.map((_, row) => (row ? 1 : 2)) }, "other training data"],
])(
  "resuming with other options or rows is refused %#, and the checkpoint stays",
  async (options, rows, message) => {
    const checkpoint = store();
    await abortAfter(3, { checkpoint });
    const before = checkpoint.text;
    await expect(run({ ...options, checkpoint }, rows)).rejects.toThrow(message);
    expect(checkpoint.text).toBe(before);
  },
);

test("resuming with another positive class is refused", async () => {
  const options = { rounds: 2, scalePosWeight: 3, checkpoint: store() };
  const rows = { x: data.x, y: data.y.map((y) => y > 3) };
  await train(rows, options);
  await expect(train(rows, { ...options, positiveClass: false })).rejects.toThrow(
    "positiveClass was true",
  );
});

test("a model is not resumed from", async () => {
  const checkpoint = store({ text: saveModel(await run({ rounds: 1 })) });
  await expect(run({ checkpoint })).rejects.toThrow("a model, not a checkpoint");
});

/** The sizes of the texts that are saved, while the clock moves this much in a round. */
async function savedSizes(milliseconds, sparing) {
  const { features, amount } = table(60);
  const checkpoint = store({ sparing });
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const onRound = () => {
    now += milliseconds;
  };
  try {
    const options = { rounds: 400, maxDepth: 2, threads: 1, checkpoint, onRound };
    await train({ ...features, y: amount }, options);
  } finally {
    clock.mockRestore();
  }
  expect(loadModel(checkpoint.text).rounds).toBe(400);
  return checkpoint.sizes;
}

test("the checkpoints of quick rounds come to a few times the last one's size", async () => {
  const sizes = await savedSizes(0, true);
  // Twice for the early rounds, once for the last, and the headers. Saving every time makes it 20.
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(4 * sizes.at(-1));
});

test("slow rounds, and a store that is not sparing, are saved every time", async () => {
  expect(await savedSizes(100, true)).toHaveLength(40);
  expect(await savedSizes(0, false)).toHaveLength(40);
});
