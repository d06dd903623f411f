// search.test.ts holds the search of pages in memory to a plain twin. Every other way must give its trees.
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { binRows } from "../src/bins/binned-rows.js";
import { chooseCuts } from "../src/cuts/cuts.js";
import { hist } from "../src/index.js";
import { pagedSearch } from "../src/nodes/paged-rows.js";
import { sparseSearch } from "../src/sparse/search.js";
import { WHOLE_TREES } from "../src/whole-trees/estimates.js";
import { growNodeByNode } from "./grow.js";
import { randomStream, withRows } from "./setup.js";

const regularisation = { lambda: 1, alpha: 0, maxDeltaStep: 0, minChildWeight: 1 };
const SETTINGS = { maxBin: 256, maxCatToOnehot: 4, maxCatThreshold: 64, histogramMemory: 64 };
const RULES = { maxDepth: 4, maxLeaves: Infinity, leafWise: false, gamma: 0 };

/** Checks that `growerOf` gives the trees and the margins of the pages' search. */
function checkSameTrees(
  { table, seed = 0, threads = 1, outputs = 1, settings = SETTINGS, rules = RULES },
  growerOf,
) {
  return withRows({ ...table, threads, regularisation, minGain: 1e-6 }, async (data, context) => {
    const { arena } = context.executor;
    const draw = randomStream(seed + 1);
    const requests = Array.from({ length: outputs }, (_, output) => {
      const pairs = arena.allocate(Float32Array, 2 * data.rows);
      for (let row = 0; row < data.rows; row++) {
        const signal = (table.columns[row % table.columns.length][row] % 3 || 0) / 2;
        if (draw() > 0.2) pairs.set([signal - draw(), 0.1 + draw()], 2 * row);
      }
      const gradients = { pairs, gradScale: 2 ** 40, hessScale: 2 ** 41 };
      return {
        gradients,
        output,
        eta: 0.5,
        featureKeys: { tree: 0, level: 0, node: 0 },
        thresholdKey: 0,
      };
    });
    const nodeByNode = (search) => ({
      batchSize: 1,
      grow: async ([request], margins) => [
        await growNodeByNode(search, data.features.length, rules, request, margins, regularisation),
      ],
      close: () => search.close?.(),
    });
    async function growAll(grower) {
      const margins = arena.allocate(Float32Array, outputs * data.rows);
      const trees = [];
      for (let first = 0; first < outputs; first += grower.batchSize)
        trees.push(
          ...(await grower.grow(requests.slice(first, first + grower.batchSize), margins)),
        );
      await grower.close?.();
      return { trees, margins };
    }

    const expected = await growAll(nodeByNode(await hist(settings).prepare(data, context)));
    const { trees, margins } = await growAll(await growerOf(data, context, nodeByNode));
    expect(trees).toEqual(expected.trees);
    expect(margins.findIndex((margin, i) => margin !== expected.margins[i])).toBe(-1);
    return trees;
  });
}

function tableOf(seed, rows, kinds) {
  const draw = randomStream(seed);
  return {
    columns: kinds.map(({ values, usual, share = 0 }) =>
      Float32Array.from({ length: rows }, () =>
        draw() < share ? usual : Math.floor(values * draw()),
      ),
    ),
    levels: kinds.map(({ values, categorical }) => (categorical ? values : undefined)),
  };
}

