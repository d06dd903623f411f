// `fit`'s presets against CatBoost's defaults, on real tables: each is trained on its first 70% and scored on the rest.
import { BenchError, runScript } from "../measuring/measure.js";
import { aligned, geometricMean, median } from "../measuring/report.js";
import { listTables, type RealTable } from "./real-data.js";

export const PRESETS = ["default", "best"] as const;

export interface AccuracyJob extends Pick<RealTable, "target" | "task"> {
  readonly path: string;
  readonly preset: (typeof PRESETS)[number];
  readonly threads: number;
}

export interface AccuracyRun {
  /** RMSE or log loss: of the test rows, and as `fit` reported it. */
  readonly loss: number;
  readonly reported: number;
  readonly cpuSeconds: number;
  readonly fileBytes: number;
}

interface TableAccuracy {
  readonly name: string;
  readonly hasText: boolean;
  readonly catboost: number;
  /** By preset. */
  readonly runs: readonly AccuracyRun[];
}

export interface Accuracy {
  readonly name: "accuracy";
  readonly tables: readonly TableAccuracy[];
}

export async function measureAccuracy(flags: {
  readonly folders?: readonly string[];
  readonly threads: number;
}): Promise<Accuracy> {
  const tables = (await listTables(flags.folders ?? [])).map(
    ({ name, path, target, task, text, catboost }) => {
      if (!(catboost > 0)) throw new BenchError(`index.tsv needs a catboost_loss for ${name}.`);
      if (process.stderr.isTTY) console.error(name);
      const job = { path: path(), target, task, threads: flags.threads };
      const runs = PRESETS.map((preset) =>
        runScript<AccuracyRun>("dist/processes/run-preset.js", [], { ...job, preset }),
      );
      return { name, hasText: text !== "", catboost, runs };
    },
  );
  return { name: "accuracy", tables };
}

export function formatAccuracy({ tables }: Accuracy): string {
  const head = PRESETS.flatMap((preset) => [
    `${preset} ÷ CatBoost`,
    "reported ÷ test",
    "CPU s",
    "MB",
  ]);
  const figuresOf = ({ catboost, runs }: TableAccuracy): number[] =>
    runs.flatMap(({ loss, reported, cpuSeconds, fileBytes }) => [
      loss / catboost,
      reported / loss,
      cpuSeconds,
      fileBytes / 1e6,
    ]);
  const line = (name: string, figures: readonly number[]): string[] => [
    name,
    ...figures.map((figure, at) => figure.toFixed(at % 4 < 2 ? 3 : 1)),
  ];
  const plain = tables.filter(({ hasText }) => !hasText);
  const over = (name: string, summary: (values: number[]) => number): string[] =>
    line(
      name,
      head.map((_, at) => summary(plain.map((table) => figuresOf(table)[at]))),
    );
  const lines = [
    ...plain.map((table) => line(table.name, figuresOf(table))),
    over(`geometric mean of ${plain.length}`, geometricMean),
    over("median", median),
    ...tables
      .filter(({ hasText }) => hasText)
      .map((table) => line(`${table.name} (text)`, figuresOf(table))),
  ];
  return `${aligned([["table", ...head], ...lines])}\n`;
}
