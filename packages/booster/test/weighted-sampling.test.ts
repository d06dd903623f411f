// Rows drawn by their gradients, and features by their weights.
import { outputsIn, random, randomKey } from "@gbt/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { arrays, COLUMNS, matrix, run, spy } from "./data.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Each round's pairs as the finder gets them, by output, for derivatives that never change. */
async function drawnPairs(grads, hessians, options) {
  const outputs = grads.length;
  const objective = {
    name: "fixed",
    link: "identity",
    outputs,
    gradients({ labels, offset }, { grad, hess }) {
      for (let at = 0; at < labels.length * outputs; at++) {
        grad[at] = grads[at % outputs][offset + Math.floor(at / outputs)];
        hess[at] = hessians[offset + Math.floor(at / outputs)];
      }
    },
  };
  const rounds = [];
  const onTree = (all) => rounds.push(outputsIn(all).map(({ pairs }) => pairs.slice()));
  await run(matrix(arrays(hessians.length)), {
    objective,
    splitFinder: spy({ onTree }),
    samplingMethod: "gradient_based",
    multiStrategy: "multi_output_tree",
    maxDepth: 1,
    baseScore: 0,
    eta: 0,
    onWarning() {},
    ...options,
  });
  return rounds;
}

/** XGBoost's chances, by bisection. */
function chancesOf(grads, hessians, subsample) {
  const sizes = Array.from(hessians, (h, row) =>
    Math.sqrt(sum(grads.map((own) => own[row] ** 2 + 0.1 * h ** 2))),
  );
  const under = (limit) => sizes.map((size) => Math.min(1, size / limit));
  let [low, high] = [1e-60, 1e60];
  for (let step = 0; step < 60; step++) {
    const middle = Math.sqrt(low * high);
    if (sum(under(middle)) > Math.floor(sizes.length * subsample)) low = middle;
    else high = middle;
  }
  return under(low);
}

function derivatives(seed, rows, outputs, tail, unit) {
  const column = (purpose, make) =>
    Float32Array.from(
      { length: rows },
      (_, row) => unit * make(random(randomKey(seed, purpose), row)),
    );
  const grads = Array.from({ length: outputs }, (_, k) =>
    column(`g${k}`, (u) => (u - 0.5) / u ** tail),
  );
  return [grads, column("h", (u) => 0.05 + u)];
}

test("a row is drawn with XGBoost's chance, and its derivatives are divided by that", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom(97, 1501, 20_002),
      fc.constantFrom(1, 3),
      fc.constantFrom(0, 0.5, 2),
      fc.constantFrom(1, 1e-25, 1e20),
      fc.constantFrom(0.05, 0.3, 0.9),
      async (seed, rows, outputs, tail, unit, subsample) => {
        const [grads, hessians] = derivatives(seed, rows, outputs, tail, unit);
        const [planes] = await drawnPairs(grads, hessians, { subsample, seed, rounds: 1 });
        const chances = chancesOf(grads, hessians, subsample);
        const key = randomKey(seed, "rows", 1, 0);
        const wrong = chances.filter((chance, row) => {
          const margin = random(key, row) / chance - 1;
          const factor = margin < 0 ? 1 / chance : 0;
          const differs = (pairs, k) =>
            Math.abs(pairs[2 * row] - factor * grads[k][row]) > 1e-3 * Math.abs(pairs[2 * row]) ||
            Math.abs(pairs[2 * row + 1] - factor * hessians[row]) > 1e-3 * pairs[2 * row + 1];
          return Math.abs(margin) > 1e-3 && planes.some(differs);
        });
        expect(wrong).toEqual([]);
      },
    ),
    { numRuns: 25 },
  ));

test("the sums of any rows are unbiased, and vary far less than under even draws", async () => {
  const [rows, rounds, subsample] = [600, 1500, 0.2];
  const [grads, hessians] = derivatives(1, rows, 1, 0.8, 1);
  const drawn = await drawnPairs(grads, hessians, { subsample, rounds });
  const even = await drawnPairs(grads, hessians, { subsample, rounds, samplingMethod: "uniform" });
  const sumsOf = (all, members, field) =>
    all.map(([pairs]) => sum(members.map((row) => pairs[2 * row + field])));
  const errorOf = (sums, truth) => Math.sqrt(sum(sums.map((own) => (own - truth) ** 2)) / rounds);
  const all = [...hessians.keys()];
  for (const members of [all, all.filter((row) => Math.abs(grads[0][row]) < 0.2), all.slice(0, 40)])
    for (const [field, exact] of [grads[0], hessians].entries()) {
      const truth = sum(members.map((row) => exact[row]));
      const sums = sumsOf(drawn, members, field);
      const standardError = errorOf(sums, truth) / Math.sqrt(rounds);
      expect(Math.abs(sum(sums) / rounds - truth)).toBeLessThan(4 * standardError);
    }
  const scaledUp = sumsOf(even, all, 0).map((own) => own / subsample);
  const truth = sum(grads[0]);
  expect(errorOf(sumsOf(drawn, all, 0), truth)).toBeLessThan(errorOf(scaledUp, truth) / 3);
});

test("if fewer rows have derivatives than are wanted, all of those are drawn as they are", async () => {
  const own = Float32Array.from({ length: 100 }, (_, row) => (row % 10 ? 0 : row + 1));
  const [[pairs]] = await drawnPairs([own], own, { subsample: 0.5, rounds: 1 });
  expect([...pairs]).toEqual([...own].flatMap((value) => [value, value]));
});

async function featureUses(featureWeights, colsampleBytree, rounds) {
  const uses = Array(COLUMNS).fill(0);
  const onTree = (_, features) => features.map((feature) => uses[feature]++);
  const options = { featureWeights, colsampleBytree, rounds, maxDepth: 1, eta: 0.001 };
  await run(matrix(arrays(50)), { ...options, splitFinder: spy({ onTree }) });
  return uses;
}

test("features are drawn one after another, each by its share of the weight that is left", async () => {
  const weights = [8, 4, 2, 1, 1, 1, 1, 1, 1, 0];
  const [total, rounds] = [sum(weights), 3000];
  const uses = await featureUses(weights, 0.2, rounds);
  for (const [feature, weight] of weights.entries()) {
    const second = weights.map((other, k) =>
      k === feature ? 0 : (other * weight) / (total - other),
    );
    const chance = (weight + sum(second)) / total;
    const deviation = Math.sqrt(rounds * chance * (1 - chance));
    expect(Math.abs(uses[feature] - rounds * chance)).toBeLessThanOrEqual(4 * deviation);
  }
});

test("features that weigh nothing only fill what the others cannot, and do so evenly", async () => {
  const uses = await featureUses([0, 0, 0, 0, 0, 0, 0, 0, 1, 1e-9], 0.3, 400);
  expect(uses.slice(8)).toEqual([400, 400]);
  for (const count of uses.slice(0, 8)) expect(Math.abs(count - 50)).toBeLessThan(27);
});
