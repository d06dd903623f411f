// The one held-out run. Scores, thresholds, calibration and intervals all come from its folds.
import { classWeigher } from "@gbt/booster/internal";
import type { Metric } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Against, CheckedScores } from "../checks/check.js";
import { SCORE_CHECKS } from "../checks/list.js";
import type { Finding } from "../findings.js";
import { foldsAtRandom } from "../folds/at-random.js";
import type { Division } from "../folds/fold-data.js";
import { type Split, scoredRows } from "../folds/folds.js";
import { marginsOf } from "../rows/margins.js";
import { mergeUnits, singleRows, sizesOf, unitsIn } from "../rows/units.js";
import { type HeldOutScore, type Scores, summariseScores } from "../scores.js";
import { type ExpectedWork, WorkerPool } from "../training/pool.js";
import type { Trial } from "../training/trial.js";
import { type Baseline, baselineOf } from "./baseline.js";
import type { Examined } from "./examine.js";
import { type OutOfFold, outOfFold, scoresOf } from "./out-of-fold.js";
import type { Setup } from "./setup.js";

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

/** A model, or a blend, that has been trained on every fold. */
export interface Scored {
  /** As its rounds were judged. */
  readonly foldScores: Scores;
  /** Whether it is the starting model, with no round added. */
  readonly keepsStart?: boolean;
  outOfFold(): Promise<OutOfFold>;
}

/** The same folds under the classes' weights, and their own baseline. */
interface Weighted {
  readonly division: Division;
  readonly baseline: Baseline;
}

/** A starting model's scores by fold: as new rows will have them, and as rounds are judged. */
interface StartScores {
  readonly plain: Scores;
  readonly judged: Scores;
}

/** In how many parts a single held-out set is scored, to see how much its score owes to chance. */
const PARTS = 10;

export class HeldOutRun {
  readonly examined: Examined;
  readonly pool: WorkerPool;
  readonly #setup: Setup;
  readonly #baseline: Baseline;
  /** Present if each round is scored with the classes' weights. */
  readonly #weighted?: Weighted;
  readonly #start?: StartScores;

  private constructor(
    examined: Examined,
    pool: WorkerPool,
    setup: Setup,
    baseline: Baseline,
    weighted?: Weighted,
    start?: StartScores,
  ) {
    this.examined = examined;
    this.pool = pool;
    this.#setup = setup;
    this.#baseline = baseline;
    this.#weighted = weighted;
    this.#start = start;
  }

  /** Gives `work` a run, and releases its threads however that ends. */
  static async with<Result>(
    examined: Examined,
    setup: Setup,
    expected: ExpectedWork,
    work: (run: HeldOutRun) => Promise<Result>,
  ): Promise<Result> {
    const { classWeight, scalePosWeight = 1 } = setup.settings;
    const weighs = setup.followsLoss && (classWeight !== undefined || scalePosWeight !== 1);
    // Threads start while the baseline is scored, unless their rows' weights depend on it.
    let pool = weighs ? undefined : new WorkerPool(examined, setup, expected);
    try {
      const original = examined.original ?? examined;
      const baseline = await baselineOf(original, setup);
      const weighted = weighs ? await withClassWeights(original, baseline.model, setup) : undefined;
      const { weights } = (weighted ?? examined).heldOut;
      const heldOut = weighted ? { ...examined.heldOut, weights } : examined.heldOut;
      pool ??= new WorkerPool({ ...examined, heldOut }, setup, expected);
      const theirs = weighted && {
        division: weighted,
        baseline: await baselineOf(weighted, setup),
      };
      const start = await startScoresOf(original, weighted, setup);
      return await work(new HeldOutRun(examined, pool, setup, baseline, theirs, start));
    } finally {
      await pool?.close();
    }
  }

  /** A model with the link, outputs and classes of every model of the run. */
  get shape(): Model {
    return this.#baseline.model;
  }

  /** By fold, the scores of the model that its runs go on from. */
  get toBeat(): Scores | undefined {
    return this.examined.start && this.#start?.judged;
  }

  /** What each fold predicted, at the round where it is scored, for the rows that it never saw. */
  async outOfFold(trial: Trial): Promise<OutOfFold> {
    const steps = trial.foldRounds.map((round, fold) => [trial.jobs[fold], round] as const);
    return outOfFold(this.examined, this.shape, await this.pool.margins(steps));
  }

