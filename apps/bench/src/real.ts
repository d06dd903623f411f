// Training on a folder of real tables, which its index.tsv lists with their targets and tasks.
import { dirname } from "node:path";
import { DMatrix, readTable } from "@gbt/kit";
import { leadOf } from "./chart.js";
import type { Dataset, Task } from "./dataset.js";
import { BenchError, type Library, measure } from "./measure.js";
import { findFile } from "./real-data.js";
import { aligned, type Benchmark, summarise } from "./report.js";
import { USUAL_WORK } from "./shapes.js";

const TASKS: readonly string[] = ["regression", "binary", "multiclass"] satisfies Task[];
const ROUNDS = 200;
/** Many classes get fewer rounds, to grow no more trees than this. */
const MOST_TREES = 600;
const quiet = { onWarning(): void {} };

interface Options {
  readonly folders?: readonly string[];
  readonly libraries: readonly Library[];
  readonly runs: number;
  readonly threads: number;
  readonly rounds?: number;
}

export interface RealResult {
  readonly name: "real";
  readonly tables: readonly Benchmark[];
  /** Over the tables, of the faster peer's time ÷ gbt's. */
  readonly lead?: { readonly geometricMean: number; readonly least: number };
}

/** Each table without free text, whole, in processes that have trained on it before. */
export async function trainRealTables(options: Options): Promise<RealResult> {
  const { libraries: peers, ...usual } = USUAL_WORK;
  const libraries = peers.filter((library) => options.libraries.includes(library));
  const indexPath = findFile("index.tsv", options.folders ?? []);
  const index = await readTable(indexPath, quiet);
  const tables: Benchmark[] = [];
  for (let row = 0; row < index.rows; row++) {
    const [name, target, task, text] = ["name", "target", "task", "text"].map(
      (column) => index.column(column).text(row) ?? "",
    );
    if (text !== "") continue;
    if (!TASKS.includes(task))
      throw new BenchError(`The task of ${name} is "${task}". Make it one of ${TASKS.join(", ")}.`);
    if (process.stderr.isTTY) console.error(`real: ${name}`);
    const path = findFile([`${name}.csv.gz`, `${name}.csv`], [dirname(indexPath)]);
    const dataset = await wholeTable(path, target, task as Task);
    const rounds = options.rounds ?? Math.min(ROUNDS, Math.ceil(MOST_TREES / dataset.outputs));
    const settings = { ...usual, eta: 0.1, rounds, threads: options.threads, warm: true };
    const runs = Array.from({ length: options.runs }, () => measure(dataset, settings, libraries));
    tables.push({
      ...{ name, rows: dataset.train.labels.length, columns: dataset.columns, ...settings },
      metric: task === "regression" ? "rmse" : "logloss",
      results: summarise(runs.flat()),
    });
  }
  const leads = tables.map(leadOf).filter(Number.isFinite);
  const geometricMean = leads.reduce((product, lead) => product * lead ** (1 / leads.length), 1);
  const lead = leads.length > 0 ? { geometricMean, least: Math.min(...leads) } : undefined;
  return { name: "real", tables, lead };
}

/** Categories as codes and dates as days. The loss is on the training rows, and shows only that the work is alike. */
async function wholeTable(path: string, target: string, task: Task): Promise<Dataset> {
  const { columns, schema, values, labels } = DMatrix.fromTable(await readTable(path, quiet), {
    target,
    categorical: task === "regression" ? [] : target,
    ...quiet,
  });
  const rows = { values, labels: labels as Float32Array };
  return {
    task,
    outputs: task === "multiclass" ? (schema.classes?.length as number) : 1,
    columns,
    categorical: schema.features.flatMap(({ levels }, column) => (levels ? [column] : [])),
    train: rows,
    test: rows,
  };
}

export function formatReal({ tables, lead }: RealResult): string {
  const libraries = tables[0]?.results.map(({ library }) => library) ?? [];
  const lines = tables.map((table) => {
    const { name, rows, columns, rounds, results } = table;
    const [own, losses] = [leadOf(table), results.map(({ loss }) => loss.toPrecision(3))];
    return [
      ...[name, `${rows} × ${columns}`, `${rounds}`],
      ...results.map(({ seconds }) => seconds.toFixed(3)),
      Number.isFinite(own) ? own.toFixed(2) : "",
      losses.join(", "),
    ];
  });
  const header = ["table", "size", "rounds", ...libraries.map((one) => `${one} s`), "lead"];
  const summary = lead
    ? `The faster peer's time ÷ gbt's: ${lead.geometricMean.toFixed(2)} in the geometric mean of ${tables.length}, and at least ${lead.least.toFixed(2)}.\n`
    : "";
  return `${aligned([[...header, "training losses"], ...lines])}\n${summary}`;
}
