// A column's changes in words.

import { type Feature, show, showList } from "@gbt/core";
import type { ColumnProfile } from "@gbt/model";
import { DAY_MILLISECONDS, valueAtPosition } from "@gbt/model/internal";
import { type Change, type Compared, rangeOf, type Share } from "./compare-column.js";

const DIGITS = 6;

/** Neither end is rounded to: 99.97% is not all. */
function percent(share: number): string {
  const isNearEnd = share > 0 && share < 1 && Math.min(share, 1 - share) < 0.01;
  return `${isNearEnd ? Math.min(99.99, Math.max(0.01, Number((100 * share).toFixed(2)))) : Math.round(100 * share)}%`;
}

function valueText({ categories, origins, notation }: Feature, seen: number): string {
  if (categories) return show(categories[seen]);
  const value = origins ? valueAtPosition(origins, seen) : seen;
  if (notation?.kind === "boolean" && (value === 0 || value === 1)) return String(value === 1);
  const date = notation?.kind === "date" && new Date(value * DAY_MILLISECONDS).toJSON();
  if (date) return date.slice(0, date.indexOf("T"));
  const digits = origins ? value : Number(value.toPrecision(DIGITS));
  return notation?.kind === "time" ? `${digits} h` : String(digits);
}

function shareText(feature: Feature, { value, now, before, isBound }: Share): string {
  if (value === undefined)
    return `rare and new categories are ${percent(now)} of values, and were ${percent(before)}`;
  const subject = `${feature.content ? "a length of " : ""}${valueText(feature, value)}`;
  return `${subject} is ${percent(now)} of values, and was ${isBound ? "at most " : ""}${percent(before)}`;
}

/** `examples` are some of the unseen categories. */
export function describeChanges(
  feature: Feature,
  profile: ColumnProfile,
  { changes, moved, ...rates }: Compared,
  examples: () => readonly string[],
): string {
  const text = (value: number): string => valueText(feature, value);
  const measure = feature.content ? "length" : "value";
  const phrases: Record<Change, () => string> = {
    shift: () => {
      if (moved && "now" in moved) return shareText(feature, moved);
      const [now, before] = [moved?.median, profile.median].map((median) => text(median ?? NaN));
      const apart = profile.mode ? ` other than ${text(profile.mode[0])}` : "";
      return now === before
        ? `${measure}s${apart} are spread differently around ${now}`
        : `the median ${measure}${apart} is ${now}, and was ${before}`;
    },
    missing: () =>
      `${percent(rates.missing)} of rows have no value, against ${percent(rates.trainingMissing)}`,
    unseen: () => {
      const some = examples();
      return `${percent(rates.unseen)} of values are new categories${some.length > 0 ? `, such as ${showList(some)}` : ""}`;
    },
    outOfRange: () =>
      `${percent(rates.outOfRange)} of ${measure}s are outside ${rangeOf(profile).map(text).join(" to ")}`,
  };
  return changes.map((change) => phrases[change]()).join("; ");
}
