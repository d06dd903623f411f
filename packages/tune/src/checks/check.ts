// What a check is given, at each stage of a held-out run. `list.ts` has the checks.
import type { MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Finding } from "../findings.js";
import type { Division } from "../folds/fold-data.js";
import type { Source } from "../rows/columns.js";
import type { Scores } from "../scores.js";

/** The rows, before they are divided. */
export interface CheckedData {
  readonly data: MatrixData;
  /** The same, but each different text or list is a category. */
  readonly numbered: MatrixData;
  /** The rows of positive weight. */
  readonly used: Uint32Array;
  readonly hasClasses: boolean;
  /** Whether the metrics score an order within groups. */
  readonly ranks: boolean;
  /** The table that the data was read from, if it was. */
  readonly source?: Source;
  readonly valid?: MatrixData;
  readonly initModel?: Model;
}

/** Rows that must share a fold. */
export interface Repeats {
  /** Rows with the same key belong together. A negative key is none. */
  readonly keys: Int32Array;
  readonly finding: Finding;
  /** What to say instead, if they cannot be kept together. */
  readonly otherwise?: readonly Finding[];
}

export interface CheckedFolds extends CheckedData, Division {
  /** For folds in time, the column that orders them. */
  readonly time?: string;
  /** Whether the option `split` was given. */
  readonly isSplitGiven: boolean;
}

/** By fold, the model's scores and another's on the same rows. */
export type Against = readonly [own: Scores, other: Scores];

export interface CheckedScores {
  /** The one that counts. */
  readonly metric: string;
  readonly higherIsBetter: boolean;
  readonly baseline: Against;
  /** The same for parts of a single held-out set, which show its noise. */
  baselineInParts?(): Promise<Against | undefined>;
  /** With a starting model. `keepsStart` is whether no round was added to it. */
  readonly start?: Against;
  readonly keepsStart: boolean;
}

export type RepeatCheck = (data: CheckedData) => Repeats[];
/** Like those below, it refuses by throwing a `GbtError`. */
export type DataCheck = (data: CheckedData, repeats: readonly Repeats[]) => Finding[];
export type FoldCheck = (folds: CheckedFolds) => Finding[];
export type ScoreCheck = (scores: CheckedScores) => Finding[] | Promise<Finding[]>;
