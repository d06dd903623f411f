import type { CategorySet, Link, Schema, Settings } from "@gbt/core";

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

export const OUTPUTS = ["value", "class", "probability", "margin", "leaf"] as const;
export type Output = (typeof OUTPUTS)[number];

/** Everything that a model file holds. */
export interface ModelParts {
  readonly schema: Schema;
  readonly objective: { readonly name: string; readonly parameters: Settings };
  readonly link: Link;
  readonly defaultOutput: "value" | "class";
  /** Where each output's margin starts. Its length is the number of outputs. */
  readonly baseMargin: readonly number[];
  /** A linear term: `weights[feature × outputs + output]`, and one bias per output. */
  readonly linear?: { readonly weights: readonly number[]; readonly bias: readonly number[] };
  readonly rules: Rules;
  /** The training settings, for the record. */
  readonly parameters: Settings;
  /** The round at which early stopping saw the best score. */
  readonly bestRound?: number;
  readonly history: readonly LearningCurve[];
  readonly trees: readonly Tree[];
}

/** Whether the model's target has more digits than float32 holds, so that its results need float64. */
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
