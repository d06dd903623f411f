// The parts of a date, from whole-number arithmetic. Years are counted from March, so that a leap day ends one.
import { DAY_MILLISECONDS } from "@gbt/model/internal";
import type { Arithmetic } from "./arithmetic.js";

export type DatePart = "hour" | "weekday" | "day" | "month" | "yearDay";

const HOUR_MILLISECONDS = 3_600_000;
/** From 1 March of the year 0 to 1 January 1970, which was a Thursday. */
const DAYS_BEFORE_1970 = 719_468;
const THURSDAY = 3;
const DAYS_IN_400_YEARS = 146_097;
const DAYS_IN_4_YEARS = 1461;
/** From March on, every five months have so many days. */
const DAYS_IN_5_MONTHS = 153;
const DAYS_FROM_MARCH_TO_JANUARY = 306;
const DAYS_BEFORE_MARCH = 59;

/** `days` are since 1970. */
export function datePart<Term>(
  { apply, call, when }: Arithmetic<Term>,
  part: DatePart,
  days: Term,
): Term {
  const line = (x: Term, slope: number, offset: number): Term =>
    apply(apply(x, "*", slope), "+", offset);
  const quotient = (x: Term, by: number): Term => call("floor", apply(x, "/", by));
  const remainder = (x: Term, by: number): Term => apply(x, "-", apply(quotient(x, by), "*", by));

  const time = call("floor", line(days, DAY_MILLISECONDS, 1 / 2));
  if (part === "hour") return remainder(apply(time, "/", HOUR_MILLISECONDS), 24);
  const date = quotient(time, DAY_MILLISECONDS);
  if (part === "weekday") return remainder(apply(date, "+", THURSDAY), 7);

  // In quarters of a day, all centuries are equally long, and so are all of a century's years.
  const quarters = line(date, 4, 4 * DAYS_BEFORE_1970 + 3);
  const inCentury = line(quotient(remainder(quarters, DAYS_IN_400_YEARS), 4), 4, 3);
  const inYear = quotient(remainder(inCentury, DAYS_IN_4_YEARS), 4);
  const fifths = line(inYear, 5, 2);
  if (part === "day") return apply(quotient(remainder(fifths, DAYS_IN_5_MONTHS), 5), "+", 1);
  if (part === "month")
    return apply(remainder(apply(quotient(fifths, DAYS_IN_5_MONTHS), "+", 2), 12), "+", 1);

  const year = quotient(inCentury, DAYS_IN_4_YEARS);
  const leapCycle = when(year, "=", 0, quotient(quarters, DAYS_IN_400_YEARS), year);
  const march = when(remainder(leapCycle, 4), "=", 0, DAYS_BEFORE_MARCH + 2, DAYS_BEFORE_MARCH + 1);
  const first = when(
    inYear,
    "<",
    DAYS_FROM_MARCH_TO_JANUARY,
    march,
    1 - DAYS_FROM_MARCH_TO_JANUARY,
  );
  return apply(inYear, "+", first);
}
