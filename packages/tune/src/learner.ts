import type { BoostOptions } from "@gbt/booster";
import type { DMatrix } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";

export type Options = Readonly<Record<string, unknown>>;

/** What a learner is called with, beside any other `settings` that were given. */
export type LearnerSettings = Omit<
  BoostOptions,
  "objective" | "splitFinder" | "metrics" | "checkpoint" | "storage"
>;

/** Trains a model: `train` of @gbt/kit, or `boost` with an objective, a split finder and metrics added. */
// As a method, it may also declare settings of its own.
export type Learner = { train(data: DMatrix, settings: LearnerSettings): Promise<Model> }["train"];

/** Each round's scores, by metric. */
export type Scores = Readonly<Record<string, number>>[];

/** Row-major. They are float64 for a target that needed an origin. */
export type Margins = Float32Array | Float64Array;

/** Without those that are undefined, which would hide a learner's own. */
export function defined(settings: Options): LearnerSettings {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}
