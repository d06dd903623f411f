// The one held-out run. Scores, thresholds, calibration and intervals all come from its folds.
import { classFactors, timesClassFactors } from "@gbt/booster/internal";
import { singleProcess } from "@gbt/core/internal";
import { keptRows, labelsOf, type MatrixData } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { positiveIndex } from "@gbt/model/internal";
import { type Baseline, baselineOf } from "./baseline.js";
import type { Finding } from "./checks/findings.js";
import { lackOfGain } from "./checks/gain.js";
import type { Examined } from "./examine.js";
import type { Division } from "./folds/fold-data.js";
import type { Split } from "./folds/folds.js";
import type { Scores } from "./learner.js";
import { type OutOfFold, outOfFold, scoresOf } from "./out-of-fold.js";
import type { Setup } from "./setup.js";
import { type HeldOutScore, summarised, type Trial } from "./trial.js";
import { type Load, WorkerPool } from "./workers/pool.js";

/** What every held-out run tells. */
export interface HeldOutSummary {
  readonly split: Split;
  /** 1 for a single hold-out. */
  readonly folds: number;
  /** By metric. Where rounds are chosen, the last chooses them. */
  readonly scores: Readonly<Record<string, HeldOutScore>>;
  /** Of two classes, the one that the metrics speak of. */
  readonly positiveClass?: Model["schema"]["positiveClass"];
  /** What the checks saw, and what was done about it. */
  readonly findings: readonly Finding[];
}

export class HeldOutRun {
  readonly examined: Examined;
  readonly pool: WorkerPool;
  readonly #setup: Setup;
  readonly #baseline: Baseline;
  /** Present if each round is scored with the classes' weights: the baseline's scores under those. */
  readonly #weighted?: Scores;

  private constructor(
    examined: Examined,
    pool: WorkerPool,
    setup: Setup,
    baseline: Baseline,
    weighted?: Scores,
  ) {
    this.examined = examined;
    this.pool = pool;
    this.#setup = setup;
    this.#baseline = baseline;
    this.#weighted = weighted;
  }

  /** Gives `work` a run, and releases its threads however that ends. */
  static async with<Result>(
    examined: Examined,
    setup: Setup,
    load: Load,
    work: (run: HeldOutRun) => Promise<Result>,
  ): Promise<Result> {
    const { classWeight, scalePosWeight = 1 } = setup.settings;
    const weighs = setup.followsLoss && (classWeight !== undefined || scalePosWeight !== 1);
    // Threads start while the baseline is scored, unless their rows' weights depend on it.
    let pool = weighs ? undefined : new WorkerPool(examined, setup, load);
    try {
      const baseline = await baselineOf(examined, setup);
      const weighted = weighs ? await withClassWeights(examined, baseline.model, setup) : undefined;
      pool ??= new WorkerPool(
        { ...examined, heldOut: (weighted ?? examined).heldOut },
        setup,
        load,
      );
      const theirs = weighted && (await baselineOf(weighted, setup)).scores;
      return await work(new HeldOutRun(examined, pool, setup, baseline, theirs));
    } finally {
      await pool?.close();
    }
  }

  /** A model with the link, outputs and classes of every model of the run. */
  get shape(): Model {
    return this.#baseline.model;
  }

  /** What each fold predicted, at the round where it is scored, for the rows that it never saw. */
  async outOfFold(trial: Trial): Promise<OutOfFold> {
    const steps = trial.foldRounds.map((round, fold) => [trial.jobs[fold], round] as const);
    return outOfFold(this.examined, this.shape, await this.pool.margins(steps));
  }

  /** `decided` has each fold's scores after a threshold or calibration. */
  async summary(trial: Trial, decided?: Scores): Promise<HeldOutSummary> {
    const { folds, findings } = this.examined;
    const { metrics = [], onWarning } = this.#setup;
    const remarks = lackOfGain(trial, this.#weighted ?? this.#baseline.scores);
    for (const finding of remarks) onWarning(finding.message, finding);
    // New rows come without the classes' weights.
    const own =
      decided ??
      (this.#weighted ? await scoresOf(await this.outOfFold(trial), metrics) : trial.foldScores);
    const { positiveClass } = this.shape.schema;
    return {
      split: folds.split,
      folds: folds.count,
      scores: summarised(own, this.#baseline.scores),
      ...(positiveClass !== undefined && { positiveClass }),
      findings: [...findings, ...remarks],
    };
  }
}

/** Unweighted, the loss would go on falling while the trees unlearn the weights by heart. */
async function withClassWeights(
  { data, heldOut, folds }: Division,
  { schema }: Model,
  { settings }: Setup,
): Promise<Division | undefined> {
  const { classes } = schema;
  if (!classes) return undefined;
  const { classWeight, scalePosWeight = 1 } = settings as {
    classWeight?: object;
    scalePosWeight?: number;
  };
  const factors = classWeight
    ? await classFactors(classes, keptRows(data), classWeight, singleProcess)
    : classes.map(() => 1);
  factors[positiveIndex(schema)] *= scalePosWeight;
  const weighted = (own: MatrixData): MatrixData => ({
    ...own,
    weights: timesClassFactors({ labels: labelsOf(own), weights: own.weights }, factors),
  });
  return { data: weighted(data), heldOut: weighted(heldOut), folds };
}
