// Monotone and interaction constraints, as users write them and as the growing loop needs them.
import type { Schema } from "@gbt/core";
import { counted, didYouMean, show, showColumn, showOption } from "@gbt/core/internal";
import { refuse } from "./check-plugins.js";
import type { BoosterSettings } from "./parameters.js";

export class Constraints {
  /** One direction per feature, if any is not 0. */
  readonly monotone?: readonly number[];
  readonly interactions?: readonly ReadonlySet<number>[];

  constructor({ monotoneConstraints, interactionConstraints }: BoosterSettings, schema: Schema) {
    const directions =
      monotoneConstraints === undefined ? [] : directionsOf(monotoneConstraints, schema);
    this.monotone = directions.some(Boolean) ? directions : undefined;
    this.interactions =
      interactionConstraints === undefined ? undefined : groupsOf(interactionConstraints, schema);
  }

  /** By position among the features, however they were written. */
  get recorded(): Record<"monotoneConstraints" | "interactionConstraints", string | undefined> {
    const signs = this.monotone?.flatMap((sign, feature) => (sign ? [[feature, sign]] : []));
    return {
      monotoneConstraints: signs && JSON.stringify(Object.fromEntries(signs)),
      interactionConstraints:
        this.interactions && JSON.stringify(this.interactions.map((group) => [...group])),
    };
  }
}

/** What `recorded` wrote, in forms that no feature's name can be mistaken in. */
export function recordedConstraints(
  { monotoneConstraints, interactionConstraints }: Readonly<Record<string, unknown>>,
  { features, indexBase = 0 }: Schema,
): Record<string, unknown> {
  const signs = parsed(monotoneConstraints) as Record<number, number> | undefined;
  const groups = parsed(interactionConstraints);
  const shifted = (group: unknown): unknown =>
    Array.isArray(group) ? group.map((feature) => feature + indexBase) : group;
  return {
    monotoneConstraints: signs && features.map((_, feature) => signs[feature] ?? 0),
    interactionConstraints: Array.isArray(groups) ? groups.map(shifted) : groups,
  };
}

/** JSON, or a Python tuple or list written the same way. Other text comes back as it is. */
function parsed(given: unknown): unknown {
  if (typeof given !== "string") return given;
  for (const text of [
    given,
    given.replaceAll("(", "[").replaceAll(")", "]").replaceAll("'", '"').replace(/,\s*]/g, "]"),
  ]) {
    try {
      const value = JSON.parse(text);
      if (typeof value === "object" && value !== null) return value;
    } catch {}
  }
  return given;
}

const split = (text: string, separator: string): string[] =>
  text.trim() === "" ? [] : text.split(separator).map((part) => part.trim());

/** Finds features by name or else, for a number or for digits, by index: that of the file, for LibSVM. */
function finder(option: string, schema: Schema): (given: unknown) => number {
  const { features, indexBase = 0 } = schema;
  const byName = new Map<unknown, number>(features.map(({ name }, index) => [name, index]));
  return (given) => {
    const index =
      byName.get(given) ??
      (/^\d+$/.test(String(given)) && !Array.isArray(given) ? Number(given) - indexBase : NaN);
    if (index >= 0 && index < features.length) return index;
    return refuse(
      `${showOption(option)} lists ${show(given)}, which is neither a feature's name nor an index from ${indexBase} to ${indexBase + features.length - 1}.` +
        (typeof given === "string" ? didYouMean(given, byName.keys() as Iterable<string>) : ""),
    );
  };
}

/** From [1, 0, -1], { price: -1 }, a Map, "(1,0,-1)", "1,0,-1" or "price=-1,size=1". */
function directionsOf(given: string | object, schema: Schema): number[] {
  const { features, indexBase = 0 } = schema;
  let value = parsed(given);
  if (typeof value === "string") {
    const parts = split(value, ",").map(
      (part) => /^(?:(.*?)\s*[=:]\s*)?([^=:]*)$/.exec(part) as RegExpExecArray,
    );
    const signOf = (text: string): unknown => (/^[+-]?\d+$/.test(text) ? Number(text) : text);
    value = parts.some(([, name]) => name !== undefined)
      ? new Map(parts.map(([whole, name = whole, sign]) => [name, signOf(sign)]))
      : parts.map(([sign]) => signOf(sign));
  }
  // XGBoost gives a LibSVM file that counts from 1 an empty column 0.
  if (Array.isArray(value) && value.length === features.length + indexBase)
    value = value.slice(indexBase);
  if (Array.isArray(value) && value.length > 0 && value.length !== features.length) {
    refuse(
      `${showOption("monotoneConstraints")} has ${counted(value.length, "entry", "entries")}, but there are ${counted(features.length, "feature")}. ` +
        "Give one for each, or name the features: { price: -1 }, or price=-1 on the command line.",
    );
  }
  const find = finder("monotoneConstraints", schema);
  const entries =
    Array.isArray(value) || value instanceof Map
      ? value.entries()
      : Object.entries(value as object);
  const directions = features.map(() => 0);
  for (const [key, sign] of entries) {
    const feature = Array.isArray(value) ? key : find(key);
    const { name, levels } = features[feature];
    if (sign !== 1 && sign !== -1 && sign !== 0)
      refuse(
        `${showOption("monotoneConstraints")} gives ${show(sign)} for ${showColumn(name)}, but it must be 1, -1 or 0.`,
      );
    if (sign !== 0 && levels !== undefined)
      refuse(
        `${showOption("monotoneConstraints")} orders ${showColumn(name)}, but its categories have no order. Give it as numbers, or leave it out.`,
      );
    directions[feature] = sign;
  }
  return directions;
}

/** From [["a", "b"], [2, 3]], the same as text, or "a,b;2,3". An empty list constrains nothing. */
function groupsOf(given: string | object, schema: Schema): Set<number>[] | undefined {
  const value = parsed(given);
  const groups =
    typeof value === "string" ? split(value, ";").map((group) => split(group, ",")) : value;
  if (!Array.isArray(groups) || !groups.every(Array.isArray)) {
    refuse(
      `${showOption("interactionConstraints")} must be lists of features, such as [["a", "b"], ["c"]], but it is ${show(given)} of something else.`,
    );
  }
  const find = finder("interactionConstraints", schema);
  return groups.length === 0 ? undefined : groups.map((group) => new Set(group.map(find)));
}
