// Training on a folder of real tables, which its index.tsv lists with their targets and tasks.
import { DMatrix, readTable } from "@gbt/kit";
import type { Dataset, Task } from "../data/dataset.js";
import { type Library, measure } from "../measuring/measure.js";
import { aligned, type Benchmark, summarise } from "../measuring/report.js";
import { leadOf } from "./chart.js";
import { listTables, quiet } from "./real-data.js";
import { USUAL_WORK } from "./shapes.js";

const ROUNDS = 200;
/** Many classes get fewer rounds, to grow no more trees than this. */
const MOST_TREES = 600;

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
  const tables: Benchmark[] = [];
  for (const { name, path, target, task, text } of await listTables(options.folders ?? [])) {
    if (text) continue;
    if (process.stderr.isTTY) console.error(`real: ${name}`);
    const dataset = await wholeTable(path(), target, task);
    const rounds = options.rounds ?? Math.min(ROUNDS, Math.ceil(MOST_TREES / dataset.outputs));
    const settings = { ...usual, eta: 0.1, rounds, threads: options.threads, warm: true };
    const runs = Array.from({ length: options.runs }, () => measure(dataset, settings, libraries));
    tables.push({
      name,
      rows: dataset.train.labels.length,
      columns: dataset.columns,
      ...settings,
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
