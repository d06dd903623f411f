// Each fold scores one stretch of time, and trains on what came before it. The first stretch is never scored.
import { type Folds, NEVER_SCORED } from "./folds.js";
import { sizesOf, type Units, unitsIn } from "./units.js";

export interface Timeline {
  readonly units: Units;
  /** The rows to score. */
  readonly rows: Uint32Array;
  /** By row. A unit is scored in the stretch where it starts. */
  readonly times: Float64Array;
  readonly count: number;
  readonly gap?: number;
  /** Whether a unit can be trained on only whole, and so only once it has ended. */
  readonly whole?: boolean;
}

/** Fewer than `count`, if there are too few different times. */
export function foldsInTime({ units, rows, times, count, gap = 0, whole }: Timeline): Folds {
  const firsts = new Float64Array(units.length).fill(Infinity);
  const lasts = new Float64Array(units.length).fill(-Infinity);
  for (let row = 0; row < units.length; row++) {
    const unit = units[row];
    if (times[row] < firsts[unit]) firsts[unit] = times[row];
    if (times[row] > lasts[unit]) lasts[unit] = times[row];
  }
  const ordered = unitsIn(sizesOf(units, rows)).sort((a, b) => firsts[a] - firsts[b]);
  let moments = 0;
  for (let rank = 0; rank < ordered.length; rank++)
    if (firsts[ordered[rank]] !== firsts[ordered[rank - 1]]) moments++;

  const starts: number[] = [];
  const folds = new Int8Array(units.length);
  for (let rank = 0; rank < ordered.length; rank++) {
    const time = firsts[ordered[rank]];
    // Units of one moment stay together, and each fold that is left must get a moment.
    if (time !== firsts[ordered[rank - 1]]) {
      const due = rank * (count + 1) >= (starts.length + 1) * ordered.length;
      if (rank > 0 && (due || moments <= count - starts.length)) starts.push(time);
      moments--;
    }
    folds[ordered[rank]] = starts.length - 1;
  }

  const scoredIn = new Int8Array(units.length).fill(NEVER_SCORED);
  for (let at = 0; at < rows.length; at++) scoredIn[rows[at]] = folds[units[rows[at]]];
  const trainedFrom = new Int8Array(units.length);
  for (let row = 0; row < units.length; row++) {
    const time = whole ? lasts[units[row]] : times[row];
    while (trainedFrom[row] < starts.length && !(time < starts[trainedFrom[row]] - gap))
      trainedFrom[row]++;
  }
  return { split: "time", count: starts.length, scoredIn, trainedFrom };
}
