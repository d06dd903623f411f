import type { Model } from "./model.js";

/** What each output stands for: a class, a quantile or a target. */
export function outputNames({ schema, objective, outputs }: Model): string[] {
  const { quantileAlpha, expectileAlpha } = objective.parameters;
  const meanings = [schema.classes ?? quantileAlpha ?? expectileAlpha ?? schema.target]
    .flat()
    .map(String);
  return new Set(meanings).size === outputs && outputs > 1
    ? meanings
    : Array.from({ length: outputs }, (_, k) => String(k));
}
