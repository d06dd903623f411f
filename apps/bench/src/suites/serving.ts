// Prediction and SHAP: XGBoost trains a model, and both libraries serve that same one.
import { type Dataset, readArray, writeArrays } from "../data/dataset.js";
import { inScratchFolder, runScript } from "../measuring/measure.js";
import { aligned, median } from "../measuring/report.js";
import { SHAPES } from "./shapes.js";

const TRAINING_ROWS = 100_000;

interface Served {
  readonly trees: number;
  readonly depth: number;
  readonly shapRows: number;
  dataset(rows: number, folders: readonly string[]): Dataset | Promise<Dataset>;
}

const { tall, categorical } = SHAPES;
export const SERVED: Readonly<Record<string, Served>> = {
  "serve-small": { trees: 100, depth: 6, shapRows: 10_000, dataset: tall.dataset },
  "serve-large": { trees: 1000, depth: 8, shapRows: 500, dataset: tall.dataset },
  "serve-categorical": { trees: 300, depth: 6, shapRows: 2000, dataset: categorical.dataset },
};

export interface ServingJob {
  readonly folder: string;
  readonly columns: number;
  readonly categorical: readonly number[];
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

export async function serve(
  name: string,
  given: {
    runs: number;
    threads: number;
    rows?: number;
    rounds?: number;
    folders?: readonly string[];
  },
): Promise<Serving> {
  const { runs, threads, rows = TRAINING_ROWS, rounds: trees = SERVED[name].trees } = given;
  const { depth, shapRows } = SERVED[name];
  const dataset = await SERVED[name].dataset(rows, given.folders ?? []);
  return inScratchFolder((folder) => {
    writeArrays(dataset, folder);
    const job: ServingJob = {
      folder,
      columns: dataset.columns,
      categorical: dataset.categorical,
      threads,
      calls: 5,
      shapRows,
      singleRows: 2000,
    };
    runScript("serve.py", ["train"], { ...job, trees, depth, task: dataset.task });
    const all = Array.from({ length: runs }, () => [
      runScript<Timings>("dist/processes/serve-gbt.js", [], job),
      runScript<Timings>("serve.py", ["serve"], job),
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
