// Each fold scores one stretch of time, and trains on what came before it. The first stretch is never scored.

import { sizesOf, type Units, unitsIn } from "../rows/units.js";
import { type Folds, NEVER_SCORED } from "./folds.js";

export interface Timeline {
  readonly units: Units;
  /** The rows to score. */
  readonly rows: Uint32Array;
  /** By row. A unit is scored in the stretch where it starts. */
  readonly times: Float64Array;
  readonly count: number;
  readonly gap?: number;
  /** How long each fold's stretch is. Default: so that all have equally many units. */
  readonly horizon?: number;
  /** How long a stretch each trains on. */
  readonly window?: number;
  /** Whether to do without a horizon's folds that would score more units than come before them. */
  readonly mayLower?: boolean;
  /** Whether a unit can be trained on only whole, and so only once it has ended. */
  readonly whole?: boolean;
}

/** Times such as hours, in days, are rounded. So one that is this close to a bound, for its size, is on it. */
const ROUNDING = 1e-14;

/** Fewer than `count`, if there are too few different times. */
export function foldsInTime(timeline: Timeline): Folds {
  const { units, rows, times, count, gap = 0, horizon, window, mayLower, whole } = timeline;
  const firsts = new Float64Array(units.length).fill(Infinity);
  const lasts = new Float64Array(units.length).fill(-Infinity);
  for (let row = 0; row < units.length; row++) {
    const unit = units[row];
    if (times[row] < firsts[unit]) firsts[unit] = times[row];
    if (times[row] > lasts[unit]) lasts[unit] = times[row];
  }
  const ordered = Float64Array.from(unitsIn(sizesOf(units, rows)), (unit) => firsts[unit]).sort();
  const starts = horizon
    ? lastStarts(ordered, count, horizon, mayLower)
    : evenStarts(ordered, count);

  const scoredIn = new Int8Array(units.length).fill(NEVER_SCORED);
  for (const row of rows) while (firsts[units[row]] >= starts[scoredIn[row] + 1]) scoredIn[row]++;
  const trainedFrom = new Int8Array(units.length);
  const trainedUntil = window ? new Int8Array(units.length) : undefined;
  const ends = starts.map((start) => start - gap);
  let latest = -Infinity;
  for (const row of rows) latest = Math.max(latest, times[row]);
  for (let row = 0; row < units.length; row++) {
    const time = whole ? lasts[units[row]] : times[row];
    while (trainedFrom[row] < ends.length && !(time < ends[trainedFrom[row]])) trainedFrom[row]++;
    if (!trainedUntil || !window) continue;
    while (isWithin(time, ends[trainedUntil[row]], window, 1)) trainedUntil[row]++;
    if (trainedUntil[row] === ends.length && isWithin(time, latest, window, -1))
      trainedUntil[row]++;
  }
  return { split: "time", count: starts.length, scoredIn, trainedFrom, trainedUntil };
}

/** Whether a time is at most `length` before an end; or with −1 for `bound`, less than that. */
function isWithin(time: number, end: number, length: number, bound: 1 | -1): boolean {
  return end - time < length + bound * ROUNDING * Math.max(Math.abs(end), length);
}

/** Where each fold's stretch starts. `ordered` has each unit's time. */
function evenStarts(ordered: Float64Array, count: number): number[] {
  let moments = 0;
  for (let rank = 0; rank < ordered.length; rank++)
    if (ordered[rank] !== ordered[rank - 1]) moments++;
  const starts: number[] = [];
  for (let rank = 0; rank < ordered.length; rank++) {
    // Units of one moment stay together, and each fold that is left must get a moment.
    if (ordered[rank] === ordered[rank - 1]) continue;
    const due = rank * (count + 1) >= (starts.length + 1) * ordered.length;
    if (rank > 0 && (due || moments <= count - starts.length)) starts.push(ordered[rank]);
    moments--;
  }
  return starts;
}

/** From the last time back. Each stretch ends at a time that occurs, so none is empty, and months of unequal length do not drift. */
function lastStarts(
  ordered: Float64Array,
  count: number,
  horizon: number,
  mayLower = false,
): number[] {
  const starts: number[] = [];
  for (let end = ordered.length; starts.length < count; ) {
    let first = end - 1;
    const last = ordered[first];
    while (ordered[first - 1] === last || isWithin(ordered[first - 1], last, horizon, -1)) first--;
    if (first === 0 || (mayLower && starts.length > 0 && first < end - first)) break;
    starts.unshift(ordered[first]);
    end = first;
  }
  return starts;
}
