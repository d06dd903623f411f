import type { CategorySet, Link, Schema, Settings, Task } from "@gbt/core";

/** One array entry per node. Node 0 is the root. */
export interface Tree {
  /** The boosting round that grew it, from 1. */
  readonly round: number;
  /** The margin that it adds to. With "all", each node has one `value` per output. */
  readonly output: number | "all";
  /** Multiplies its leaves. Default 1. */
  readonly weight?: number;
  /** Children; −1 at a leaf. */
  readonly left: readonly number[];
  readonly right: readonly number[];
  /** −1 at a leaf. */
  readonly feature: readonly number[];
  /** Values below it go left. May be infinite; 0 at leaves and categorical splits. */
  readonly threshold: readonly number[];
  /** 1 where missing values go left, else 0. */
  readonly missingLeft: readonly number[];
  /** What the node adds to the margin if it is a leaf, the learning rate included. */
  readonly value: readonly number[];
  readonly gain: readonly number[];
  /** The sum of the hessians of the node's training rows. */
  readonly cover: readonly number[];
  /** The splits on categorical features. */
  readonly categories?: readonly (CategorySet & { readonly node: number })[];
  /** The nodes at which a value within 1e-35 of zero counts as missing. */
  readonly zeroIsMissing?: readonly number[];
}

/** The conventions on which libraries differ. */
export interface Rules {
  /** The precision of inputs, thresholds and leaves. */
  readonly precision: "float32" | "float64";
  /** The precision of base margins, of the leaves' sum, and of predictions. */
  readonly sums: "float32" | "float64";
  /**
   * A category unseen in training goes with missing values, or with those a split does not list.
   * Under the last two a code's fraction is dropped; under "truncated", also between −1 and 0.
   */
  readonly unseenCategory: "missing" | "unlisted" | "truncated";
  /** What an entry absent from a sparse row means. */
  readonly absent: "missing" | "zero";
  /** How the model's own library counts a LibSVM file's features, for a file that does not show it. */
  readonly indexBase?: 0;
  /** Multiplies the margins before the link, as LightGBM's `sigmoid` does. Default 1. */
  readonly marginScale?: number;
}

/** One metric on one data set, after each round. */
export interface LearningCurve {
  readonly data: string;
  readonly metric: string;
  readonly scores: readonly number[];
}

/** Bounds around a prediction p, at a distance that depends on the row. */
export interface Interval {
  /** The share of new rows whose labels they are to hold. */
  readonly level: number;
  /** Their sum is ln s, where s measures the error to expect of the row. */
  readonly trees: readonly Tree[];
  /**
   * Each is [from, lower, upper, least]. The last whose `from` p reaches, or else the first, gives
   * p + s × lower and p + s × upper. The lower bound stops at `least`, unless p is below that.
   */
  readonly bands: readonly (readonly number[])[];
}

/** How one or more features are worked out from a row's columns. docs/model-file.md gives each kind's rule. */
export interface Derivation {
  readonly kind:
    | "table"
    | "linear"
    | "sum"
    | "difference"
    | "ratio"
    | "hour"
    | "weekday"
    | "day"
    | "month"
    | "yearDay";
  /** By their places in the schema. */
  readonly columns: readonly number[];
  /** For a linear score: each column's centre, and the factor on its distance from that. */
  readonly scales?: readonly number[];
  /** One for each feature that it gives: a table's values for a key that it lacks, or where a score starts. */
  readonly base?: readonly number[];
  /** Those that have an entry. A table of one column has none, and an entry for every code and then for missing. */
  readonly keys?: readonly number[];
  /** Each entry's, one for each feature. */
  readonly values?: readonly number[];
}

/** How a column's training values lay: numbers as the trees see them, or codes. All counts are of rows. */
export interface ColumnProfile {
  readonly missing: number;
  /** The commonest categories; or ascending numbers, from the least to the greatest. */
  readonly values: readonly number[];
  /** Of each of those categories; or of the numbers up to each, and above the one before. */
  readonly counts: readonly number[];
  /** A number that many rows have, and their count. The fields above leave them out. */
  readonly mode?: readonly number[];
  readonly median?: number;
  /** The categories that had one row each. */
  readonly singles?: number;
}

/** A summary of the training rows, column by column, against which drift is measured. */
export interface Profile {
  readonly rows: number;
  readonly columns: readonly ColumnProfile[];
}

/** A table that a model learned from. */
export interface TrainedTable {
  readonly columns: number;
  readonly rows: number;
  /** Hashes of a few runs of its rows, by which a later held-out run knows them. */
  readonly runs: readonly number[];
  /** The column whose groups its folds kept whole, if the schema does not name it. */
  readonly group?: string;
  /** The column that put its folds in time, and the latest value there: in days, for dates. */
  readonly time?: string;
  readonly until?: number;
}

export const OUTPUTS = ["value", "class", "probability", "margin", "leaf", "interval"] as const;
/** What a prediction can be asked to give. */
export type Output = (typeof OUTPUTS)[number];

/** Everything that a model file holds. */
export interface ModelParts {
  readonly schema: Schema;
  /** Their features follow the schema's, in the numbering of trees and of the linear term. */
  readonly derived?: readonly Derivation[];
  /** With the task and the metric's name, if the objective declared them. */
  readonly objective: {
    readonly name: string;
    readonly parameters: Settings;
    readonly task?: Task;
    readonly metric?: string;
  };
  readonly link: Link;
  readonly defaultOutput: "value" | "class";
  /** Where each output's margin starts. Its length is the number of outputs. */
  readonly baseMargin: readonly number[];
  /** A linear term: `weights[feature × outputs + output]`, and one bias per output. */
  readonly linear?: { readonly weights: readonly number[]; readonly bias: readonly number[] };
  readonly rules: Rules;
  /** The positive class is predicted from this probability up. Without it, the likelier class is. */
  readonly threshold?: number;
  readonly interval?: Interval;
  /** The training rows in outline, to compare new ones with. */
  readonly profile?: Profile;
  /** The user's own. */
  readonly notes?: readonly string[];
  readonly trainedOn?: readonly TrainedTable[];
  /** The training settings, for the record. */
  readonly parameters: Settings;
  /** The round at which early stopping saw the best score. */
  readonly bestRound?: number;
  readonly history: readonly LearningCurve[];
  readonly trees: readonly Tree[];
}

/** Whether a model of these rules has a target of more digits than float32 holds, so that its results need float64. */
export function needsFloat64({ precision, sums }: Rules): boolean {
  return precision !== sums;
}

/** The usual rules of the models that gbt trains. */
export const OWN_RULES: Rules = {
  precision: "float32",
  sums: "float32",
  unseenCategory: "missing",
  absent: "zero",
};
