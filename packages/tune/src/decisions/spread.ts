// Trees that learn how large a model's errors are.
import type { MatrixData } from "@gbt/dmatrix";
import type { Interval, Model } from "@gbt/model";
import { foldsAtRandom } from "../folds/at-random.js";
import type { Folds } from "../folds/folds.js";
import { outOfFold } from "../held-out/out-of-fold.js";
import type { Setup } from "../held-out/setup.js";
import { mergeUnits, singleRows, type Units } from "../rows/units.js";
import { resourcesOnly, WorkerPool } from "../training/pool.js";
import { runTrials } from "../training/run-trials.js";
import { Trial } from "../training/trial.js";

/** Sizes of errors are noisy, so their trees are small. */
const SPREAD = {
  settings: { eta: 0.1, maxDepth: 3, minChildWeight: 20, subsample: 0.6, colsampleBynode: 0.5 },
  stopping: {
    rounds: 300,
    patience: 20,
    tolerance: { share: 1e-3, amount: 0 },
    higherIsBetter: false,
  },
  folds: 5,
};

/** The same units, numbered among the listed rows. If they are too few to divide, each row is its own. */
export function unitsAmong(units: Units, rows: Uint32Array): Units {
  const numbers = new Map<number, number>();
  const keys = rows.map(
    (row) => numbers.get(units[row]) ?? numbers.set(units[row], numbers.size).size - 1,
  );
  const alone = singleRows(rows.length);
  return numbers.size >= SPREAD.folds ? mergeUnits(alone, keys, alone) : alone;
}

/** Trees for the logarithm of the sizes, and its prediction for each row from those that did not see it. */
export async function spreadOf(
  data: MatrixData,
  units: Units,
  setup: Setup,
): Promise<{ trees: Interval["trees"]; logSpreads: Float64Array }> {
  const rows = singleRows(data.rows);
  const { seed } = setup.foldOptions;
  const count = Math.min(SPREAD.folds, data.rows);
  if (count < 2) return { trees: [], logSpreads: new Float64Array(data.rows) };
  const folds: Folds = {
    split: "plain",
    count,
    scoredIn: foldsAtRandom({ units, rows, count, seed }),
  };
  const division = { data, heldOut: data, folds };
  const onWarning = resourcesOnly(setup.onWarning);
  const options = { ...setup, settings: {}, workerEntry: undefined, onWarning };
  const pool = new WorkerPool(division, options, {
    runs: count + 1,
    rounds: SPREAD.stopping.rounds,
    keepsModels: true,
  });
  try {
    const trial = new Trial({ ...SPREAD.settings, seed }, SPREAD.stopping, count);
    await runTrials(pool, [trial], { keep: "whole" });
    const model = trial.model as Model;
    const parts = await pool.margins(trial.jobs.map((job) => [job, trial.bestRound]));
    const { margins } = outOfFold(division, model, parts);
    return {
      trees: model.trees.filter(({ round }) => round <= trial.bestRound),
      logSpreads: Float64Array.from(margins, (margin) => margin - model.baseMargin[0]),
    };
  } finally {
    await pool.close();
  }
}
