// Scores by fold or by round, and their means.

/** By metric, for each round or for each fold. */
export type Scores = Readonly<Record<string, number>>[];

/** One metric's score on the held-out rows. */
export interface HeldOutScore {
  /** The mean over the folds, and their standard deviation. */
  readonly score: number;
  readonly deviation: number;
  /** The mean for a model that ignores the features. */
  readonly baseline: number;
  /** The mean for the starting model, if there is one. */
  readonly start?: number;
}

/** A fold whose score is undefined, as `auc` is without a positive row, does not count. */
export function meanOf(values: readonly number[]): number {
  let [sum, count] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    if (Number.isNaN(values[at])) continue;
    sum += values[at];
    count++;
  }
  return sum / count;
}

export function deviationOf(values: readonly number[]): number {
  // Measured from one of them, equal values have none at all.
  const origin = values.find(Number.isFinite) ?? 0;
  const offsets = values.map((value) => value - origin);
  const mean = meanOf(offsets);
  return Math.sqrt(meanOf(offsets.map((offset) => (offset - mean) * (offset - mean))));
}

/** By metric, from each fold's scores, the baseline's, and any starting model's. */
export function summariseScores(
  folds: Scores,
  baseline: Scores,
  start?: Scores,
): Record<string, HeldOutScore> {
  return Object.fromEntries(
    Object.keys(folds[0]).map((metric) => {
      const of = (scores: Scores): number[] => scores.map((one) => one[metric]);
      return [
        metric,
        {
          score: meanOf(of(folds)),
          deviation: deviationOf(of(folds)),
          baseline: meanOf(of(baseline)),
          ...(start && { start: meanOf(of(start)) }),
        },
      ];
    }),
  );
}