test("whole trees, however the work is divided", async () => {
  const usual = { ...WHOLE_TREES };
  onTestFinished(() => Object.assign(WHOLE_TREES, usual));
  const kind = fc.record({
    values: fc.constantFrom(2, 2, 5, 40, 300),
    categorical: fc.constantFrom(false, false, false, true),
    usual: fc.constant(NaN),
    share: fc.constantFrom(0, 0.2),
  });
  const cases = fc.record({
    seed: fc.nat(),
    kinds: fc.array(kind, { minLength: 1, maxLength: 12 }),
    threads: fc.constantFrom(1, 3),
    outputs: fc.constantFrom(1, 3),
    histogramMemory: fc.constantFrom(64, 1e-6),
    rules: fc.record({
      maxDepth: fc.constantFrom(1, 3, 6),
      maxLeaves: fc.constantFrom(Infinity, 7, 20),
      leafWise: fc.boolean(),
      gamma: fc.constantFrom(0, 0.5),
    }),
    limits: fc.record({
      pageRows: fc.constantFrom(usual.pageRows, 100),
      cachedBytes: fc.constantFrom(usual.cachedBytes, 0),
      leastSaving: fc.constant(0),
    }),
  });
  let nodes = 0;
  await fc.assert(
    fc.asyncProperty(cases, async ({ seed, kinds, histogramMemory, limits, ...given }) => {
      Object.assign(WHOLE_TREES, limits);
      const featureCounts = { tree: kinds.length, level: kinds.length, node: kinds.length };
      const rules = { ...given.rules, featureCounts, numbersLeaves: false };
      const trees = await checkSameTrees(
        { ...given, seed, table: tableOf(seed, 700, kinds) },
        (data, context) =>
          hist({ histogramMemory }).prepare.wholeTrees(data, context, rules, given.outputs),
      );
      nodes += trees[0].left.length;
    }),
    { numRuns: 40 },
  );
  expect(nodes).toBeGreaterThan(300);
});

test.each([
  ["missing", NaN],
  ["zero", 0],
])("sorted columns, whose absent entries are %s", async (absent, usual) => {
  const rows = 2000;
  const kinds = [3, 900, 900, 9].map((values) => ({
    values,
    categorical: values === 9,
    usual,
    share: 0.7,
  }));
  const table = tableOf(1, rows, kinds);
  const entries = table.columns[0].length * kinds.length;
  const cellAt = (cell) => table.columns[cell % kinds.length][Math.floor(cell / kinds.length)];
  const stored = [...Array(entries).keys()].filter((cell) => !Object.is(cellAt(cell), usual));
  const offsets = new Uint32Array(rows + 1);
  for (const cell of stored) offsets[Math.floor(cell / kinds.length) + 1]++;
  for (let row = 0; row < rows; row++) offsets[row + 1] += offsets[row];
  const indices = Uint32Array.from(stored, (cell) => cell % kinds.length);
  const sparse = { offsets, indices, values: Float32Array.from(stored, cellAt), absent };
  const settings = { ...SETTINGS, maxBin: 16 };
  const [tree] = await checkSameTrees({ table, settings }, async (data, context, nodeByNode) =>
    nodeByNode(await sparseSearch({ ...data, sparse }, settings, context)),
  );
  expect(tree.feature).toContain(1);
});

test("pages on disk", async () => {
  // Six pages of 128 KiB. The room is for one that stays, and two windows of one each.
  const table = tableOf(2, 190_000, [{ values: 7 }, { values: 40 }]);
  const room = 800_000;
  const disk = new Uint8Array(1 << 20);
  const calls = { reads: 0, closes: 0 };
  const file = {
    write: (from, position) => disk.set(from, position),
    async readAhead(into, position) {
      // A page that is used before it has arrived holds the wrong codes.
      into.fill(0);
      await new Promise(setImmediate);
      into.set(disk.subarray(position, position + into.length));
      calls.reads++;
    },
    close: () => calls.closes++,
  };
  await checkSameTrees(
    { table, rules: { ...RULES, maxDepth: 2 } },
    async (data, context, nodeByNode) => {
      const overflow = { storage: { open: () => file }, bytes: room };
      const bins = await binRows(
        data,
        await chooseCuts(data, 256, context),
        context.executor,
        overflow,
      );
      return nodeByNode(pagedSearch(bins, SETTINGS, context));
    },
  );
  expect(calls.reads).toBeGreaterThan(6);
  expect(calls.closes).toBe(1);
});
