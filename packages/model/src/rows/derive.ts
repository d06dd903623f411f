// Applies derivations: features that are worked out from a row's columns before the trees see it.
import type { Feature } from "@gbt/core";
import { isSeen } from "../cells/cells.js";
import type { Content } from "../cells/contents.js";
import { DAY_MILLISECONDS } from "../cells/dates.js";
import type { Derivation, ModelParts } from "../types.js";
import { keyOf, keyOfTag, keysIn, mixHash } from "./words.js";

/** A row's columns as the trees see them, except that dates have all their digits and text and lists are whole. */
export type RowInputs = ArrayLike<number | Content>;

/** In a linear score, a number counts for at most so many of its scale. */
const FARTHEST = 3;
const HOUR_MILLISECONDS = 3_600_000;

const dateOf = (days: number): Date => new Date(Math.round(days * DAY_MILLISECONDS));

/** By kind. Each takes as many columns as it has parameters. */
export const FORMULAS = {
  sum: (a: number, b: number): number => a + b,
  difference: (a: number, b: number): number => a - b,
  ratio: (a: number, b: number): number => a / b,
  hour: (days: number): number => (((+dateOf(days) / HOUR_MILLISECONDS) % 24) + 24) % 24,
  /** From 0 on Monday. */
  weekday: (days: number): number => (dateOf(days).getUTCDay() + 6) % 7,
  day: (days: number): number => dateOf(days).getUTCDate(),
  month: (days: number): number => dateOf(days).getUTCMonth() + 1,
  yearDay: (days: number): number =>
    1 + (+dateOf(days) - dateOf(days).setUTCMonth(0, 1)) / DAY_MILLISECONDS,
};

/** How many features it gives. */
export function derivedWidth({ base }: Derivation): number {
  return base?.length ?? 1;
}

/** What trees split on: the columns, and then the derived features, which are plain numbers. */
export function treeFeatures({
  schema: { features },
  derived = [],
}: Pick<ModelParts, "schema" | "derived">): readonly Feature[] {
  return features.concat(
    derived.flatMap((own) => Array(derivedWidth(own)).fill({ name: own.kind })),
  );
}

/** A category's code, or for a missing or unseen one the number after the last. */
export function slotOf({ levels = 0 }: Feature, code: number): number {
  return isSeen(code, levels) ? code : levels;
}

/** Calls `visit` with each term of a linear score: its key, its factor, and the column that it is from. */
export function eachTerm(
  { columns, scales = [] }: Derivation,
  features: readonly Feature[],
  inputs: RowInputs,
  visit: (key: number, factor: number, column: number) => void,
): void {
  for (let i = 0; i < columns.length; i++) {
    const column = columns[i];
    const feature = features[column];
    const input = inputs[column];
    const scale = scales[2 * i + 1];
    if (typeof input !== "number") {
      if (feature.length)
        for (let at = 0; at < input.length; at++)
          visit(at, ((input[at] as number) || 0) * scale, column);
      else {
        const keys =
          typeof input === "string" ? keysIn(input) : new Set((input as string[]).map(keyOfTag));
        for (const key of keys) visit(key, scale / Math.sqrt(keys.size), column);
      }
    } else {
      const hasSlot = feature.levels !== undefined || Number.isNaN(input);
      visit(
        keyOf(mixHash(mixHash(1, i), hasSlot ? slotOf(feature, input) : 1)),
        hasSlot
          ? scale && 1 / 2
          : Math.max(-FARTHEST, Math.min(FARTHEST, (input - scales[2 * i]) * scale)),
        column,
      );
    }
  }
}

const places = new WeakMap<Derivation, Map<number, number>>();

/** Where a key's entry starts in the values; NaN if it has none. */
export function entryOf(derivation: Derivation, key: number): number {
  const { keys } = derivation;
  if (keys && !places.has(derivation))
    places.set(derivation, new Map(keys.map((own, index) => [own, index])));
  return derivedWidth(derivation) * (keys ? (places.get(derivation)?.get(key) ?? NaN) : key);
}

export function finiteOrMissing(value: number): number {
  return Number.isFinite(Math.fround(value)) ? value : NaN;
}

/** Writes a row's derived features to `out`, from `first` on. */
export function deriveRow(
  derived: readonly Derivation[],
  features: readonly Feature[],
  inputs: RowInputs,
  out: Float32Array | Float64Array,
  first: number,
): void {
  let at = first;
  for (const derivation of derived) {
    const { kind, columns, base = [], values = [] } = derivation;
    if (kind === "table") {
      let key = 0;
      for (const column of columns)
        key =
          key * ((features[column].levels as number) + 1) +
          slotOf(features[column], +inputs[column]);
      const entry = entryOf(derivation, key);
      for (let k = 0; k < base.length; k++)
        out[at++] = finiteOrMissing(entry >= 0 ? values[entry + k] : base[k]);
    } else if (kind === "linear") {
      const sums = [...base];
      eachTerm(derivation, features, inputs, (key, factor) => {
        const entry = entryOf(derivation, key);
        for (let k = 0; entry >= 0 && k < sums.length; k++) sums[k] += factor * values[entry + k];
      });
      for (const sum of sums) out[at++] = finiteOrMissing(sum);
    } else
      out[at++] = finiteOrMissing(
        FORMULAS[kind](+inputs[columns[0]], +inputs[columns.at(-1) as number]),
      );
  }
}
