import type { LabelRule } from "./objective.js";

/** Rows to score. The arrays are reused: read them during the call, and never write. */
export interface ScoredRows {
  /** After the link (probabilities, for a classifier): `outputs` values a row, row-major. */
  readonly predictions: Float32Array;
  readonly labels: Float32Array;
  readonly outputs: number;
}

interface MetricTraits {
  readonly name: string;
  /** Tells early stopping which way is up. Default false. */
  readonly higherIsBetter?: boolean;
  /** Whether it scores one output or one per class. Default: either. */
  readonly outputs?: "one" | "perClass";
  /** Applies with one output. With one per class, labels are always class indices. */
  readonly labels?: LabelRule;
}

/** The weighted mean of a loss per row. gbt does the summing, independently of row order. */
export interface MeanMetric extends MetricTraits {
  /** Writes one unweighted loss per row of a block. */
  losses(rows: ScoredRows, out: Float64Array): void;
  /** Turns the mean into the score; a square root, for rmse. */
  finish?(mean: number): number;
}

/** A score that needs all rows at once, as AUC does. */
export interface WholeMetric extends MetricTraits {
  evaluate(rows: ScoredRows & { readonly weights?: Float32Array }): number;
}

export type Metric = MeanMetric | WholeMetric;
