// A matrix holds float32, but may meet a model that measures a feature from origins, and so needs
// all its digits. Those are kept for each column of few float32 values, as any such feature is.
import { type Feature, shortestFloat32 } from "@gbt/core";
import type { RoundingData } from "../inference/precision.js";

/** A feature's exact values: by row, or where it has no origins by the float32 that each rounds to. */
export type Digits = Float64Array | ReadonlyMap<number, number>;

/** `column` gives the exact values by row. Nothing is kept where the float32 shows them. */
export function digitsOf(
  { origins }: Feature,
  { spans = [] }: RoundingData,
  column: () => Float64Array,
): Digits | undefined {
  if (origins) return column();
  const rounded = spans
    .map(([least]) => [Math.fround(least), least] as const)
    .filter(([float, exact]) => shownBy(float) !== exact);
  return rounded.length > 0 ? new Map(rounded) : undefined;
}

export function exactValue(digits: Digits | undefined, row: number, stored: number): number {
  if (digits instanceof Float64Array) return digits[row];
  return digits?.get(stored) ?? shownBy(stored);
}

const shownBy = (float: number): number =>
  Number.isInteger(float) ? float : shortestFloat32(float);
