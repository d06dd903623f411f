import {
  allCount,
  asLoss,
  type Executor,
  GbtError,
  remark,
  show,
  turnOfEventLoop,
} from "@gbt/core";
import { conform, dataOf } from "@gbt/dmatrix";
import { checkBaseMargins } from "@gbt/dmatrix/internal";
import type { LearningCurve, Model, Tree } from "@gbt/model";
import type { RoundReport } from "../plan/options.js";
import type { Plan } from "../plan/plan.js";
import { checkNotEmpty } from "../rows/check-rows.js";
import type { HeldMargins } from "../rows/held-margins.js";
import { type KeptRows, keptRows } from "../rows/kept-rows.js";
import { Scorer } from "./scorer.js";

interface Watched {
  readonly name: string;
  readonly rows: KeptRows;
  readonly scorer: Scorer;
  /** Absent for the training data, whose margins the split finder keeps up to date. */
  held?: HeldMargins;
  /** One per metric. */
  readonly curves: readonly number[][];
}

/** Scores each round, records the learning curves, and decides on early stopping. */
export class Monitor {
  readonly #plan: Plan;
  readonly #watched: readonly Watched[];
  #best?: { readonly round: number; readonly score: number };

  private constructor(plan: Plan, watched: readonly Watched[]) {
    this.#plan = plan;
    this.#watched = watched;
  }

  /** Checks the validation sets against the training data, before any long work starts. */
  static async create(
    training: KeptRows,
    model: Pick<Model, "schema" | "rules" | "threshold">,
    origins: readonly number[] | undefined,
    plan: Plan,
  ): Promise<Monitor> {
    const { metrics, objective, outputs, collective, onWarning } = plan;
    const { schema, threshold } = model;
    const { absent, unseenCategory } = model.rules;
    const scored = { link: objective.link, outputs, schema, threshold };
    const watch = (name: string, rows: KeptRows): Watched => ({
      name,
      rows,
      scorer: new Scorer(`The data set ${show(name)}`, rows, metrics, scored, collective, name),
      curves: metrics.map((metric) => earlierScores(plan, name, metric.name)),
    });
    const watched = plan.valid.length === 0 && metrics.length > 0 ? [watch("train", training)] : [];
    for (const [name, matrix] of plan.valid) {
      await turnOfEventLoop();
      // Data already encoded by this very schema has had its unseen categories reported.
      const encoded = matrix.schema.features === schema.features;
      const data = conform(matrix, schema, {
        labelled: true,
        absent,
        unseenCategory,
        onWarning: encoded ? () => {} : onWarning,
      });
      const rows = keptRows(data, origins);
      const [kept, given] = await allCount(collective, [rows.rows, dataOf(matrix).rows]);
      checkNotEmpty(`The validation set ${show(name)}`, kept, given);
      checkBaseMargins(rows, outputs);
      if (training.baseMargins && !rows.baseMargins) {
        remark(
          onWarning,
          "COLUMN_MATCHING",
          `The training data has base margins, but the validation set ${show(name)} has none, so it starts from the base score.`,
        );
      }
      watched.push(watch(name, rows));
    }
    return new Monitor(plan, watched);
  }

  get bestRound(): number | undefined {
    return this.#best?.round;
  }

  get validationSets(): [name: string, rows: KeptRows][] {
    return this.#plan.valid.length === 0 ? [] : this.#watched.map(({ name, rows }) => [name, rows]);
  }

  get scoredRows(): KeptRows[] {
    return this.#watched.map(({ rows }) => rows);
  }

