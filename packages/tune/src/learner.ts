import type { BoostOptions } from "@gbt/booster";
import { dropsTrees } from "@gbt/booster/internal";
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

/** Row-major. They are float64 for a target that needed an origin. */
export type Margins = Float32Array | Float64Array;

/** Without those that are undefined, which would hide a learner's own. */
export function withoutUndefined(settings: Options): LearnerSettings {
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

/** Whether a model's first rounds are the model that stopping there would have given. */
export function canBeCut({ rateDrop = 0, oneDrop = false }: Options): boolean {
  return !dropsTrees({ rateDrop: rateDrop as number, oneDrop: Boolean(oneDrop) });
}

/** Those of the options that `declared` has a key for, in the order given. */
export function optionsIn(declared: object, options: object): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(options).filter(([name]) => Object.hasOwn(declared, name)),
  );
}
