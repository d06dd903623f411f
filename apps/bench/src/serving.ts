// Prediction and SHAP: XGBoost trains a model, and both libraries serve that same one.
import { readArray, writeArrays } from "./dataset.js";
import { inScratchFolder, runScript } from "./measure.js";
import { aligned, median } from "./report.js";
import { denseDataset } from "./synthetic.js";

export const SERVED: Readonly<Record<string, { trees: number; depth: number; shapRows: number }>> =
  {
    "serve-small": { trees: 100, depth: 6, shapRows: 10_000 },
    "serve-large": { trees: 1000, depth: 8, shapRows: 500 },
  };
const TRAINING_ROWS = 100_000;

export interface ServingJob {
  readonly folder: string;
  readonly columns: number;
  readonly threads: number;
  /** How many calls are timed after the first. */
  readonly calls: number;
  readonly shapRows: number;
  readonly singleRows: number;
}

/** Seconds: for the first batch in a process, a later one, the SHAP values, and one row. */
export type Timings = Readonly<Record<"first" | "batch" | "shap" | "row", number>>;

export interface Serving {
  readonly name: string;
  readonly work: string;
  readonly gbt: Timings;
  readonly xgboost: Timings;
  /** The largest difference between their predictions or SHAP values. */
  readonly difference: number;
}

export function serve(
  name: string,
  given: { runs: number; threads: number; rows?: number; rounds?: number },
): Serving {
  const { runs, threads, rows = TRAINING_ROWS, rounds: trees = SERVED[name].trees } = given;
  const { depth, shapRows } = SERVED[name];
  const dataset = denseDataset(rows);
  return inScratchFolder((folder) => {
    writeArrays(dataset, folder);
    const job: ServingJob = {
      folder,
      columns: dataset.columns,
      threads,
      calls: 5,
      shapRows,
      singleRows: 2000,
    };
    runScript("../serve.py", ["train"], { ...job, trees, depth });
    const all = Array.from({ length: runs }, () => [
      runScript<Timings>("../dist/serve-gbt.js", [], job),
      runScript<Timings>("../serve.py", ["serve"], job),
    ]);
    const [gbt, xgboost] = [0, 1].map(
      (library) =>
        Object.fromEntries(
          Object.keys(all[0][0]).map((key) => [
            key,
            median(all.map((run) => run[library][key as keyof Timings])),
          ]),
        ) as Timings,
    );
    const theirs = readArray(folder, "xgboost");
    const difference = readArray(folder, "gbt").reduce(
      (most, value, i) => Math.max(most, Math.abs(value - theirs[i])),
      0,
    );
    const work = `${trees} trees of depth ${depth}, batches of ${dataset.test.labels.length} rows, SHAP for ${shapRows}, ${threads} threads`;
    return { name, work, gbt, xgboost, difference };
  });
}

const LINES = [
  ["batch", "batch, ms", 1e3],
  ["first", "first batch, ms", 1e3],
  ["shap", "SHAP, ms", 1e3],
  ["row", "one row, µs", 1e6],
] as const;

export function formatServing({ name, work, gbt, xgboost, difference }: Serving): string {
  const cells = LINES.map(([key, title, unit]) => [
    title,
    ...[gbt[key] * unit, xgboost[key] * unit].map((time) => time.toFixed(1)),
    (xgboost[key] / gbt[key]).toFixed(2),
  ]);
  return `${name}: ${work}\n\n${aligned([["task", "gbt", "xgboost", "÷ gbt"], ...cells])}\n\nLargest difference: ${difference.toPrecision(2)}\n`;
}
