import { boost } from "@gbt/booster";
import type { DMatrix } from "@gbt/dmatrix";
import type { SegmentScores } from "../evaluation/segments.js";
import { runTrials } from "../training/run-trials.js";
import { Trial } from "../training/trial.js";
import { examine } from "./examine.js";
import { type OutOfFoldPredictions, predictionsOf } from "./out-of-fold.js";
import { type FoldScores, partScorer, type SegmentOptions } from "./part-scores.js";
import { HeldOutRun, type HeldOutSummary } from "./run.js";
import { type LearnerOptions, setupOf } from "./setup.js";

/** The held-out scores of one choice of settings. */
export interface CrossValidation extends HeldOutSummary {
  /** The rounds to use: with early stopping, the best; 0 if none beat a starting model. */
  readonly rounds: number;
  /** By metric, the mean score after each round. */
  readonly curves: Readonly<Record<string, readonly number[]>>;
  /** The scores whose means are `scores`. A fold has its number from 1, or its text in `foldColumn`. */
  readonly byFold: readonly FoldScores[];
  /** With `by`: each segment's scores, over its out-of-fold predictions from all the folds together. */
  readonly segments?: readonly SegmentScores[];
  /** What was scored. */
  readonly predictions: OutOfFoldPredictions;
}

/** Scores one choice of settings on rows that it was not trained on. Early stopping follows the mean over the folds. */
export async function crossValidate(
  matrix: DMatrix,
  options: LearnerOptions & SegmentOptions,
): Promise<CrossValidation> {
  const setup = setupOf(options, { by: {}, table: {} });
  const { settings, rounds = boost.parameters.rounds.default, patience, higherIsBetter } = setup;
  const examined = await examine(matrix, setup);
  const { count } = examined.folds;
  const scoreParts = partScorer(examined, setup);
  return HeldOutRun.with(
    examined,
    setup,
    { runs: count, rounds, keepsModels: true },
    async (run) => {
      const trial = new Trial(
        settings,
        { rounds, patience, higherIsBetter, start: run.toBeat },
        count,
      );
      await runTrials(run.pool, [trial], { onStep: () => setup.onProgress?.(trial.progress) });
      const scored = run.scored(trial);
      const predicted = await scored.outOfFold();
      return {
        ...(await run.summary(scored)),
        rounds: trial.chosenRound,
        curves: Object.fromEntries(trial.metrics.map((metric) => [metric, trial.curve(metric)])),
        ...(await scoreParts(predicted, trial.foldScores)),
        predictions: predictionsOf(predicted),
      };
    },
  );
}
