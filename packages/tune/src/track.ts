// Runs trials over folds, in step, on as many threads as there are.
import { GbtError, random, randomKey, type WarningHandler } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { defaultThreads } from "@gbt/runtime";
import { canLendThreads, type ThreadEntry } from "@gbt/runtime/internal";
import { type Folds, lacksClasses } from "./folds.js";
import { type Job, type Lane, type Learner, LocalLane, type Options, type Scores } from "./lane.js";
import { RemoteLane } from "./remote-lane.js";

/** Up to this many values, whole runs on separate threads beat sharing the threads within each run. */
const MOST_COPIED_VALUES = 1 << 23;
/** Below this many values × trees, about half a second's work, another thread would not repay its start. Tests lower it. */
export const LANES = { leastWork: 8e8 };
/** What a tree costs whatever the rows, counted in values. */
const TREE_OVERHEAD = 30_000;
/** What binning costs, counted in trees. */
const BINNING_TREES = 20;

export interface TrackOptions {
  readonly learner: Learner;
  /** Serves the same learner on another thread, if the settings are plain data. */
  readonly laneModule?: ThreadEntry;
  readonly settings: Options;
  readonly threads: number;
  readonly ranks: boolean;
  readonly signal?: AbortSignal;
  readonly onWarning: WarningHandler;
}

export class Track {
  readonly data: MatrixData;
  readonly folds: Folds;
  readonly #options: TrackOptions;
  readonly #lanes: Lane[];
  readonly #loads: number[];
  readonly #places = new Map<number, number>();
  #jobs = 0;

  /** About `runs` will be under way at once, each for about `rounds`. */
  constructor(all: MatrixData, folds: Folds, given: TrackOptions, runs: number, rounds: number) {
    const data = given.ranks ? all : { ...all, groups: undefined };
    const said = new Set<string>();
    const onWarning: WarningHandler = (message, warning) => {
      // Folds differ only in their figures.
      const gist = message.replace(/[\d.]+/g, "");
      if (!said.has(gist)) given.onWarning(message, warning);
      said.add(gist);
    };
    const { learner, laneModule, signal } = given;
    const threads = given.threads >= 1 ? given.threads : defaultThreads();
    const values =
      data.values instanceof Float32Array ? data.values.length : data.values.values.length;
    const classes = data.schema.classes?.length ?? 0;
    const outputs = classes > 2 ? classes : (data.targets ?? 1);
    const forest = Number(given.settings.numParallelTree ?? 1);
    const work = (values + TREE_OVERHEAD) * runs * (BINNING_TREES + rounds * outputs * forest);
    const shares =
      canLendThreads && laneModule && values <= MOST_COPIED_VALUES && work >= LANES.leastWork;
    const lanes = shares ? Math.min(threads, runs) : 1;
    const workload = {
      data,
      folds,
      threads: lanes === 1 ? given.threads : Math.floor(threads / lanes),
    };
    this.data = data;
    this.folds = folds;
    this.#options = { ...given, onWarning };
    const local = new LocalLane(workload, learner, { signal, onWarning });
    this.#lanes = [
      local,
      ...Array.from(
        { length: lanes - 1 },
        () => new RemoteLane(laneModule as ThreadEntry, workload, onWarning, local),
      ),
    ];
    this.#loads = Array(lanes).fill(0);
  }

  /** A run whose model is `wanted` stays on this thread. */
  enter(settings: Options, fold: number | undefined, wanted: boolean): Job {
    const lane = wanted ? 0 : this.#loads.lastIndexOf(Math.min(...this.#loads));
    this.#loads[lane]++;
    this.#places.set(this.#jobs, lane);
    return { id: this.#jobs++, fold, settings };
  }

  /** Each job's new scores. A lane takes its jobs one at a time, and other threads get theirs first. */
  async advance(steps: readonly (readonly [job: Job, round: number])[]): Promise<Scores[]> {
    const results: Promise<Scores>[] = [];
    for (const [index, [job, round]] of steps.entries()) {
      const place = this.#places.get(job.id) as number;
      if (place > 0) results[index] = this.#lanes[place].advance(job, round);
    }
    const others = Promise.allSettled(results);
    try {
      for (const [index, [job, round]] of steps.entries()) {
        results[index] ??= this.#lanes[0].advance(job, round);
        if (this.#places.get(job.id) === 0) await results[index];
      }
    } finally {
      await others;
    }
    this.#options.signal?.throwIfAborted();
    return Promise.all(results);
  }

  stop({ id }: Job): Promise<Model | undefined> {
    const place = this.#places.get(id) as number;
    this.#loads[place]--;
    return this.#lanes[place].stop(id);
  }

  async close(): Promise<void> {
    await Promise.all(this.#lanes.map((lane) => lane.close()));
  }

  /**
   * Each fold's scores for a model that knows nothing of the features: the best constant, or for
   * ranking a random order. Every row passes through this thread, so a bad label is named in its place.
   */
  async baseline(settings: Options): Promise<Scores> {
    const { data, folds } = this;
    const { learner, signal, ranks } = this.#options;
    const key = randomKey(0, "baseline");
    const blind: MatrixData = {
      ...data,
      schema: { ...data.schema, features: [{ name: "none" }] },
      values: new Float32Array(data.rows),
      digits: undefined,
      baseMargins:
        data.baseMargins ??
        (ranks ? Float32Array.from(folds.parts, (_, row) => random(key, row)) : undefined),
    };
    const lane = new LocalLane({ data: blind, folds, threads: 1 }, learner, {
      signal,
      onWarning: () => {},
    });
    const featureless = {
      monotoneConstraints: undefined,
      interactionConstraints: undefined,
      maxCatToOnehot: undefined,
    };
    try {
      const scores: Scores = [];
      for (let fold = 0; fold < folds.count; fold++) {
        const [first] = await lane
          .advance(
            { id: fold, fold, settings: { ...settings, ...featureless, eta: 0, rounds: 1 } },
            1,
          )
          .catch((error) => {
            throw lacksClasses(error, data, folds, fold) ?? error;
          });
        if (!first)
          throw new GbtError(
            "INVALID_PARAMETER",
            "The learner must score valid with at least one metric.",
          );
        scores.push(first);
        await lane.stop(fold);
      }
      return scores;
    } finally {
      await lane.close();
    }
  }
}