  scored(trial: Trial): Scored {
    let predicted: Promise<OutOfFold> | undefined;
    return {
      foldScores: trial.foldScores,
      keepsStart: trial.chosenRound === 0,
      outOfFold: () => (predicted ??= this.outOfFold(trial)),
    };
  }

  /** With the weights by which rounds are judged. */
  asJudged(predicted: OutOfFold): OutOfFold {
    const { heldOut } = this.#weighted?.division ?? this.examined;
    return { ...predicted, heldOut };
  }

  /** `decided` has each fold's scores after a threshold or calibration. */
  async summary(scored: Scored, decided?: Scores, calibrated = false): Promise<HeldOutSummary> {
    const { folds, findings } = this.examined;
    const { metrics = [], higherIsBetter, onWarning } = this.#setup;
    const judged = this.#weighted ?? { division: this.examined, baseline: this.#baseline };
    const start = this.#start;
    const checked: CheckedScores = {
      metric: Object.keys(scored.foldScores[0]).at(-1) as string,
      higherIsBetter,
      ...(decided && calibrated
        ? { baseline: [decided, this.#baseline.scores] }
        : {
            baseline: [scored.foldScores, judged.baseline.scores],
            baselineInParts: () => this.#inParts(scored, judged),
          }),
      start: start && [scored.foldScores, start.judged],
      keepsStart: !!scored.keepsStart,
    };
    const remarks: Finding[] = [];
    for (const check of SCORE_CHECKS) remarks.push(...(await check(checked)));
    for (const finding of remarks) onWarning(finding.message, finding);
    // New rows come without the classes' weights.
    const own =
      decided ??
      (this.#weighted
        ? await scoresUnder(this.examined.start, await scored.outOfFold(), metrics)
        : scored.foldScores);
    const { positiveClass } = this.shape.schema;
    return {
      split: folds.split,
      folds: folds.count,
      scores: summariseScores(own, this.#baseline.scores, start?.plain),
      ...(positiveClass !== undefined && { positiveClass }),
      findings: [...findings, ...remarks],
    };
  }

  /** The scores of the one fold and of its baseline, on parts of its rows. */
  async #inParts(scored: Scored, { division, baseline }: Weighted): Promise<Against | undefined> {
    const metrics = this.#setup.metrics?.slice(-1);
    if (!metrics) return undefined;
    const { heldOut, folds } = division;
    const rows = scoredRows(folds);
    const alone = singleRows(heldOut.rows);
    const units = heldOut.groups ? mergeUnits(alone, heldOut.groups, rows) : alone;
    const count = Math.min(PARTS, unitsIn(sizesOf(units, rows)).length);
    const strata = this.shape.classes && !heldOut.groups ? heldOut.labels : undefined;
    const parts = {
      split: folds.split,
      count,
      scoredIn: foldsAtRandom({ units, rows, count, seed: 0, strata }),
    };
    const theirs = outOfFold(division, this.shape, [await baseline.margins()]);
    const { margins } = await scored.outOfFold();
    return [
      await scoresOf({ ...theirs, margins, folds: parts }, metrics),
      await scoresOf({ ...theirs, folds: parts }, metrics),
    ];
  }
}

/** A starting model's threshold holds for what goes on from it. */
function scoresUnder(
  start: Model | undefined,
  predicted: OutOfFold,
  metrics: readonly Metric[],
): Promise<Scores> {
  const { margins } = predicted;
  return scoresOf(predicted, metrics, () => ({ margins, threshold: start?.threshold }));
}

async function startScoresOf(
  { start, heldOut, folds }: Division,
  weighted: Division | undefined,
  setup: Setup,
): Promise<StartScores | undefined> {
  if (!start) return undefined;
  const margins = await marginsOf(start, heldOut, setup);
  const on = (rows: MatrixData): Promise<Scores> =>
    scoresUnder(start, { heldOut: rows, folds, shape: start, margins }, setup.metrics ?? []);
  const plain = await on(heldOut);
  return { plain, judged: weighted ? await on(weighted.heldOut) : plain };
}

/** Unweighted, the loss would go on falling while the trees unlearn the weights by heart. */
async function withClassWeights(
  { data, heldOut, folds }: Division,
  { schema }: Model,
  { settings }: Setup,
): Promise<Division | undefined> {
  if (!schema.classes) return undefined;
  const weighted = await classWeigher(data, schema, settings);
  return { data: weighted(data), heldOut: weighted(heldOut), folds };
}
