// Which rows each fold trains on, and which it is scored on.
import type { Declarations, Resolved } from "@gbt/core";

export const MOST_FOLDS = 100;

export const foldParameters = {
  folds: {
    type: "integer",
    aliases: ["nfold"],
    min: 2,
    max: MOST_FOLDS,
    default: 5,
    help: "How many parts are held out in turn.",
  },
  split: {
    type: "choice",
    choices: ["plain", "stratified", "grouped", "time"],
    help: "How rows are divided. Default: as the data shows.",
  },
  gap: {
    type: "number",
    min: 0,
    help: "For folds in time: how long before a fold's start its training ends, in the time's unit, in days, or else in rows.",
  },
  horizon: {
    type: "number",
    above: 0,
    help: "For folds in time: how long a stretch each scores, in the unit of gap. They are the last such stretches.",
  },
  window: {
    type: "number",
    above: 0,
    help: "For folds in time: how long a stretch each trains on, in the unit of gap. Default: all that came before.",
  },
  keepSeenRows: {
    type: "boolean",
    help: "Score the rows that the starting model was trained on too, although that flatters it.",
  },
} as const satisfies Declarations;

/** The options that ask for folds in time. */
export const IN_TIME: readonly string[] = ["time", "gap", "horizon", "window"];

export interface FoldOptions extends Resolved<typeof foldParameters> {
  readonly time?: string;
  readonly foldColumn?: string;
  readonly seed: number;
}

/** "column" is by `foldColumn`, and "valid" scores the rows of that option. */
export type Split = (typeof foldParameters.split.choices)[number] | "column" | "valid";

export const NEVER_SCORED = -1;

export interface Folds {
  readonly split: Split;
  readonly count: number;
  /** For each held-out row, the fold that scores it. Unless `split` is "valid", those are the data's own rows. */
  readonly scoredIn: Int8Array;
  /** In time: the first fold that trains on each row. Otherwise all do that do not score it. */
  readonly trainedFrom?: Int8Array;
  /** Under a window: the first fold for which each row is too old. The model of all rows counts as the fold after the last. */
  readonly trainedUntil?: Int8Array;
  /** What the user calls each fold. */
  readonly names?: readonly string[];
}

/** The folds' last in time, and otherwise their first. */
export function singleFold({ split, count, scoredIn, trainedFrom, trainedUntil }: Folds): Folds {
  const kept = trainedFrom ? count - 1 : 0;
  return {
    split,
    count: 1,
    scoredIn: scoredIn.map((fold) => (fold === kept ? 0 : NEVER_SCORED)),
    trainedFrom: trainedFrom?.map((first) => +(first > kept)),
    trainedUntil: trainedUntil?.map((end) => Math.max(0, end - kept)),
  };
}

/** Those that one fold scores, or that any does. */
export function scoredRows({ scoredIn }: Folds, fold?: number): Uint32Array {
  const rows = new Uint32Array(scoredIn.length);
  let count = 0;
  for (let row = 0; row < rows.length; row++)
    if (fold === undefined ? scoredIn[row] !== NEVER_SCORED : scoredIn[row] === fold)
      rows[count++] = row;
  return rows.slice(0, count);
}

/** Those among the `used` ones that a fold trains on. With `count` for the fold, those of the model that is trained last. */
export function trainingRows(folds: Folds, fold: number, used: Uint32Array): Uint32Array {
  const { split, scoredIn, trainedFrom, trainedUntil } = folds;
  if (split === "valid") return used;
  const rows = new Uint32Array(used.length);
  let count = 0;
  for (let at = 0; at < used.length; at++) {
    const row = used[at];
    if (trainedUntil && trainedUntil[row] <= fold) continue;
    if (trainedFrom ? trainedFrom[row] <= fold : scoredIn[row] !== fold) rows[count++] = row;
  }
  return rows.subarray(0, count);
}
