// A node's sample of very many features costs no list of them.
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { expect, test } from "vitest";
import { boost } from "../src/index.js";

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
