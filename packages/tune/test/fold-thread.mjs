// The entry of a thread that trains folds. A thread cannot run TypeScript, so it serves them from the build.
import { boost } from "@gbt/booster";
import { rmse } from "@gbt/metrics";
import { squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { serveFolds } from "../dist/internal.js";

export const learner = (data, settings) =>
  boost(data, { objective: squaredError, splitFinder: hist(), metrics: [rmse], ...settings });

export default (start) => serveFolds(start, learner);
