// The plain twin is the definition: sums over every subset of the features.
import { DMatrix } from "@gbt/dmatrix";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shapInteractions, shapValues } from "../src/index.js";
import { randomModel } from "./models.js";

/** The margin expected when only the features in the bit set `known` are known. */
function expected({ trees, baseMargin, linear, outputs }, row, output, known) {
  function below(tree, node) {
    const { left, right, feature, cover } = tree;
    if (left[node] < 0) return tree.value[tree.output === "all" ? node * outputs + output : node];
    if (!((known >> feature[node]) & 1)) {
      const share = cover[node] > 0 ? cover[left[node]] / cover[node] : 0.5;
      return share * below(tree, left[node]) + (1 - share) * below(tree, right[node]);
    }
    const value = row[feature[node]];
    const set = tree.categories.find((entry) => entry.node === node);
    const goesLeft = Number.isNaN(value)
      ? tree.missingLeft[node]
      : set
        ? set.codes.includes(value) === (set.side === "left")
        : value < tree.threshold[node];
    return below(tree, (goesLeft ? left : right)[node]);
  }
  const own = trees.filter((tree) => tree.output === "all" || tree.output === output);
  const straight = linear
    ? row.reduce(
        (sum, value, i) =>
          sum + ((known >> i) & 1) * (value || 0) * linear.weights[i * outputs + output],
        linear.bias[output],
      )
    : 0;
  return own.reduce(
    (sum, tree) => sum + below(tree, 0) * (tree.weight ?? 1),
    baseMargin[output] + straight,
  );
}

const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
const sizeOf = (set) => set.toString(2).replaceAll("0", "").length;

function bruteForce(model, row, output) {
  const n = row.length;
  const worth = Array.from({ length: 1 << n }, (_, known) => expected(model, row, output, known));
  const overSubsets = (without, term) =>
    worth.reduce((sum, _, set) => {
      const others = n - sizeOf(without);
      return set & without
        ? sum
        : sum +
            (term(set) * factorial(sizeOf(set)) * factorial(others - sizeOf(set))) /
              factorial(others + 1);
    }, 0);
  const bits = row.map((_, i) => 1 << i);
  const values = bits.map((i) => overSubsets(i, (set) => worth[set | i] - worth[set]));
  const matrix = () =>
    bits.flatMap((i, at) => {
      const line = bits.map((k) =>
        i === k
          ? 0
          : overSubsets(
              i | k,
              (set) => worth[set | i | k] - worth[set | i] - worth[set | k] + worth[set],
            ) / 2,
      );
      return [
        ...line.with(
          at,
          line.reduce((rest, pair) => rest - pair, values[at]),
        ),
        0,
      ];
    });
  return {
    values: [...values, worth[0]],
    interactions: () => [...matrix(), ...row.map(() => 0), worth[0]],
  };
}

async function check(shape, count, withPairs) {
  const { model, row } = randomModel(shape);
  const rows = Array.from({ length: count }, row);
  const data = DMatrix.dense(rows.flat(), { rows: count, columns: shape.columns });
  const truths = rows.flatMap((own) =>
    model.baseMargin.map((_, output) => bruteForce(model, own, output)),
  );
  const worst = (actual, truth) =>
    Math.max(
      actual.length === truth.length ? 0 : 1,
      ...truth.map((value, i) => Math.abs(value - actual[i])),
    );
  expect(
    worst(
      await shapValues(model, data),
      truths.flatMap(({ values }) => values),
    ),
  ).toBeLessThan(2e-6);
  if (withPairs)
    expect(
      worst(
        await shapInteractions(model, data),
        truths.flatMap(({ interactions }) => interactions()),
      ),
    ).toBeLessThan(2e-6);
}

test("values and interactions are Shapley's", () =>
  fc.assert(
    fc.asyncProperty(
      fc.record({
        seed: fc.nat(),
        columns: fc.integer({ min: 1, max: 6 }),
        depth: fc.constantFrom(0, 1, 4, 12),
        outputs: fc.constantFrom(1, 2),
        linear: fc.boolean(),
      }),
      (shape) => check(shape, 3, true),
    ),
    { numRuns: 60 },
  ));

test("also on paths of more features than one vector of points serves", () =>
  check({ seed: 1, columns: 12, depth: 70 }, 2, false));

test("they sum to the margin, from each row's base margin, on any number of threads", async () => {
  const { model, row } = randomModel({ seed: 2, columns: 40, depth: 150 });
  const rows = Array.from({ length: 1500 }, row);
  const data = DMatrix.dense(rows.flat(), {
    rows: rows.length,
    columns: 40,
    baseMargins: rows.map((_, i) => i % 3),
  });
  const values = await shapValues(model, data, { threads: 1, rounds: 2 });
  expect(
    Buffer.from((await shapValues(model, data, { threads: 3, rounds: 2 })).buffer).equals(
      Buffer.from(values.buffer),
    ),
  ).toBe(true);
  rows.forEach((own, i) => {
    const sum = values.subarray(41 * i, 41 * (i + 1)).reduce((total, value) => total + value);
    expect(sum).toBeCloseTo(model.predict(own, { baseMargin: i % 3, rounds: 2 }), 5);
  });
});
