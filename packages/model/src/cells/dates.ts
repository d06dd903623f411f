// Dates are days since 1970-01-01 UTC, and times of day and durations are hours. Text without a zone is UTC, so
// that a model does not depend on where it runs.
import type { Notation } from "@gbt/core";

export const DAY_MILLISECONDS = 86_400_000;
/** Two-digit years from this one on are in the 1900s, as in POSIX. */
const CENTURY_PIVOT = 69;
const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );

const CLOCK = "(\\d\\d?):([0-5]\\d)(?::([0-5]\\d(?:[.,]\\d+)?))?\\s?([ap]m)?";
const TIME = new RegExp(`^${CLOCK}$`);
const TIME_AT_END = new RegExp(
  `(?:t|,?\\s|(?<=\\d{4}):)(${CLOCK})\\s?(?:z|utc|gmt)?(?:([-+])(\\d\\d):?(\\d\\d)?)?$`,
);
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s/;

/** As ISO 8601, without the time if that is midnight. */
export function dateText(date: Date): string {
  return date.toISOString().replace("T00:00:00.000Z", "");
}

export function hoursOf(text: string): number | undefined {
  const [, hours, minutes, seconds = "0", half] = TIME.exec(text.toLowerCase()) ?? [];
  if (!hours || (half && +hours > 12)) return undefined;
  const hour = half ? (+hours % 12) + (half === "pm" ? 12 : 0) : +hours;
  return (hour * 3600 + +minutes * 60 + +seconds.replace(",", ".")) / 3600;
}

/** In hours. As Python, pandas and SQL write one, "1 days 02:00:00", or as ISO 8601 does, "P1DT2H". */
export function durationOf(text: string): number | undefined {
  const [whole, ownDays = 0, sign, days = 0, hours = 0, minutes = 0, seconds = 0] =
    /^(?:(-?\d+) days?,? ?)?(?:([-+]?)()(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?)?$/.exec(text) ??
    /^()(-?)P(?=T?\d+\D)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/.exec(text) ??
    [];
  if (!whole) return undefined;
  const signed = (+days * 24 + +hours) * 3600 + +minutes * 60 + +seconds;
  return (+ownDays * 86_400 + (sign === "-" ? -signed : signed)) / 3600;
}

/** `order` is needed only where neither a month's name nor a leading four-digit year settles it. */
export function daysOf(written: string, order: Notation["order"]): number | undefined {
  const text = written
    .toLowerCase()
    .replace(WEEKDAY, "")
    .replace(/[年月]/g, "-")
    .replace("日", "")
    .replace(/-?q([1-4])$/, (_, quarter) => `-${3 * quarter - 2}-1`);
  const time = TIME_AT_END.exec(text);
  const [, clock = "0:00", , , , , sign, zoneHours = 0, zoneMinutes = 0] = time ?? [];
  const [y, m, d] = partsOf(text.slice(0, time?.index), order) ?? [];
  const hours = hoursOf(clock);
  if (!y || !(hours !== undefined && hours <= 24)) return undefined;
  const year = y.length > 2 ? +y : +y + (+y < CENTURY_PIVOT ? 2000 : 1900);
  const date = new Date(0);
  date.setUTCFullYear(year, +m - 1, +d);
  if (date.getUTCMonth() !== +m - 1 || date.getUTCDate() !== +d) return undefined;
  const zone = (+zoneHours + +zoneMinutes / 60) * (sign === "-" ? -1 : 1);
  return (date.getTime() + Math.round((hours - zone) * 3_600_000)) / DAY_MILLISECONDS;
}

/** Year, month and day. */
function partsOf(text: string, order: Notation["order"]): string[] | undefined {
  const [, a, mark, b, c] = /^(\d{4}|\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d?))?$/.exec(text) ?? [];
  if (a?.length === 4)
    return c
      ? [a, b, c]
      : mark === "-" && b.length === 2 && /^(19|20)/.test(a)
        ? [a, b, "1"]
        : undefined;
  if (a) {
    // Not a version, such as 1.2.10.
    if (!order || !(c?.length > 1) || (mark === "." && text.length < 8)) return undefined;
    return { dmy: [c, b, a], mdy: [c, a, b], ymd: [a, b, c] }[order];
  }
  const [, before, name, after, year] =
    /^(?:(\d\d?)(?:st|nd|rd|th)?[-./ ]*)?([a-z]{3,9})[-./, ]*(?:(\d\d?)(?:st|nd|rd|th)?[-/, ]+)?(\d{4}|\d\d)$/.exec(
      text,
    ) ?? [];
  const month = MONTHS.findIndex((full) => full.startsWith(name)) + 1;
  // In "Apr 07", the number may be a day or a year.
  const whole = before || after ? !(before && after) : year?.length === 4;
  return month > 0 && whole ? [year, String(month), before ?? after ?? "1"] : undefined;
}
