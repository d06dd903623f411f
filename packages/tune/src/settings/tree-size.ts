// Large trees suit most large tables. But where the features' effects merely add up, every branch
// learns each of them again from its own few rows, and small trees do better. A sample shows which it is.
import { random, randomKey } from "@gbt/core";
import { type MatrixData, selectedRows } from "@gbt/dmatrix";
import { type Division, valueCount } from "../folds/fold-data.js";
import { scoredRows, trainingRows } from "../folds/folds.js";
import type { Examined } from "../held-out/examine.js";
import type { Setup } from "../held-out/setup.js";
import type { Options } from "../learner.js";
import { resourcesOnly, WorkerPool } from "../training/pool.js";
import { runTrials } from "../training/run-trials.js";
import { Trial } from "../training/trial.js";
import { type Defaults, drawsFor } from "./defaults.js";

/** The sample has about so many values, within these numbers of rows, and is at most this share of the table. */
const SAMPLE = { values: 1 << 20, leastRows: 15_000, mostRows: 30_000, share: 1 / 8 };
/** The rows that are scored, beside those. */
const SCORED_SHARE = 2 / 3;
/** Two short runs of about equal cost. */
const TRIED = { eta: 0.3, subsample: 0.5, colsampleBynode: 1 };
const RUNS = [
  { maxLeaves: 8, rounds: 60 },
  { maxLeaves: 64, rounds: 25 },
];
/** A sample favours small trees, so they must lead by this share of all that they gained. */
const LEAST_LEAD = 0.05;
/** The comparison is given up if it takes more of the time that is left. */
const TIME_SHARE = 0.25;

/** The leaves of small trees are large, so fewer rows need be drawn. */
const SMALL = { maxLeaves: 6, roundsFactor: 1.75, drawnFactor: 0.55 };

/** The defaults, with small trees if the size of tree was open to choice and they do better on a sample. */
export async function withTreeSize(
  defaults: Defaults,
  examined: Examined,
  setup: Setup,
  deadline: number,
): Promise<Defaults> {
  const { data, used } = examined;
  const rows = Math.round(
    Math.min(
      SAMPLE.mostRows,
      Math.max(SAMPLE.leastRows, (SAMPLE.values * data.rows) / valueCount(data)),
    ),
  );
  // Small trees need their many rounds.
  if (!defaults.leafWise || setup.rounds || rows > SAMPLE.share * used.length) return defaults;
  const sample = sampleOf(examined, rows, setup.foldOptions.seed);
  if (!(await smallTreesLead(sample, defaults.candidates[0], setup, deadline))) return defaults;
  const small = {
    maxLeaves: SMALL.maxLeaves,
    ...drawsFor(data, used.length, setup, SMALL.drawnFactor),
    ...(setup.settings.featureWeights === undefined && { colsampleBynode: 1 }),
  };
  return {
    ...defaults,
    candidates: defaults.candidates.map((own) => ({ ...own, ...small, ...setup.settings })),
    // Each of these trees does less.
    usualRounds: SMALL.roundsFactor * defaults.usualRounds,
    patience: 2 * defaults.patience,
  };
}

/** Some of the first fold's training rows, and some of those that it scores. Rows that belong together stay so. */
function sampleOf({ data, heldOut, folds, used }: Examined, rows: number, seed: number): Division {
  const key = randomKey(seed, "tree size");
  const some = (all: MatrixData, listed: Uint32Array, wanted: number): MatrixData => {
    const share = wanted / listed.length;
    return selectedRows(
      all,
      listed.filter((row) => random(key, all.groups?.[row] ?? row) < share),
    );
  };
  const scored = some(heldOut, scoredRows(folds, 0), SCORED_SHARE * rows);
  return {
    data: { ...some(data, trainingRows(folds, 0, used), rows), partial: true },
    heldOut: scored,
    folds: { split: "valid", count: 1, scoredIn: new Int8Array(scored.rows) },
  };
}

async function smallTreesLead(
  sample: Division,
  settings: Options,
  setup: Setup,
  deadline: number,
): Promise<boolean> {
  // A few large groups may leave too little to compare on.
  if (sample.data.rows < SAMPLE.leastRows / 2 || sample.heldOut.rows === 0) return false;
  const { higherIsBetter } = setup;
  const [small, large] = RUNS.map(
    ({ maxLeaves, rounds }) =>
      new Trial({ ...settings, ...TRIED, maxLeaves }, { rounds, higherIsBetter }, 1),
  );
  const onWarning = resourcesOnly(setup.onWarning);
  const pool = new WorkerPool(sample, { ...setup, onWarning }, { runs: 1, rounds: 0 });
  const now = performance.now();
  try {
    await runTrials(pool, [small, large], {
      deadline: now + TIME_SHARE * (deadline - now),
    });
  } finally {
    await pool.close();
  }
  const lead = (large.bestLoss - small.bestLoss) / (small.losses[0] - small.bestLoss);
  return small.ending === "rounds" && lead >= LEAST_LEAD;
}
