// Monotone and interaction constraints and the weights of features, as users write them and as the growing loop needs them.
import { type Schema, show, showColumn, showOption } from "@gbt/core";
import { entriesByFeature, featureLookup, parseStructure, splitList } from "./by-feature.js";
import type { BoosterSettings } from "./parameters.js";
import { refuse } from "./refuse.js";

export class Constraints {
  /** One direction per feature, if any is not 0. */
  readonly monotone?: readonly number[];
  readonly interactions?: readonly ReadonlySet<number>[];
  readonly featureWeights?: readonly number[];

  constructor(settings: BoosterSettings, schema: Schema) {
    const { monotoneConstraints, interactionConstraints, featureWeights } = settings;
    this.featureWeights =
      featureWeights === undefined ? undefined : weightsOf(featureWeights, schema);
    const directions =
      monotoneConstraints === undefined ? [] : directionsOf(monotoneConstraints, schema);
    this.monotone = directions.some(Boolean) ? directions : undefined;
    this.interactions =
      interactionConstraints === undefined ? undefined : groupsOf(interactionConstraints, schema);
  }

  /** By position among the features, however they were written. */
  get recorded(): Record<string, string | readonly number[] | undefined> {
    const signs = this.monotone?.flatMap((sign, feature) => (sign ? [[feature, sign]] : []));
    return {
      monotoneConstraints: signs && JSON.stringify(Object.fromEntries(signs)),
      interactionConstraints:
        this.interactions && JSON.stringify(this.interactions.map((group) => [...group])),
      featureWeights: this.featureWeights,
    };
  }
}

/** What `recorded` wrote, in forms that no feature's name can be mistaken in. */
export function recordedConstraints(
  { monotoneConstraints, interactionConstraints }: Readonly<Record<string, unknown>>,
  { features, indexBase = 0 }: Schema,
): Record<string, unknown> {
  const signs = parseStructure(monotoneConstraints) as Record<number, number> | undefined;
  const groups = parseStructure(interactionConstraints);
  const shifted = (group: unknown): unknown =>
    Array.isArray(group) ? group.map((feature) => feature + indexBase) : group;
  return {
    monotoneConstraints: signs && features.map((_, feature) => signs[feature] ?? 0),
    interactionConstraints: Array.isArray(groups) ? groups.map(shifted) : groups,
  };
}

function directionsOf(given: string | object, schema: Schema): number[] {
  const directions = schema.features.map(() => 0);
  for (const [feature, sign] of entriesByFeature("monotoneConstraints", given, schema, -1)) {
    const { name, levels } = schema.features[feature];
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

function weightsOf(given: string | object, schema: Schema): number[] {
  const weights = schema.features.map(() => 1);
  for (const [feature, weight] of entriesByFeature("featureWeights", given, schema, 2)) {
    if (typeof weight !== "number" || !(weight >= 0 && weight < Infinity))
      refuse(
        `${showOption("featureWeights")} gives ${show(weight)} for ${showColumn(schema.features[feature].name)}, but it must be a number, 0 or more.`,
      );
    weights[feature] = weight;
  }
  if (!weights.some(Boolean))
    refuse(`${showOption("featureWeights")} are all 0. Give at least one feature a weight.`);
  return weights;
}

/** From [["a", "b"], [2, 3]], the same as text, or "a,b;2,3". An empty list constrains nothing. */
function groupsOf(given: string | object, schema: Schema): Set<number>[] | undefined {
  const value = parseStructure(given);
  const groups =
    typeof value === "string" ? splitList(value, ";").map((group) => splitList(group, ",")) : value;
  if (!Array.isArray(groups) || !groups.every(Array.isArray)) {
    refuse(
      `${showOption("interactionConstraints")} must be lists of features, such as [["a", "b"], ["c"]], but it is ${show(given)} of something else.`,
    );
  }
  const find = featureLookup("interactionConstraints", schema);
  return groups.length === 0 ? undefined : groups.map((group) => new Set(group.map(find)));
}
