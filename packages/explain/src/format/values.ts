// How a column's values are written.
import { type Feature, type Notation, shortestFloat32 } from "@gbt/core";
import { DAY_MILLISECONDS, dateText, positionOf, valueAtPosition } from "@gbt/model/internal";
import { numberText } from "./numbers.js";

/** A value of a column, as a date or with its unit if the column wrote it so. */
export function valueText(notation: Notation | undefined, value: number, digits?: number): string {
  return notation?.kind === "date" && Math.abs(value) < 1e6
    ? dateOf(value)
    : notation?.unit === "%"
      ? `${numberText(100 * value, digits)}%`
      : notation?.kind === "time"
        ? `${numberText(value, digits)} h`
        : numberText(value, digits);
}

/** To the minute; or if `exactly`, to the millisecond. */
export function dateOf(days: number, exactly = false): string {
  if (exactly)
    return dateText(new Date(Math.round(days * DAY_MILLISECONDS))).replace(
      /T(.*?)(\.000)?Z/,
      " $1",
    );
  return dateText(new Date(Math.round(days * 1440) * 60_000)).replace(/T(.{5}).*/, " $1");
}

/** The shortest number that the trees see as this float32. */
export function valueShown({ origins }: Feature, stored: number): number {
  if (!origins) return shortestFloat32(stored);
  const value = valueAtPosition(origins, stored);
  for (let digits = 1; digits < 17 && Number.isFinite(value); digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(positionOf(origins, short)) === stored) return short;
  }
  return value;
}
