import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { boost } from "../src/index.js";

export const COLUMNS = 10;

/** Arrays for a noisy regression. Column 1 is categorical, and column 2 has missing values. */
export function arrays(rows, seed = 0) {
  const key = randomKey(seed, "data");
  const values = Float32Array.from({ length: rows * COLUMNS }, (_, cell) => {
    const x = random(key, cell);
    if (cell % COLUMNS === 1) return Math.floor(6 * x);
    return cell % COLUMNS === 2 && x < 0.2 ? NaN : x;
  });
  const labels = Float32Array.from({ length: rows }, (_, row) => {
    const [a, b, c] = values.subarray(row * COLUMNS);
    return 2 * a + (b % 2) + (c > 0.5 ? a : 0) + random(key + 1, row);
  });
  return { values, labels };
}

export function matrix({ values, labels, ...rest }) {
  return DMatrix.dense(values, {
    rows: labels.length,
    columns: COLUMNS,
    categorical: [1],
    labels,
    ...rest,
  });
}

export const run = (data, options = {}) =>
  boost(data, { objective: squaredError, splitFinder: hist(), rounds: 5, threads: 1, ...options });

/** hist, with a look at what the booster asks of it. */
export function spy({ onTree = () => {}, onNodes = () => {} }) {
  const inner = hist();
  return {
    ...inner,
    async prepare(data, context) {
      const search = await inner.prepare(data, context);
      return {
        startTree(gradients, features) {
          onTree(gradients, features);
          return search.startTree(gradients, features);
        },
        findSplits(nodes) {
          onNodes(nodes);
          return search.findSplits(nodes);
        },
        applySplits: (expansions) => search.applySplits(expansions),
        finishTree: (...given) => search.finishTree(...given),
      };
    },
  };
}
