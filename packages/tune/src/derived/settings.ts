// The settings that bear on derived features.
import type { BoostOptions } from "@gbt/booster";
import type { DMatrix } from "@gbt/dmatrix";
import { type Model as AnyModel, Model } from "@gbt/model";

export type RunOptions = BoostOptions & { readonly valid?: Readonly<Record<string, DMatrix>> };

export type CategoryRules = Pick<BoostOptions, "catSmooth" | "catL2" | "minDataPerGroup">;

/** Whether the options have rules for a free division of categories, and so ask for one. */
export function dividesFreely({ catSmooth, catL2, minDataPerGroup }: CategoryRules): boolean {
  return Boolean(catSmooth || catL2 || minDataPerGroup);
}

/** One that is undefined is taken out. */
export function withParameters(
  model: AnyModel,
  changed: Readonly<Record<string, unknown>>,
): AnyModel {
  const entries = Object.entries({ ...model.parameters, ...changed });
  const parameters = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  return new Model({ ...model, parameters: parameters as AnyModel["parameters"] });
}
