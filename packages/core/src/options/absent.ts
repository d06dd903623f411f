import { GbtError } from "../messages/errors.js";

/** Parameters of XGBoost that a package does not have, in snake_case, each with what to do instead. */
export type AbsentParameters = readonly (readonly [names: readonly string[], advice: string])[];

/** Refuses a listed name with its advice. For the `onUnknown` of `canonicalOptions`. */
export function refuseListed(absent: AbsentParameters, name: string): void {
  const [, advice] = absent.find(([names]) => names.includes(name)) ?? [];
  if (advice === undefined) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `XGBoost's parameter ${name} does not exist in gbt: leave it out. ${advice}`,
  );
}
