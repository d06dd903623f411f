// One column's new values against its profile.

import type { Feature } from "@gbt/core";
import type { ColumnProfile } from "@gbt/model";
import { isSeen } from "@gbt/model/internal";
import { type Distribution, medianOf, sum, where } from "./distribution.js";
import { mostUnlisted } from "./profile.js";
import { chanceGap, chanceVariation, type Rate, ratesDiffer, shareOf } from "./significance.js";

export type Change = "shift" | "missing" | "unseen" | "outOfRange";

export interface ColumnComparison {
  /** From 0 to 1: the share of rows that would have to move. */
  readonly shift: number;
  /** The share of rows without a value: now, and in training. */
  readonly missing: number;
  readonly trainingMissing: number;
  /** Of the values: categories that training never saw, and numbers beyond its least and greatest. */
  readonly unseen: number;
  readonly outOfRange: number;
  /** Of a date's values: those after the last of training, which are expected. */
  readonly later: number;
  /** The measures that are past both their limit and chance. */
  readonly changes: readonly Change[];
}

export interface Limits {
  readonly maxShift: number;
  readonly maxRateChange: number;
  readonly surprise: number;
}

/** Of the values that are one number or code; or, without one, that are none of the listed categories. */
export interface Share {
  readonly value?: number;
  readonly now: number;
  readonly before: number;
  /** Whether `before` is only the most that it can have been. */
  readonly isBound?: boolean;
}

/** With what its description needs. */
export interface Compared extends ColumnComparison {
  /** What has moved most: a share; or, where the other numbers moved more, their new median. */
  readonly moved?: Share | { median: number };
}

/** A distance, and whether it is past its limit and chance. */
interface Shift extends Pick<Compared, "shift" | "moved"> {
  readonly isChange: boolean;
}

type Findings = Partial<Pick<Compared, "unseen" | "outOfRange" | "later">> &
  Shift & { readonly strays?: Change };

const NO_SHIFT: Shift = { shift: 0, isChange: false };

export function compareColumn(
  feature: Feature,
  profile: ColumnProfile,
  trainingRows: number,
  found: Distribution,
  limits: Limits,
): Compared {
  const [present, before] = [sum(found.counts), trainingRows - profile.missing];
  const missing: Rate = [found.missing, present + found.missing];
  const trainingMissing: Rate = [profile.missing, trainingRows];
  const compare = feature.levels === undefined ? ofNumbers : ofCategories;
  const { isChange, strays, ...measures }: Findings =
    present > 0 && before > 0 ? compare(feature, profile, before, found, limits) : NO_SHIFT;
  const missingMoved =
    (present === 0 ||
      Math.abs(shareOf(missing) - shareOf(trainingMissing)) > limits.maxRateChange) &&
    ratesDiffer(missing, trainingMissing, limits.surprise);
  const changes: (Change | false | undefined)[] = [
    isChange && "shift",
    missingMoved && "missing",
    strays,
  ];
  return {
    unseen: 0,
    outOfRange: 0,
    later: 0,
    ...measures,
    missing: shareOf(missing),
    trainingMissing: shareOf(trainingMissing),
    changes: changes.filter((change): change is Change => !!change),
  };
}

function hasRisen(now: Rate, expected: Rate, { maxRateChange, surprise }: Limits): boolean {
  return shareOf(now) - shareOf(expected) > maxRateChange && ratesDiffer(now, expected, surprise);
}

/** By total variation over the listed categories and the rest, which holds the unseen. */
function ofCategories(
  { levels = 0 }: Feature,
  profile: ColumnProfile,
  before: number,
  found: Distribution,
  limits: Limits,
): Findings {
  const present = sum(found.counts);
  const unseen: Rate = [sum(where(found, (code) => !isSeen(code, levels)).counts), present];
  const listed = profile.values.map((value, i) => ({
    value,
    now: (found.counts[found.values.indexOf(value)] ?? 0) / present,
    before: profile.counts[i] / before,
  }));
  const rest = {
    now: Math.max(0, 1 - sum(listed.map(({ now }) => now))),
    before: Math.max(0, 1 - sum(profile.counts) / before),
  };
  const parts = [...listed, rest];
  const variation = sum(parts.map(gapOf)) / 2;
  const shares = parts.map((part) => part.before);
  const chance = chanceVariation(shares, before, present, limits.surprise);
  const risen = risenCategories(levels, profile, before, found, limits);
  const rise = sum(risen.map(gapOf));
  const named = [...listed, ...risen].reduce<Share | undefined>(
    (most, own) => (most && gapOf(most) >= gapOf(own) ? most : own),
    undefined,
  );
  return {
    shift: Math.max(variation, rise),
    isChange: variation > Math.max(limits.maxShift, chance) || rise > limits.maxShift,
    // A name tells more than the rest does, unless it accounts for little.
    moved: named && 2 * gapOf(named) >= gapOf(rest) ? named : rest,
    unseen: shareOf(unseen),
    // Good and Turing: a new row's category is unseen as often as a training row's was alone.
    strays: hasRisen(unseen, [profile.singles ?? 0, before], limits) ? "unseen" : undefined,
  };
}