  get history(): LearningCurve[] {
    const { metrics, initModel, schedule } = this.#plan;
    const own = this.#watched.flatMap(({ name, curves }) =>
      curves.map((scores, i) => ({ data: name, metric: metrics[i].name, scores })),
    );
    const ended = ((schedule.first > 1 && initModel?.history) || [])
      .filter(
        ({ data, metric }) => !own.some((curve) => curve.data === data && curve.metric === metric),
      )
      .map((curve) => ({ ...curve, scores: curve.scores.slice(0, schedule.first - 1) }));
    return [...ended, ...own];
  }

  /** `hold` makes the margins that a validation set starts from. */
  async start(hold: (rows: KeptRows) => Promise<HeldMargins>, executor: Executor): Promise<void> {
    for (const { scorer } of this.#watched) await scorer.useThreads(executor);
    if (this.#plan.valid.length === 0) return;
    for (const set of this.#watched) set.held = await hold(set.rows);
    // A checkpoint has the starting model's scores already.
    if (this.#scoresStart && !this.#best)
      this.#recordStart(await this.score([], new Float32Array()));
  }

  /** Before a checkpoint's rounds are gone through again. */
  resume(saved: Model): void {
    if (this.#scoresStart) this.#recordStart(this.scoresIn(saved, this.#plan.schedule.first - 1));
  }

  /** Under early stopping, a round must beat the starting model. The run of a version 1 checkpoint began without that rule. */
  get #scoresStart(): boolean {
    const { initModel, settings, resumed } = this.#plan;
    return !!initModel && settings.earlyStoppingRounds !== undefined && !resumed?.keepsSchema;
  }

  /** They take the place of its last round's, which may be of other rows. */
  #recordStart(scores: readonly (readonly number[])[]): void {
    const round = this.#plan.schedule.first - 1;
    for (const [set, { curves }] of this.#watched.entries())
      for (const [metric, curve] of curves.entries())
        if (round > 0) curve[round - 1] = scores[set][metric];
    const score = this.#lossOf(scores);
    if (!Number.isNaN(score)) this.#best = { round, score };
  }

  /** The last metric on the last set, so that lower is better. */
  #lossOf(scores: readonly (readonly number[])[]): number {
    const { metrics } = this.#plan;
    return asLoss(metrics[metrics.length - 1], scores.at(-1)?.at(-1) as number);
  }

  /** Takes in the trees that a round added to the margins. Returns the scores, by set and then by metric. */
  async score(trees: readonly Tree[], training: Float32Array): Promise<number[][]> {
    const scores: number[][] = [];
    for (let set = 0; set < this.#watched.length; set++) {
      const { held, scorer } = this.#watched[set];
      await held?.add(trees);
      scores.push(await scorer.score(held?.margins ?? training));
    }
    return scores;
  }

  /** Those that a checkpoint holds for a round. */
  scoresIn({ history }: Model, round: number): number[][] {
    return this.#watched.map(({ name }) =>
      this.#plan.metrics.map(
        (metric) =>
          history.find((curve) => curve.data === name && curve.metric === metric.name)?.scores[
            round - 1
          ] ?? NaN,
      ),
    );
  }

  /** Returns whether early stopping ends training here. */
  record(round: number, scores: readonly (readonly number[])[]): boolean {
    for (let set = 0; set < scores.length; set++) {
      const { curves } = this.#watched[set];
      for (let metric = 0; metric < curves.length; metric++)
        curves[metric].push(scores[set][metric]);
    }
    const patience = this.#plan.settings.earlyStoppingRounds;
    return patience !== undefined && this.#roundsSinceBest(round, this.#lossOf(scores)) >= patience;
  }

  /** Tells the caller of the round just recorded. Returns whether it asks, in any process, to stop. */
  async report(round: number): Promise<boolean> {
    const { onRound, collective } = this.#plan;
    const stops = (await onRound?.(this.#reportOf(round))) === "stop";
    return collective.size === 1 ? stops : (await allCount(collective, [+stops]))[0] > 0;
  }

  #reportOf(round: number): RoundReport {
    const { metrics, schedule } = this.#plan;
    const scores = this.#watched.map(({ name, curves }) => [
      name,
      Object.fromEntries(curves.map((curve, i) => [metrics[i].name, curve[round - 1]])),
    ]);
    return {
      round,
      rounds: schedule.last,
      scores: Object.fromEntries(scores),
      bestRound: this.bestRound,
    };
  }

  /** Only a strictly better score counts. */
  #roundsSinceBest(round: number, score: number): number {
    const { name } = this.#watched[this.#watched.length - 1];
    const metric = this.#plan.metrics[this.#plan.metrics.length - 1];
    if (Number.isNaN(score)) {
      throw new GbtError(
        "INVALID_METRIC",
        `In round ${round}, ${metric.name} on ${show(name)} is NaN, so early stopping cannot follow it. ` +
          "Check that the set holds every class and suits the metric, or put another metric last.",
      );
    }
    if (!this.#best || score < this.#best.score) this.#best = { round, score };
    return round - this.#best.round;
  }
}

/** The start of a curve: a score for each round of the model that is trained on from, or NaN. */
function earlierScores({ initModel, schedule }: Plan, data: string, metric: string): number[] {
  const curve = initModel?.history.find(
    (earlier) => earlier.data === data && earlier.metric === metric,
  );
  return Array.from({ length: schedule.first - 1 }, (_, round) => curve?.scores[round] ?? NaN);
}
