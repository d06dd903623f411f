import type { Model, Tree } from "@gbt/model";
import { Ensemble } from "../ensemble/ensemble.js";
import type { Run } from "../rows/run.js";
import type { Monitor } from "../scoring/monitor.js";

export interface Trained {
  readonly baseMargin: readonly number[];
  readonly trees: readonly Tree[];
  /** The learning rate of each round that was trained. */
  readonly rates: readonly number[];
}

/** A run, with what scores its rounds and what makes a model of them. */
export interface MonitoredRun extends Run {
  readonly monitor: Monitor;
  modelOf(trained: Trained): Model;
}

/** What the rounds have come to. */
export class Progress {
  readonly ensemble: Ensemble;
  /** The last round that is complete, and whether it is the last of all. */
  round: number;
  finished = false;
  readonly #run: MonitoredRun;
  readonly #baseMargin: readonly number[];
  readonly #rates: number[] = [];
  /** The ensemble rule's snapshots: as of `round`, and of the best round. */
  #settled?: Tree[];
  #best?: Tree[];

  constructor(run: MonitoredRun, baseMargin: readonly number[]) {
    const { ensembleRule, initModel, schedule } = run.plan;
    this.#run = run;
    this.#baseMargin = baseMargin;
    this.ensemble = new Ensemble(
      ensembleRule,
      initModel?.trees.filter(({ round }) => round < schedule.first) ?? [],
    );
    this.round = schedule.first - 1;
  }

  complete(eta: number, scores: readonly (readonly number[])[]): void {
    const { monitor, plan } = this.#run;
    this.#rates.push(eta);
    this.finished = monitor.record(++this.round, scores) || this.round === plan.schedule.last;
    this.#settled = plan.ensembleRule.snapshot(this.ensemble.trees);
    if (monitor.bestRound === this.round) this.#best = this.#settled;
  }

  /** Goes through a checkpoint's rounds again. Returns all that they add to the margins, in order. */
  replay(saved: Model): Tree[] {
    const { monitor, plan } = this.#run;
    const byRound: Tree[][] = [];
    for (const { weight: _, ...tree } of saved.trees) {
      byRound[tree.round] ??= [];
      byRound[tree.round].push(tree);
    }
    const changes: Tree[][] = [];
    monitor.resume(saved);
    while (this.round < saved.rounds && !this.finished) {
      const round = this.round + 1;
      const eta = plan.schedule.etaOf(round);
      changes.push(this.ensemble.open(round), this.ensemble.close(byRound[round], eta));
      this.complete(eta, monitor.scoresIn(saved, round));
    }
    return changes.flat();
  }

  /** Every complete round. */
  soFar(): Model {
    return this.#modelOf(
      this.#settled ?? this.ensemble.trees.filter(({ round }) => round <= this.round),
    );
  }

  result(): Model {
    return this.#modelOf(this.#best ?? this.ensemble.trees);
  }

  #modelOf(trees: readonly Tree[]): Model {
    return this.#run.modelOf({ baseMargin: this.#baseMargin, trees, rates: this.#rates });
  }
}
