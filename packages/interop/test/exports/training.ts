// Makes the models to export.
import { boost } from "@gbt/booster";
import { LIMITS, random, randomKey } from "@gbt/core";
import { DMatrix, readTrainingData } from "@gbt/dmatrix";
import { deriveFeatures } from "@gbt/features";
import { Model } from "@gbt/model";
import { logistic, softmax, squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";

/** The target is `y`. Without an objective, it is classes unless it is numbers. */
export async function train(data, options = {}) {
  const { categorical, missing, baseMargin, derive, maxCatToOnehot, objective, ...settings } =
    options;
  const onWarning = () => {};
  const matrix =
    data instanceof DMatrix
      ? data
      : await readTrainingData(data, { target: "y", categorical, missing, baseMargin, onWarning });
  const { classes } = matrix.schema;
  const features = derive && (await deriveFeatures(matrix, { derive }));
  const trained = await boost(features?.matrix ?? matrix, {
    objective:
      objective ??
      (!classes ? squaredError : classes.length > 2 ? softmax(classes.length) : logistic),
    // Beside their statistics, categories are split off only one at a time.
    splitFinder: hist({
      maxCatToOnehot: derive?.includes("categories") ? LIMITS.levels : maxCatToOnehot,
    }),
    threads: 1,
    onWarning,
    ...settings,
  });
  const model = features?.attach(trained) ?? trained;
  return classes && !objective ? new Model({ ...model, defaultOutput: "class" }) : model;
}

/** Rows from `make(draw, row)`. Each call of `draw` gives another number from 0 to 1, and `draw.bell` a roughly normal one. */
export function drawn(rows, make) {
  return Array.from({ length: rows }, (_, row) => {
    const key = randomKey(0, "drawn", row);
    let calls = 0;
    const draw = () => random(key, calls++);
    draw.bell = () => 2 * (draw() + draw() + draw() - 1.5);
    return make(draw, row);
  });
}
