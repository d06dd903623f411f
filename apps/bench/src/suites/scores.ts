// Whether fit's scores, intervals and thresholds hold on rows that it never saw.
import {
  DMatrix,
  evaluate,
  type FitOptions,
  fit,
  type Metric,
  type Model,
  predictMatrix,
  readTable,
  type Table,
} from "@gbt/kit";
import { denseDataset } from "../data/synthetic.js";
import { OBJECTIVES } from "../measuring/job-data.js";
import { aligned, median } from "../measuring/report.js";
import { listTables, quiet, TRAINED_SHARE } from "./real-data.js";

const LEVEL = 0.9;
const FIFTHS = 5;
/** Rows and columns, for how the checks' time grows. Every tenth row is a copy. */
const SIZES = [
  [50_000, 28],
  [200_000, 28],
  [50_000, 112],
];

interface Options {
  readonly folders?: readonly string[];
  readonly runs: number;
}

interface TableScores {
  readonly name: string;
  /** The held-out loss that fit reports ÷ that of the test rows. */
  readonly reported: number;
  /** The share of the test rows within their intervals: of all, and the least of any fifth by prediction. */
  readonly coverage?: readonly [all: number, least: number];
  /** On the test rows: at the chosen threshold, and at the best for them. */
  readonly f1?: readonly [chosen: number, best: number];
  /** Of fit's time on the encoded table. */
  readonly checks: number;
  readonly findings: readonly string[];
}

export interface Scores {
  readonly name: "scores";
  readonly tables: readonly TableScores[];
  readonly growth: readonly { rows: number; columns: number; seconds: number }[];
}

async function secondsOf(job: () => unknown, runs: number): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    await job();
    times.push((performance.now() - started) / 1000);
  }
  return median(times);
}

/** All that fit does before it first scores anything: the checks, making the folds, and starting one run. */
async function checkSeconds(data: DMatrix, options: FitOptions, runs: number): Promise<number> {
  const reached = new Error("The first score");
  const first: Metric = {
    name: "first",
    evaluate() {
      throw reached;
    },
  };
  const upToScoring = (): unknown =>
    fit(data, { ...options, metrics: first }).catch((error) => {
      if (error !== reached) throw error;
    });
  return secondsOf(upToScoring, runs);
}

async function coverageOf(model: Model, test: Table, target: string): Promise<[number, number]> {
  const bounds = await predictMatrix(model, test, { output: "interval", ...quiet });
  const rows = Array.from({ length: test.rows }, (_, row) => {
    const [label, [value, lower, upper]] = [
      test.column(target).number(row) as number,
      bounds.subarray(3 * row, 3 * row + 3),
    ];
    return { value, within: label >= lower && label <= upper };
  }).sort((a, b) => a.value - b.value);
  const share = (some: typeof rows): number =>
    some.filter(({ within }) => within).length / some.length;
  const fifths = Array.from({ length: FIFTHS }, (_, k) =>
    share(rows.slice((k * rows.length) / FIFTHS, ((k + 1) * rows.length) / FIFTHS)),
  );
  return [share(rows), Math.min(...fifths)];
}

async function f1Of(model: Model, test: Table, target: string): Promise<[number, number]> {
  const { positiveClass, classes = [] } = model.schema;
  const chances = await predictMatrix(model, test, { output: "probability", ...quiet });
  const rows = Array.from({ length: test.rows }, (_, row) => ({
    chance: chances[2 * row + classes.indexOf(positiveClass as string)],
    positive: test.column(target).text(row) === String(positiveClass),
  })).sort((a, b) => b.chance - a.chance);
  const positives = rows.filter(({ positive }) => positive).length;
  let [hits, best] = [0, 0];
  for (const [rank, { chance, positive }] of rows.entries()) {
    hits += +positive;
    if (chance !== rows[rank + 1]?.chance)
      best = Math.max(best, (2 * hits) / (positives + rank + 1));
  }
  return [(await evaluate(model, test, { metrics: "f1", ...quiet })).f1, best];
}

export async function measureScores({ folders = [], runs }: Options): Promise<Scores> {
  const tables: TableScores[] = [];
  for (const { name, path, target, task, text } of await listTables(folders)) {
    if (process.stderr.isTTY) console.error(`scores: ${name}`);
    const whole = await readTable(path(), quiet);
    if (text && whole.columns.length === 2) continue;
    const cut = Math.floor(TRAINED_SHARE * whole.rows);
    const [training, test] = [whole.slice(0, cut), whole.slice(cut, whole.rows)];
    const options = { target, objective: OBJECTIVES[task], ...quiet };
    const decision = {
      regression: { interval: LEVEL },
      binary: { threshold: "f1" },
      multiclass: {},
    } as const;
    const model = await fit(training, { ...options, ...decision[task] });
    const [metric, { score }] = Object.entries(model.summary.scores).at(-1) as [
      string,
      { score: number },
    ];
    const matrix = DMatrix.fromTable(training, { target, ...quiet });
    const onMatrix = { ...options, target: undefined };
    tables.push({
      name,
      reported: score / (await evaluate(model, test, quiet))[metric],
      coverage: task === "regression" ? await coverageOf(model, test, target) : undefined,
      f1: task === "binary" ? await f1Of(model, test, target) : undefined,
      checks:
        (await checkSeconds(matrix, onMatrix, runs)) /
        (await secondsOf(() => fit(matrix, onMatrix), runs)),
      findings: model.summary.findings.map(({ message }) => message),
    });
  }
  const growth: Scores["growth"][number][] = [];
  for (const [rows, columns] of SIZES)
    growth.push({
      rows,
      columns,
      seconds: await checkSeconds(withCopies(rows, columns), quiet, runs),
    });
  return { name: "scores", tables, growth };
}

function withCopies(rows: number, columns: number): DMatrix {
  const { train, columns: drawn } = denseDataset((rows * columns) / SIZES[0][1], 0);
  const [values, labels] = [
    train.values,
    train.labels.filter((_, row) => row % (columns / drawn) === 0),
  ];
  for (let row = 10; row < rows; row += 10) {
    values.copyWithin(row * columns, (row - 1) * columns, row * columns);
    labels[row] = labels[row - 1];
  }
  return DMatrix.dense(values, { rows, columns, labels });
}

export function formatScores({ tables, growth }: Scores): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const lines = tables.map(({ name, reported, coverage, f1, checks }) => [
    name,
    reported.toFixed(3),
    coverage?.map(percent).join(", ") ?? "",
    f1?.map((score) => score.toFixed(3)).join(", ") ?? "",
    percent(checks),
  ]);
  const header = [
    "table",
    "reported ÷ test loss",
    "covered: all, worst fifth",
    "F1: chosen, best",
    "checks' time",
  ];
  const mean = tables.reduce(
    (product, { reported }) => product * reported ** (1 / tables.length),
    1,
  );
  return [
    aligned([header, ...lines]),
    `Reported ÷ test loss: ${mean.toFixed(3)} in the geometric mean of ${tables.length}.`,
    ...growth.map(
      ({ rows, columns, seconds }) =>
        `Checks and folds for ${rows} × ${columns}: ${seconds.toFixed(3)} s.`,
    ),
    ...tables.flatMap(({ name, findings }) => findings.map((message) => `${name}: ${message}`)),
    "",
  ].join("\n");
}
