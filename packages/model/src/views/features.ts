// What a model's trees split on, for those who explain or export it. Prediction needs none of this.
import type { Feature } from "@gbt/core";
import { derivedWidth } from "../rows/derive.js";
import type { Derivation, ModelParts } from "../types.js";

/** A column of the schema, or a derived feature, which is a plain number named in words. */
export interface TreeFeature extends Feature {
  /** Those that it comes from, by their places in the schema. */
  readonly columns: readonly number[];
  readonly derivation?: Derivation;
  /** Which of the derivation's features it is, from 0. */
  readonly part?: number;
}

type Derived = Pick<ModelParts, "schema" | "derived">;

const SIGNS = { sum: "+", difference: "−", ratio: "÷" };
const PARTS = {
  hour: "hour",
  weekday: "weekday",
  day: "day of month",
  month: "month",
  yearDay: "day of year",
};

/** What a derivation gives, in words. */
export function describeDerivation(
  { kind, columns }: Derivation,
  { features }: Derived["schema"],
): string {
  const names = columns.map((column) => features[column].name);
  if (kind === "table") return `statistics of ${names.join(" × ")}`;
  if (kind === "linear")
    return names.length > 1 ? `linear score of ${names.length} columns` : `score of ${names[0]}`;
  return kind in SIGNS
    ? names.join(` ${SIGNS[kind as keyof typeof SIGNS]} `)
    : `${PARTS[kind as keyof typeof PARTS]} of ${names[0]}`;
}

/** One for each feature that it gives. */
function namesOf(derivation: Derivation, schema: Derived["schema"]): string[] {
  const whole = describeDerivation(derivation, schema);
  const isTable = derivation.kind === "table";
  const targets = derivedWidth(derivation) - +isTable;
  const of = whole.replace("statistics", "mean target");
  const means = Array.from({ length: targets }, (_, k) => (targets > 1 ? `${of} (${k + 1})` : of));
  return isTable ? [...means, whole.replace("statistics", "count")] : means;
}

const described = new WeakMap<Derived, readonly TreeFeature[]>();

/** The features that trees and the linear term number: the schema's columns, and then the derived ones. */
export function featuresOf(model: Derived): readonly TreeFeature[] {
  const { schema, derived = [] } = model;
  const features = described.get(model) ?? [
    ...schema.features.map((feature, column) => ({ ...feature, columns: [column] })),
    ...derived.flatMap((derivation) =>
      namesOf(derivation, schema).map((name, part) => ({
        name,
        columns: derivation.columns,
        derivation,
        part,
      })),
    ),
  ];
  described.set(model, features);
  return features;
}
