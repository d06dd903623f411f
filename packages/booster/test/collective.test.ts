import { dataOf, matrixOf } from "@gbt/dmatrix";
import { auc, logloss, mlogloss, ndcg, rmse } from "@gbt/metrics";
import { saveModel } from "@gbt/model";
import {
  absoluteError,
  cox,
  logistic,
  quantile,
  rankNdcg,
  softmax,
  squaredError,
} from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { expect, test } from "vitest";
import { arrays, COLUMNS, matrix, run } from "./data.js";

/** Collectives for `size` runs in this process. */
function connect(size) {
  let meeting = null;
  function exchange(rank, value) {
    if (!meeting) {
      const next = { values: [], arrived: 0 };
      next.done = new Promise((resolve) => {
        next.finish = resolve;
      });
      meeting = next;
    }
    const current = meeting;
    current.values[rank] = value.slice();
    if (++current.arrived === size) {
      meeting = null;
      current.finish(current.values);
    }
    return current.done;
  }
  return Array.from({ length: size }, (_, rank) => ({
    rank,
    size,
    allGather: (bytes) => exchange(rank, bytes),
    async allReduce(values) {
      const all = await exchange(rank, values);
      for (let i = 0; i < values.length; i++)
        values[i] = all.reduce((sum, part) => sum + part[i], 0n);
    },
  }));
}

/** Some of a matrix's rows, under its schema. */
function share(whole, from, to) {
  const data = dataOf(whole);
  const [first, end] = [from, to].map((fraction) => Math.round(fraction * data.rows));
  const groups = data.groups?.subarray(first, end).map((group) => group - data.groups[first]);
  const values = data.values.subarray(first * COLUMNS, end * COLUMNS);
  return matrixOf({
    ...data,
    rows: end - first,
    values,
    groups,
    labels: data.labels.subarray(first, end),
    weights: data.weights.subarray(first, end),
  });
}

const VECTORS = { multiStrategy: "multi_output_tree" };

test.each([
  [squaredError, 0, [rmse], 140_000],
  [logistic, 2, [logloss, auc], 3000],
  [softmax(3), 3, [auc, mlogloss], 3000],
  [absoluteError, 0, [rmse], 3000, { rateDrop: 0.5, numParallelTree: 2 }],
  [quantile({ quantileAlpha: 0.3 }), 0, [rmse], 3000],
  [logistic, 2, [logloss], 3000, { boosting: "gradient" }],
  [rankNdcg({ lambdarankPairMethod: "mean" }), 4, [ndcg()], 3000],
  [logistic, 2, [logloss], 3000, { samplingMethod: "gradient_based", minDataInLeaf: 30 }],
  [squaredError, 0, [rmse], 3000, { extraTrees: true, catSmooth: 5, featureWeights: { 0: 4 } }],
  [softmax(3), 3, [mlogloss], 3000, { ...VECTORS, monotoneConstraints: { 0: 1 } }],
  [
    softmax(4),
    4,
    [mlogloss],
    3000,
    { ...VECTORS, sketchSize: 1, samplingMethod: "gradient_based" },
  ],
  [softmax(4), 4, [mlogloss], 3000, { ...VECTORS, sketchSize: 2, minDataInLeaf: 30 }],
])(
  "$0.name: uneven shares, one empty, give the single process's bytes",
  async (objective, classes, metrics, rows, more = {}) => {
    const make = (count, seed) => {
      const { values, labels } = arrays(count, seed);
      // Each share sees only some of this feature's values.
      for (let row = 0; row < count; row++)
        values[row * COLUMNS + 3] = Math.floor((20 * row) / count);
      const groups =
        objective.scope === "group"
          ? labels.map((_, row) => Math.floor((100 * row) / count))
          : undefined;
      const weights =
        groups?.map((group) => 1 + (group % 3)) ??
        labels.map((label, row) => (row === 7 && !classes ? 1e9 : label * (row % 4)));
      return matrix({
        values,
        weights,
        groups,
        labels: classes ? labels.map((label) => Math.floor(label) % classes) : labels,
      });
    };
    const [data, valid] = [make(rows, 0), make(900, 1)];
    const options = {
      objective,
      metrics,
      splitFinder: hist({ maxBin: 32 }),
      subsample: 0.7,
      colsampleBynode: 0.8,
      earlyStoppingRounds: 2,
      ...more,
    };
    const alone = saveModel(await run(data, { ...options, valid }));

    const edges = [0, 0.1, 0.1, 0.77, 1];
    const models = await Promise.all(
      connect(4).map((collective, rank) => {
        const [own, ownValid] = [data, valid].map((whole) =>
          share(whole, edges[rank], edges[rank + 1]),
        );
        return run(own, { ...options, valid: ownValid, collective, threads: 1 + (rank % 2) });
      }),
    );
    for (const model of models) expect(saveModel(model)).toBe(alone);
  },
);

test.each([
  [{ objective: cox }, "survival:cox needs all rows at once"],
  [
    { splitFinder: { ...hist(), name: "mine", supports: { categorical: true } } },
    "mine does not support training in several processes",
  ],
])("what cannot be distributed is refused by name %#", (options, message) =>
  Promise.all(
    connect(2).map((collective) =>
      expect(run(matrix(arrays(50)), { ...options, collective })).rejects.toThrow(message),
    ),
  ),
);
