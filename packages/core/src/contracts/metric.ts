import type { LabelledRows, LabelRule } from "./labelled-rows.js";

/** Rows to score. For a target that needed an origin, labels and predictions come as Float64Array instead. */
export interface ScoredRows extends Omit<LabelledRows, "weights"> {
  /** After the link (probabilities, for a classifier): `outputs` values a row, row-major. */
  readonly predictions: Float32Array;
  /** Predictions a row. */
  readonly outputs: number;
  /** Of two classes, the index of the positive one. Default 1. A lone prediction is the second's probability. */
  readonly positive?: number;
  /** The probability from which the positive class is predicted, if the model has one. */
  readonly threshold?: number;
  /** In training, the name of the data set: "train", "valid" (a fold's too), or its key in `valid`. */
  readonly set?: string;
}

/** A whole data set to score. */
export interface ScoredSet extends ScoredRows, LabelledRows {
  /** If it has ranking groups: where each starts, then where the last ends. */
  readonly groups?: Uint32Array;
}

/** What both kinds of metric declare. */
interface MetricTraits {
  /** What its scores are listed under. */
  readonly name: string;
  /** Tells early stopping which way is up. Default false. */
  readonly higherIsBetter?: boolean;
  /** For a score that can be too high or too low, as a bias can: its best value. Early stopping follows the distance from that. */
  readonly bestAt?: number;
  /** The predictions a row that it scores: one per label, one per class, or so many. Default: any. */
  readonly outputs?: "perTarget" | "perClass" | "perTargetOrClass" | number;
  /** With one output per class, labels are always class indices instead. */
  readonly labels?: LabelRule;
  /** Replaces `labels` for data with ranking groups. */
  readonly groupLabels?: LabelRule;
  /** The side columns that it reads. */
  readonly side?: readonly string[];
  /** Whether a row may have two labels, the bounds of an interval. */
  readonly intervals?: boolean;
  /** Whether it looks only at the predicted classes, and so moves in steps. */
  readonly stepwise?: boolean;
  /** Whether it needs ranking groups. */
  readonly scope?: "row" | "group";
}

/** The weighted mean of a loss per row. gbt does the summing, independently of row order. */
export interface MeanMetric extends MetricTraits {
  /** Whether it is given margins as its predictions, and no link is applied. */
  readonly beforeLink?: boolean;
  /** Writes one unweighted loss per row of a block. */
  losses(rows: ScoredRows, out: Float64Array): void;
  /** Turns the mean into the score; a square root, for rmse. */
  finish?(mean: number): number;
}

/** A score that needs all rows at once, as AUC does. */
export interface WholeMetric extends MetricTraits {
  /** The score of all the rows, of all processes. */
  evaluate(rows: ScoredSet): number;
}

/** A score of predictions against labels. */
export type Metric = MeanMetric | WholeMetric;

/** A score as a number that is lower the better the score is. */
export function asLoss(
  { higherIsBetter, bestAt }: Pick<Metric, "higherIsBetter" | "bestAt">,
  score: number,
): number {
  return bestAt !== undefined ? Math.abs(score - bestAt) : higherIsBetter ? -score : score;
}
