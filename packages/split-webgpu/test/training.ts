// Trains with the booster alone, on either device.
import { boost } from "@gbt/booster";
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { saveModel } from "@gbt/model";
import { hist } from "@gbt/split-hist";
import { webgpu } from "../src/index.js";

const onWarning = () => {};

/** Columns with missing values, and with few and many categories; a number to predict; and weights. */
export function table(rows, seed = 0) {
  const column = (name, cellOf) => {
    const key = randomKey(seed, name);
    return Array.from({ length: rows }, (_, row) => cellOf(random(key, row), row));
  };
  const x = column("x", (u) => u);
  const gappy = column("gappy", (u) => (u < 0.2 ? null : u));
  const colour = column("colour", (u) => ["red", "green", "blue"][Math.floor(3 * u)]);
  const shop = column("shop", (u) => `s${Math.floor((u * rows) / 30)}`);
  const noise = column("noise", (u) => Math.round(20 * u));
  return {
    features: { x, gappy, colour, shop, noise },
    amount: column(
      "y",
      (u, row) => 3 * x[row] + (gappy[row] ?? 2) + (colour[row] === "red") + u / 4,
    ),
    weights: column("w", (u) => (u < 0.1 ? 0 : 2 * u)),
  };
}

/** `data` is a matrix, or columns with the target `y`. Each option goes to the table, the finder or the booster. */
export function train(device, data, options) {
  const { target = "y", weight, group, baseMargin, ...rest } = options;
  const { maxBin, maxCatToOnehot, maxCatThreshold, histogramMemory, ...settings } = rest;
  const matrix =
    data instanceof DMatrix
      ? data
      : DMatrix.fromTable(data, { target, weight, group, baseMargin, onWarning });
  const binning = { maxBin, maxCatToOnehot, maxCatThreshold, histogramMemory };
  const splitFinder = device === "gpu" ? webgpu({ ...binning, onWarning }) : hist(binning);
  return boost(matrix, { ...settings, splitFinder, onWarning });
}

export const modelFile = (device, data, options) => train(device, data, options).then(saveModel);
