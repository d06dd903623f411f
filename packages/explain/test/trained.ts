import { boost } from "@gbt/booster";
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";

export const quiet = { onWarning() {} };

/** Rows from `make(u, row)`, where `u(name)` is from 0 to 1. */
export const rowsOf = (count, make, seed = 0) =>
  Array.from({ length: count }, (_, row) =>
    make((name) => random(randomKey(seed, name), row), row),
  );

export const matrixOf = (rows, options = {}) =>
  DMatrix.fromTable(rows, { target: "y", ...quiet, ...options });

export const trainOn = (matrix, options) =>
  boost(matrix, { objective: squaredError, splitFinder: hist(), threads: 1, ...quiet, ...options });

export const rmse = (predictions, labels) =>
  Math.hypot(...predictions.map((own, row) => own - labels[row])) / Math.sqrt(labels.length);
