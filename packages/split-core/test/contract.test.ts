// The suite itself is tested with a finder in plain script, and with broken copies of it.
import { expect, test } from "vitest";
import { BruteForce, goesLeft } from "../src/contract/brute-force.js";
import { splitFinderContract } from "../src/index.js";

function plainFinder({
  spoil = (split) => split,
  choose = (splits) => splits[0],
  factor = 1,
  masks = true,
} = {}) {
  return {
    name: "plain",
    supports: { monotone: true },
    async prepare(data, context) {
      const cells = [...data.batches(data.rows)].flatMap((batch) => [...batch]);
      const width = data.features.length;
      const columns = data.features.map((_, feature) =>
        cells.filter((_, i) => i % width === feature),
      );
      const [rowsOf, found] = [new Map(), new Map()];
      const divide = (node, split) =>
        [true, false].map((left) =>
          rowsOf.get(node).filter((row) => goesLeft(split, columns[split.feature][row]) === left),
        );
      let truth = null;
      function candidates(query) {
        return (masks ? query.features : [...columns.keys()]).flatMap((feature) =>
          [...new Set([...columns[feature].filter(Number.isFinite), Infinity])].flatMap((rule) =>
            [false, true].map((missingLeft) => {
              const [left, right] = divide(query.node, { feature, rule, missingLeft }).map((rows) =>
                truth.sum(rows),
              );
              return {
                feature,
                rule,
                missingLeft,
                left,
                right,
                gain: truth.gain(feature, left, right, query, 0),
              };
            }),
          ),
        );
      }
      return {
        async startTree({ pairs }) {
          truth = new BruteForce({ columns, features: data.features }, pairs, context);
          return truth.sum(rowsOf.set(0, [...columns[0].keys()]).get(0));
        },
        async findSplits(queries) {
          return queries.map((query) => {
            const best = choose(
              candidates(query)
                .filter(({ gain }) => gain > context.minGain)
                .sort((a, b) => b.gain - a.gain),
            );
            found.set(query.node, best);
            return best ? spoil(best) : null;
          });
        },
        async applySplits(expansions) {
          for (const { node, left, right } of expansions) {
            const [leftRows, rightRows] = divide(node, found.get(node));
            rowsOf.set(left, leftRows).set(right, rightRows);
          }
        },
        async finishTree(leaves, margins, output, outputs) {
          for (const { node, value } of leaves)
            for (const row of rowsOf.get(node)) margins[row * outputs + output] += factor * value;
        },
      };
    },
  };
}

const first = (finder, options) =>
  splitFinderContract(finder, { tables: 10, exhaustiveUpTo: 6, ...options })[0].run();

test("tests only what a finder declares", async () => {
  const tests = splitFinderContract(plainFinder(), { tables: 10, exhaustiveUpTo: 6 });
  expect(tests.map(({ name }) => name)).toEqual([
    "numeric features with missing values",
    "monotone constraints and bounds",
    "the same splits on any number of threads",
  ]);
  for (const { run } of tests.slice(0, 2)) await run();
});

test.each([
  [
    "a wrong gain",
    { spoil: (split) => ({ ...split, gain: 1.01 * split.gain }) },
    "whose gain is really",
  ],
  [
    "a wrong threshold",
    { spoil: (split) => ({ ...split, rule: Math.fround(split.rule + 0.4) }) },
    "whose left sum",
  ],
  [
    "a float64 threshold",
    { spoil: (split) => ({ ...split, rule: split.rule - 1e-11 }) },
    "needs a float32",
  ],
  ["a poor split", { choose: (splits) => splits.at(-1) }, "another split gains"],
  ["a missed split", { choose: () => undefined }, "got null, but another split gains"],
  ["a forbidden feature", { masks: false }, "may not use"],
  ["wrong margins", { factor: 2 }, "finishTree left margins"],
])("catches %s", (_, fault, message) => expect(first(plainFinder(fault))).rejects.toThrow(message));

test("a finder may say that it is not exhaustive", () =>
  expect(
    first(plainFinder({ choose: (splits) => splits[2] }), { exhaustiveUpTo: 0, tables: 4 }),
  ).resolves.toBeUndefined());
