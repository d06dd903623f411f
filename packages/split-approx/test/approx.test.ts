import { random, randomKey, singleProcess } from "@gbt/core";
import { withExecutor } from "@gbt/runtime";
import { splitFinderContract } from "@gbt/split-core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { approx } from "../src/index.js";

const regularisation = { lambda: 0, alpha: 0, maxDeltaStep: 0, minChildWeight: 0 };

/** Feature 0 is under test, and feature 1 marks the rows of a node. The rest make sparse data sparse. */
function rowsOf(values, marks, sparse) {
  const rows = values.length;
  const cells = Float32Array.from({ length: 2 * rows }, (_, i) => (i % 2 ? marks : values)[i >> 1]);
  const features = Array.from({ length: sparse ? 40 : 2 }, (_, i) => ({ name: `f${i}` }));
  const offsets = Uint32Array.from({ length: rows + 1 }, (_, row) => 2 * row);
  const indices = Uint32Array.from(cells, (_, i) => i % 2);
  return {
    features,
    rows,
    offset: 0,
    totalRows: rows,
    batches: () => [cells],
    sparse: sparse && { offsets, indices, values: cells, absent: sparse },
  };
}

const BOUNDS = [-Infinity, Infinity];

/**
 * Finds a node's candidates one by one: when the gradients step at a value, that split is the best
 * if it is a candidate. Checks their number, and how far each value is from the one below it.
 */
function checkCandidates({ proposal, seed, maxBin, zeros, missing, sparse }) {
  const rows = 160;
  const draws = (purpose) =>
    Array.from({ length: rows }, (_, row) => random(randomKey(seed, purpose), row));
  const values = draws("value").map((u, row) =>
    row % 10 < missing ? NaN : Math.abs(u - 0.5) < zeros ? 0 : Math.fround(u - 0.5),
  );
  // Under "local", the node's values are spread quite differently from the root's.
  const marks = values.map((value, row) => +(proposal === "local" && value < 0.2 && row % 4 > 0));
  const inNode = [...values.keys()].filter((row) => !marks[row] && !Number.isNaN(values[row]));
  const steps = [...new Set(inNode.map((row) => values[row]))].sort((a, b) => a - b);

  return withExecutor({ threads: 1 }, async (executor) => {
    const context = { executor, collective: singleProcess, regularisation, minGain: 0 };
    const search = await approx({ proposal, maxBin }).prepare(
      rowsOf(values, marks, sparse),
      context,
    );
    const pairs = executor.arena.allocate(Float32Array, 2 * rows);
    const find = async (nodes, feature) =>
      (
        await search.findSplits(
          nodes.map((node) => ({ node, features: [feature], bounds: BOUNDS, last: false })),
        )
      )[0];

    // Heavier at one end, then at the other: the candidates must follow.
    for (const skew of [8, -8, 0]) {
      const hessians = draws("hessian").map((u, row) =>
        Math.fround((0.01 + u) * Math.exp(skew * (values[row] || 0))),
      );
      const below = (limit) =>
        inNode.reduce((sum, row) => sum + (values[row] < limit ? hessians[row] : 0), 0);
      const candidates = [];
      for (const step of steps.slice(1)) {
        values.forEach((value, row) => {
          pairs.set(
            [hessians[row] * (marks[row] ? 9 : value < step ? -1 : 1), hessians[row]],
            2 * row,
          );
        });
        await search.startTree({ pairs, gradScale: 2 ** 35, hessScale: 2 ** 35 }, [0, 1]);
        if (proposal === "local") {
          await find([0], 1);
          await search.applySplits([{ node: 0, left: 1, right: 2 }]);
        }
        const split = await find(proposal === "local" ? [1, 2] : [0], 0);
        if (split && below(split.rule) === below(step)) candidates.push(step);
        const gap = below(step) - below(candidates.at(-1) ?? -Infinity);
        expect(gap / below(Infinity)).toBeLessThanOrEqual(1 / (maxBin - 1));
      }
      expect(candidates.length).toBeLessThan(maxBin);
    }
  });
}

describe.each(["global", "local"])("%s", (proposal) => {
  test.each(splitFinderContract(approx({ proposal }), { exhaustiveUpTo: 256 }))(
    "$name",
    ({ run }) => run(),
  );

  test("every split has a candidate within 1 / (maxBin − 1) of the weight", () =>
    fc.assert(
      fc.asyncProperty(
        fc.record({
          seed: fc.nat(),
          maxBin: fc.constantFrom(4, 9, 32),
          zeros: fc.constantFrom(0, 0, 0.15),
          missing: fc.constantFrom(0, 3),
          sparse: fc.constantFrom(undefined, "missing", "zero"),
        }),
        (shape) => checkCandidates({ proposal, ...shape }),
      ),
      { numRuns: 15 },
    ));
});

test("refuses bad options", () => {
  expect(() => approx({ proposal: "locl" })).toThrow('Did you mean "local"?');
  expect(() => approx({ proposal: "local", histogramMemory: 8 })).toThrow(
    "histogramMemory has no use",
  );
});
