// Round places along an axis, and their labels.
import type { Notation } from "@gbt/core";
import { DAY_MILLISECONDS } from "@gbt/model/internal";
import { numberText } from "../format/numbers.js";
import { dateOf, valueText } from "../format/values.js";

export interface Tick {
  readonly value: number;
  readonly label: string;
}

export interface Range {
  readonly low: number;
  readonly high: number;
  readonly notation?: Notation;
  /** Whether only whole numbers occur. */
  readonly whole?: boolean;
}

/** The finest division has no more than so many. */
const MOST_TICKS = 12;
/** "1.25M" is easier to read than the whole number, but "1.700001M" is not. */
const LONGEST_BRIEF = 6;
const MULTIPLES = [
  [1e12, "T"],
  [1e9, "B"],
  [1e6, "M"],
  [1e3, "k"],
] as const;

/** In seconds, from one to a fortnight. */
const TIME_STEPS = [1, 5, 15, 60, 300, 900, 3600, 10_800, 21_600, 43_200].concat(
  [1, 2, 4, 7, 14].map((days) => days * 86_400),
);
const MONTH_STEPS = [1, 2, 3, 6].concat(
  [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].map((years) => 12 * years),
);

/** Ways to divide the range, each coarser than the last. */
export function* divisionsOf(range: Range): Generator<Tick[]> {
  const { low, high, notation, whole } = range;
  if (notation?.kind === "boolean")
    yield [0, 1].map((value) => ({ value, label: String(value === 1) }));
  if (notation?.kind === "date" && Math.max(-low, high) < 1e6) yield* dateDivisions(range);
  // From its text, since engines round logarithms and powers differently.
  const first = Number((high - low).toExponential().split("e")[1]) - 2;
  for (let power = first; power < first + 3; power++) {
    for (const tenths of [10, 20, 25, 50]) {
      const step = Number(`${tenths}e${power - 1}`);
      if (whole && !Number.isInteger(step)) continue;
      const values = multiplesIn(low / step, high / step)?.map((k) =>
        Number((k * step).toPrecision(15)),
      );
      if (values) yield labelled(values, notation);
    }
  }
}

/** The whole numbers in between, unless they are too many. */
function multiplesIn(low: number, high: number): number[] | undefined {
  const first = Math.ceil(low - 1e-9) + 0;
  const length = Math.floor(high + 1e-9) - first + 1;
  return length > MOST_TICKS ? undefined : Array.from({ length }, (_, k) => first + k);
}

function labelled(values: readonly number[], notation?: Notation): Tick[] {
  const largest = Math.max(...values.map(Math.abs));
  const isPlain = notation?.unit !== "%" && notation?.kind !== "time";
  const [multiple, letter] = MULTIPLES.find(([own]) => largest >= Math.max(own, 1e4)) ?? [1, ""];
  const brief = (value: number): string => numberText(value / multiple) + letter;
  const isBrief = values.every((value) => brief(Math.abs(value)).length <= LONGEST_BRIEF);
  const labelOf = (value: number): string => {
    if (!isPlain) return valueText(notation, value, 14);
    if (value === 0) return "0";
    if (largest < 1e-3) return value.toExponential().replace(/^-/, "−");
    return isBrief ? brief(value) : numberText(value);
  };
  return values.map((value) => ({ value, label: labelOf(value) }));
}

function* dateDivisions({ low, high }: Range): Generator<Tick[]> {
  for (const seconds of TIME_STEPS) {
    const step = seconds / 86_400;
    const days = multiplesIn(low / step, high / step)?.map((k) => (k * seconds) / 86_400);
    if (days && days.length > 0)
      yield days.map((value) => ({ value, label: dateOf(value, seconds < 60) }));
  }
  const [first, last] = [low, high].map((days) => {
    const date = new Date(days * DAY_MILLISECONDS);
    return 12 * date.getUTCFullYear() + date.getUTCMonth();
  });
  for (const step of MONTH_STEPS) {
    const ticks = multiplesIn(first / step, last / step)?.map((k) => {
      const value = new Date(0).setUTCFullYear(0, k * step) / DAY_MILLISECONDS;
      return { value, label: dateOf(value).slice(0, step < 12 ? -3 : -6) };
    });
    const within = ticks?.filter(({ value }) => value >= low) ?? [];
    if (within.length > 0) yield within;
  }
}
