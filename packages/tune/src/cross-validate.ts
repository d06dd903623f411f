import { boosterParameters } from "@gbt/booster/internal";
import type { DMatrix } from "@gbt/dmatrix";
import { examine } from "./examine.js";
import { HeldOutRun, type HeldOutSummary } from "./held-out-run.js";
import { type OutOfFoldPredictions, predictionsOf } from "./out-of-fold.js";
import { runTrials } from "./run-trials.js";
import { type LearnerOptions, setupOf } from "./setup.js";
import { Trial } from "./trial.js";

export interface CrossValidation extends HeldOutSummary {
  /** The rounds to use: with early stopping, the best; 0 if none beat a starting model. */
  readonly rounds: number;
  /** By metric, the mean score after each round. */
  readonly curves: Readonly<Record<string, readonly number[]>>;
  /** What was scored. */
  readonly predictions: OutOfFoldPredictions;
}

/** Scores one choice of settings on rows that it was not trained on. Early stopping follows the mean over the folds. */
export async function crossValidate(
  matrix: DMatrix,
  options: LearnerOptions,
): Promise<CrossValidation> {
  const setup = setupOf(options);
  const { settings, rounds = boosterParameters.rounds.default, patience, higherIsBetter } = setup;
  const examined = await examine(matrix, setup);
  const { count } = examined.folds;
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
      return {
        ...(await run.summary(run.scored(trial))),
        rounds: trial.chosenRound,
        curves: Object.fromEntries(trial.metrics.map((metric) => [metric, trial.curve(metric)])),
        predictions: predictionsOf(await run.outOfFold(trial)),
      };
    },
  );
}
