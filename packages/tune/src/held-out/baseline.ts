// What a model scores that knows nothing of the features: the best constant, added to any base
// margins. In a ranking all its rows tie, which scores as a random order does.

import { optionalParameters } from "@gbt/booster/internal";
import { GbtError } from "@gbt/core";
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Division } from "../folds/fold-data.js";
import type { Options } from "../learner.js";
import { usedRows } from "../rows/columns.js";
import { withoutFeatures } from "../rows/without-features.js";
import type { Scores } from "../scores.js";
import { type FoldMargins, LocalWorker } from "../training/local-worker.js";
import type { Setup } from "./setup.js";

/** Newton steps on the constant end when no score moves by this share, or after so many. */
const STEPS = { tolerance: 1e-5, most: 200 };
/** Base margins may be far from the labels, where a score of classes does not move. So they get at least this many. */
const LEAST_STEPS_FROM_OFFSETS = 20;
/** Under a link, a full step from afar can overshoot without limit. */
const LONGEST_STEP = 1;

/** Settings that would keep the learner from the best constant, or that speak of features. */
const WITHOUT = [
  "monotoneConstraints",
  "interactionConstraints",
  "baseScore",
  "alpha",
  "boosting",
  "device",
  "derive",
  "subsample",
  ...Object.keys(optionalParameters),
  "numParallelTree",
  "rateDrop",
  "oneDrop",
  "skipDrop",
  "sampleType",
  "normalizeType",
  "classWeight",
  "scalePosWeight",
  "maxCatToOnehot",
];

export interface Baseline {
  /** By fold. */
  readonly scores: Scores;
  /** One fold's. It shows the link, the outputs and the classes of all. */
  readonly model: Model;
  /** Those of the first fold, from a second run. */
  margins(): Promise<FoldMargins>;
}

/** Without features, and with this added to any base margins. */
function shifted(data: MatrixData, shift: number): MatrixData {
  return {
    ...withoutFeatures(data),
    baseMargins: data.baseMargins?.map((margin) => margin + shift),
    exactBaseMargins: data.exactBaseMargins?.map((margin) => margin + shift),
  };
}

function medianResidual(data: MatrixData): number {
  const [labels, margins] = [
    data.exactLabels ?? labelsOf(data),
    data.exactBaseMargins ?? data.baseMargins ?? [],
  ];
  const residuals = Float64Array.from(usedRows(data), (row) => labels[row] - margins[row]);
  return residuals.sort()[residuals.length >> 1];
}

/** Every row passes through this thread, so a bad label is named in its place. */
export async function baselineOf(
  { data, heldOut, folds }: Division,
  setup: Setup,
): Promise<Baseline> {
  const workerFor = (shift: number): LocalWorker => {
    const own = shifted(data, shift);
    const theirs = heldOut === data ? own : shifted(heldOut, shift);
    const workload = { data: own, heldOut: theirs, folds, threads: 1, keepsModels: false };
    return new LocalWorker(workload, setup.learner, { signal: setup.signal, onWarning() {} });
  };
  let worker = workerFor(0);
  const own = Object.entries(setup.settings).filter(([name]) => !WITHOUT.includes(name));
  // The first round only scores where the learner starts.
  const eta = Array.from({ length: STEPS.most }, (_, round) => Math.min(round, 1));
  const usual: Options = {
    ...Object.fromEntries(own),
    eta,
    lambda: 0,
    minChildWeight: 0,
    rounds: STEPS.most,
  };
  try {
    const probe = { id: -1, fold: 0, settings: usual };
    const [first] = await worker.advance(probe, 1);
    if (!first)
      throw new GbtError(
        "INVALID_PARAMETER",
        "The learner must score valid with at least one metric.",
      );
    const model = (await worker.stop(probe.id)) as Model;
    const settings = model.link === "identity" ? usual : { ...usual, maxDeltaStep: LONGEST_STEP };
    // A robust loss has no curvature to step by, far from the labels.
    const isResidual =
      model.link === "identity" && model.objective.task === "regression" && model.outputs === 1;
    if (data.baseMargins && isResidual) worker = workerFor(medianResidual(data));
    const least = data.baseMargins ? LEAST_STEPS_FROM_OFFSETS : 2;
    const scores: Scores = [];
    const ends: number[] = [];
    for (let fold = 0; fold < folds.count; fold++) {
      const job = { id: fold, fold, settings };
      const path = await worker.advance(job, least);
      while (path.length < STEPS.most && moves(path))
        path.push(...(await worker.advance(job, path.length + 1)));
      await worker.stop(fold);
      scores.push(endOf(path, setup.higherIsBetter));
      ends.push(path.indexOf(scores[fold]) + 1);
    }
    return { scores, model, margins: () => worker.margins({ id: 0, fold: 0, settings }, ends[0]) };
  } finally {
    await worker.close();
  }
}

function moves(path: Scores): boolean {
  const [before, last] = path.slice(-2);
  return Object.entries(last).some(
    ([metric, score]) => Math.abs(score - before[metric]) > STEPS.tolerance * Math.abs(score),
  );
}

/** Where the steps lead. If they did not settle, as under a loss with no curvature, their best. */
function endOf(path: Scores, higherIsBetter: boolean): Scores[number] {
  const lossOf = (scores: Scores[number]): number =>
    (higherIsBetter ? -1 : 1) * (Object.values(scores).at(-1) as number);
  const [first, last] = [path[0], path[path.length - 1]];
  if (!moves([first, last])) return first;
  if (!moves(path) && lossOf(last) <= lossOf(first)) return last;
  return path.reduce((best, scores) => (lossOf(scores) < lossOf(best) ? scores : best));
}