const gapOf = ({ now, before }: Share): number => Math.abs(now - before);

/** Rows can move among the rest too: these categories are now commoner, beyond chance, than an unlisted one can have been. */
function risenCategories(
  levels: number,
  profile: ColumnProfile,
  before: number,
  { values, counts }: Distribution,
  { surprise }: Limits,
): Share[] {
  const present = sum(counts);
  const most: Rate = [mostUnlisted(profile, before), before];
  return values.flatMap((value, i) => {
    const now: Rate = [counts[i], present];
    const isRisen =
      isSeen(value, levels) &&
      !profile.values.includes(value) &&
      shareOf(now) > shareOf(most) &&
      // Any of the categories could have been the one.
      ratesDiffer(now, most, surprise + Math.log(levels));
    return isRisen ? { value, now: shareOf(now), before: shareOf(most), isBound: true } : [];
  });
}

/** The least and the greatest number of training. */
export function rangeOf({ values, mode = [] }: ColumnProfile): [number, number] {
  const ends = [...values, ...mode.slice(0, 1)].map(Math.fround);
  return [Math.min(...ends), Math.max(...ends)];
}

function ofNumbers(
  { notation }: Feature,
  profile: ColumnProfile,
  before: number,
  found: Distribution,
  limits: Limits,
): Findings {
  const present = sum(found.counts);
  const [least, most] = rangeOf(profile);
  const below = sum(where(found, (value) => value < least).counts);
  const above = sum(where(found, (value) => value > most).counts);
  const later = notation?.kind === "date" ? above : 0;
  const outside: Rate = [below + above - later, present];
  // Time passes: where the dates have moved on, they cannot lie as they did.
  const hasMovedOn = hasRisen([later, present], [1, before + 1], limits);
  const shifts = hasMovedOn
    ? []
    : [shiftOfOthers(profile, found, limits), shiftOfMode(profile, before, found, limits)];
  const [largest = NO_SHIFT] = shifts.sort(
    (a, b) => +b.isChange - +a.isChange || b.shift - a.shift,
  );
  return {
    ...largest,
    outOfRange: shareOf(outside),
    later: later / present,
    // Of n + 1 draws, the last is the least or the greatest twice in n + 1 times.
    strays: hasRisen(outside, [2, before + 1], limits) ? "outOfRange" : undefined,
  };
}

function shiftOfMode(
  { mode }: ColumnProfile,
  before: number,
  found: Distribution,
  { maxShift, surprise }: Limits,
): Shift {
  if (!mode) return NO_SHIFT;
  const value = Math.fround(mode[0]);
  const now: Rate = [found.counts[found.values.indexOf(value)] ?? 0, sum(found.counts)];
  const then: Rate = [mode[1], before];
  const shift = Math.abs(shareOf(now) - shareOf(then));
  const isConstant = now[0] === now[1];
  return {
    shift,
    isChange: (shift > maxShift || isConstant) && ratesDiffer(now, then, surprise),
    moved: { value, now: shareOf(now), before: shareOf(then) },
  };
}

/** Kolmogorov and Smirnov's distance, at the profile's values. */
function shiftOfOthers(profile: ColumnProfile, all: Distribution, limits: Limits): Shift {
  const mode = Math.fround(profile.mode?.[0] ?? NaN);
  const found = where(all, (value) => value !== mode);
  const [before, present] = [sum(profile.counts), sum(found.counts)];
  if (before === 0 || present === 0) return NO_SHIFT;
  const least = Math.fround(profile.values[0]);
  let shift = sum(where(found, (value) => value < least).counts) / present;
  let [gap, at] = [0, 0];
  profile.values.forEach((value, i) => {
    for (; found.values[at] <= Math.fround(value); at++) gap += found.counts[at] / present;
    gap -= profile.counts[i] / before;
    shift = Math.max(shift, Math.abs(gap));
  });
  return {
    shift: Math.min(1, shift),
    isChange: shift > Math.max(limits.maxShift, chanceGap(before, present, limits.surprise)),
    moved: { median: medianOf(found) as number },
  };
}
