// What `fit` reaches in a third of the time that LightGBM takes at its defaults.
import { type Arrays, type Dataset, metricOf, readArray, writeArrays } from "../data/dataset.js";
import { heldOutLoss } from "../measuring/loss.js";
import { inScratchFolder, runScript } from "../measuring/measure.js";
import { aligned, median } from "../measuring/report.js";
import { SHAPES } from "./shapes.js";

/** LightGBM's rounds on each shape, and the rows where they are not the shape's. */
const TIMED: Readonly<Record<string, { shape: string; rounds: number; rows?: number }>> = {
  tall: { shape: "tall", rounds: 300 },
  flights: { shape: "categorical", rounds: 1000 },
  "fashion-mnist": { shape: "wide", rounds: 60, rows: 20_000 },
  ranking: { shape: "ranking", rounds: 100 },
};

/** `fit`'s time limit as a share of LightGBM's time, and the limits that a chart also shows. */
const SHARE = 1 / 3;
const CHARTED_SHARES = [1 / 8, 1 / 5, SHARE, 1 / 2, 1];
/** The shares of its rounds at which a chart shows LightGBM's loss. */
const CHARTED_STAGES = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1];

export interface TimedJob extends Arrays {
  readonly threads: number;
  /** For gbt. */
  readonly timeLimit?: number;
  /** For LightGBM: the rounds after which it is scored. */
  readonly stages?: readonly number[];
}

export interface Stage {
  readonly rounds: number;
  readonly seconds: number;
}

/** Medians over the runs. */
export interface Point extends Stage {
  readonly loss: number;
}

export interface Curves {
  readonly name: string;
  readonly metric: string;
  /** One training, at each of its stages. */
  readonly lightgbm: readonly Point[];
  /** A training for each share of LightGBM's time. */
  readonly gbt: readonly (Point & { readonly share: number })[];
  /** For each run, at a third of the time: gbt's loss ÷ LightGBM's, and its time ÷ its limit. */
  readonly lossRatios: readonly number[];
  readonly timeRatios: readonly number[];
}

export interface TimeToLoss {
  readonly name: "time-to-loss";
  readonly shapes: readonly Curves[];
}

interface Flags {
  readonly runs: number;
  readonly threads: number;
  readonly folders?: readonly string[];
  readonly rows?: number;
  readonly rounds?: number;
  readonly chart?: string;
}

export async function measureTimeToLoss(
  flags: Flags,
  names: readonly string[] = Object.keys(TIMED),
): Promise<TimeToLoss> {
  const shapes: Curves[] = [];
  for (const name of names) {
    const { shape, rounds, rows = SHAPES[shape].rows } = TIMED[name];
    const dataset = await SHAPES[shape].dataset(flags.rows ?? rows, flags.folders ?? []);
    shapes.push(
      inScratchFolder((folder) => curvesOf(name, dataset, flags.rounds ?? rounds, folder, flags)),
    );
  }
  return { name: "time-to-loss", shapes };
}

function curvesOf(
  name: string,
  dataset: Dataset,
  rounds: number,
  folder: string,
  flags: Flags,
): Curves {
  const { task, test } = dataset;
  const job: TimedJob = { ...writeArrays(dataset, folder), threads: flags.threads };
  const scored = (stages: readonly Stage[]): Point[] => {
    const all = readArray(folder, "predictions");
    const size = all.length / stages.length;
    return stages.map((stage, i) => ({
      ...stage,
      loss: heldOutLoss(task, all.subarray(i * size, (i + 1) * size), test.labels),
    }));
  };
  const shares = flags.chart ? CHARTED_SHARES : [SHARE];
  const stages = (flags.chart ? CHARTED_STAGES : [1]).map((share) => Math.ceil(share * rounds));
  const runs = Array.from({ length: flags.runs }, (_, run) => {
    if (process.stderr.isTTY) console.error(`${name}: run ${run + 1} of ${flags.runs}`);
    const theirs = scored(runScript("defaults.py", [], { ...job, stages }));
    const last = theirs[theirs.length - 1];
    const ours = shares.flatMap((share) =>
      scored(
        runScript("dist/processes/run-fit.js", [], { ...job, timeLimit: share * last.seconds }),
      ),
    );
    const { loss, seconds } = ours[shares.indexOf(SHARE)];
    return {
      theirs,
      ours,
      lossRatio: loss / last.loss,
      timeRatio: seconds / (SHARE * last.seconds),
    };
  });
  return {
    name,
    metric: metricOf(task),
    lightgbm: stages.map((_, i) => middleOf(runs.map(({ theirs }) => theirs[i]))),
    gbt: shares.map((share, i) => ({ ...middleOf(runs.map(({ ours }) => ours[i])), share })),
    lossRatios: runs.map(({ lossRatio }) => lossRatio),
    timeRatios: runs.map(({ timeRatio }) => timeRatio),
  };
}

function middleOf(points: readonly Point[]): Point {
  const of = (key: keyof Point): number => median(points.map((point) => point[key]));
  return { rounds: of("rounds"), seconds: of("seconds"), loss: of("loss") };
}

export function formatTimeToLoss({ shapes }: TimeToLoss): string {
  const cellsOf = ({ rounds, seconds, loss }: Point): string[] => [
    rounds.toFixed(0),
    seconds.toFixed(1),
    loss.toPrecision(5),
  ];
  const lines = shapes.map(({ name, lightgbm, gbt, lossRatios, timeRatios }) => [
    name,
    ...cellsOf(lightgbm[lightgbm.length - 1]),
    ...cellsOf(gbt.find(({ share }) => share === SHARE) as Point),
    median(lossRatios).toFixed(4),
    Math.max(...lossRatios).toFixed(4),
    Math.max(...timeRatios).toFixed(2),
  ]);
  const head = [
    "shape",
    "LightGBM's rounds",
    "s",
    "loss",
    "fit's rounds",
    "s",
    "loss",
    "÷ LightGBM's",
    "at worst",
    "time ÷ limit, at worst",
  ];
  return `time-to-loss: fit's time limit is a third of LightGBM's time\n\n${aligned([head, ...lines])}\n`;
}
