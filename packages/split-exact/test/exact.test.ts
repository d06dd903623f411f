import { singleProcess } from "@gbt/core";
import { withExecutor } from "@gbt/runtime";
import { splitFinderContract } from "@gbt/split-core";
import { expect, test } from "vitest";
import { exact } from "../src/index.js";

test.each(splitFinderContract(exact(), { exhaustiveUpTo: 10_000, tables: 40 }))(
  "$name",
  ({ run }) => run(),
);

test("a column too long for scratch and for the usual blocks", () =>
  withExecutor({ threads: 1 }, async (executor) => {
    const rows = 600_000;
    // Every value from 0 up, shuffled. The gradient changes at 100,000 and at 450,001.
    const values = Float32Array.from({ length: rows }, (_, row) => (row * 7919) % rows);
    const data = {
      features: [{ name: "x" }],
      rows,
      offset: 0,
      totalRows: rows,
      batches: () => [values],
    };
    const regularisation = { lambda: 0, alpha: 0, maxDeltaStep: 0, minChildWeight: 0 };
    const search = await exact().prepare(data, {
      executor,
      collective: singleProcess,
      regularisation,
      minGain: 1e-6,
    });
    const pairs = executor.arena.allocate(Float32Array, 2 * rows).fill(1);
    for (let row = 0; row < rows; row++)
      pairs[2 * row] = values[row] < 100_000 ? -1 : values[row] <= 450_000 ? 0 : 5;
    await search.startTree({ pairs, gradScale: 2 ** 38, hessScale: 2 ** 38 }, [0]);
    const find = (...nodes) =>
      search.findSplits(
        nodes.map((node) => ({ node, features: [0], bounds: [-Infinity, Infinity], last: false })),
      );

    const [root] = await find(0);
    expect(root).toMatchObject({ missingLeft: true, left: { grad: -100_000 } });
    expect(root.rule).toBe(450_000.5);
    await search.applySplits([{ node: 0, left: 1, right: 2 }]);
    expect(await find(1, 2)).toMatchObject([
      { rule: 99_999.5, right: { grad: 0, hess: 350_001 } },
      null,
    ]);
  }));

test("asks the booster to prune after growth, and records its settings", () => {
  const { prunesAfterGrowth, parameters } = exact({ maxCatToOnehot: 9 });
  expect([prunesAfterGrowth, parameters]).toEqual([
    true,
    { maxCatToOnehot: 9, maxCatThreshold: 64 },
  ]);
});

test("refuses bad options", () => {
  expect(() => exact({ maxBin: 9 })).toThrow('Unknown parameter "maxBin"');
  expect(() => exact({ max_cat_threshold: 0 })).toThrow(
    "maxCatThreshold must be an integer, 1 or more",
  );
});
