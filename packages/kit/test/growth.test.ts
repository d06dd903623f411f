// Costs that must not grow faster than the job, by what is counted and not by the clock.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { boost } from "@gbt/booster";
import { random, randomKey } from "@gbt/core";
import { squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { expect, onTestFinished, test, vi } from "vitest";
import { DMatrix, predictMatrix, readModel, shapValues, train } from "../src/index.js";
import { table } from "./tables.js";

const { features, amount } = table(60);
const data = { ...features, y: amount };
const usual = { target: "y", maxDepth: 2, threads: 1, onWarning() {} };

/** Sparse rows whose few entries are spread over all the columns, and crowd in the first. */
function wideRows(columns) {
  const [rows, each] = [400, 6];
  const draw = (purpose, index) => random(randomKey(columns, purpose), index);
  const indices = Array.from({ length: rows * each }, (_, at) => {
    const part = Math.floor(columns / each);
    return (at % each) * part + Math.floor(part * draw("column", at) ** 8);
  });
  const offsets = Array.from({ length: rows + 1 }, (_, row) => row * each);
  const values = indices.map((_, at) => draw("value", at));
  const labels = offsets.slice(1).map((_, row) => draw("label", row));
  return DMatrix.csr({ offsets, indices, values }, { columns, labels });
}

/** Trains with hist, whose queries first pass through `change`. */
function treesWith(change, matrix, options) {
  const finder = hist();
  async function prepare(data, context) {
    const search = await finder.prepare(data, context);
    const findSplits = search.findSplits.bind(search);
    return Object.assign(search, { findSplits: (nodes) => findSplits(nodes.map(change)) });
  }
  const splitFinder = { ...finder, prepare };
  return boost(matrix, { objective: squaredError, splitFinder, rounds: 3, ...options }).then(
    ({ trees }) => trees,
  );
}

test.each([
  [80_000, { colsampleBynode: 0.5 }],
  [1001, { colsampleBylevel: 0.3, threads: 3 }],
  [2003, { colsampleBytree: 0.8, colsampleBylevel: 0.7, colsampleBynode: 0.1, threads: 1 }],
])("among %i sparse columns, no node's sample is listed: %j", async (columns, options) => {
  let listed = 0;
  function watch(query) {
    const { get, value } = Object.getOwnPropertyDescriptor(query, "features");
    listed += value?.length ?? 0;
    return Object.defineProperty(query, "features", {
      get() {
        listed += get().length;
        return get();
      },
    });
  }
  const matrix = wideRows(columns);
  const trees = await treesWith(watch, matrix, options);
  expect(listed).toBe(0);
  expect(trees[0].left.length).toBeGreaterThan(10);
  // A copy of a query holds the list.
  expect(trees).toEqual(await treesWith((query) => ({ ...query }), matrix, options));
});

test.each([predictMatrix, shapValues])(
  "calls of %o at once share a few memories",
  async (score) => {
    const model = await train(data, { ...usual, rounds: 3 });
    const alone = await score(model, features);
    const { Memory } = WebAssembly;
    let made = 0;
    WebAssembly.Memory = new Proxy(Memory, {
      construct(_, [options]) {
        made++;
        return new Memory(options);
      },
    });
    onTestFinished(() => {
      WebAssembly.Memory = Memory;
    });
    const results = await Promise.all(Array.from({ length: 300 }, () => score(model, features)));
    expect(results).toEqual(results.map(() => alone));
    expect(made).toBeLessThan(5);
  },
);

/** The sizes of the files that are saved, while the clock moves this much in a round. */
async function checkpointSizes(milliseconds, options) {
  const folder = mkdtempSync(join(tmpdir(), "gbt-growth-"));
  const checkpoint = join(folder, "run.json");
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const sizes = new Set();
  const onRound = () => {
    now += milliseconds;
    sizes.add(statSync(checkpoint, { throwIfNoEntry: false })?.size);
  };
  try {
    await train(data, { ...usual, rounds: 400, checkpoint, onRound, ...options });
    expect((await readModel(checkpoint)).rounds).toBe(400);
    onRound();
  } finally {
    clock.mockRestore();
    rmSync(folder, { recursive: true });
  }
  return [...sizes].filter(Boolean);
}

test("the checkpoints of quick rounds come to a few times the last one's size", async () => {
  const sizes = await checkpointSizes(0);
  // Twice for the early rounds, once for the last, and the headers. Saving every time makes it 20.
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(4 * sizes.at(-1));
});

test("slow rounds, and a stated interval, are saved every time", async () => {
  expect(await checkpointSizes(100)).toHaveLength(40);
  expect(await checkpointSizes(0, { checkpointEvery: 10 })).toHaveLength(40);
});
