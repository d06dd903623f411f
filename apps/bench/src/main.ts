import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { GbtError } from "@gbt/kit";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { type Dataset, metricOf } from "./data/dataset.js";
import { tableSplits } from "./data/table-splits.js";
import {
  BenchError,
  LIBRARIES,
  type Library,
  measure,
  pythonPath,
  type Run,
} from "./measuring/measure.js";
import { type Benchmark, formatTable, geometricMean, summarise } from "./measuring/report.js";
import { formatAccuracy, measureAccuracy } from "./suites/accuracy.js";
import { chartOf, curvesChartOf, leadOf } from "./suites/chart.js";
import { compareDevices, formatDevices } from "./suites/devices.js";
import { fitTables, formatFitting } from "./suites/fitting.js";
import { formatGrowth, measureGrowth } from "./suites/growth.js";
import { formatReading, readCsv } from "./suites/reading.js";
import { formatReal, trainRealTables } from "./suites/real.js";
import { formatScale, outgrowMemory, shareRows } from "./suites/scale.js";
import { formatScores, measureScores } from "./suites/scores.js";
import { formatServing, SERVED, serve } from "./suites/serving.js";
import { MAIN_SHAPES, SHAPES, USUAL_WORK, type Work } from "./suites/shapes.js";
import { formatTimeToLoss, measureTimeToLoss } from "./suites/time-to-loss.js";
import { formatTraffic, measureTraffic } from "./suites/traffic.js";

interface Flags {
  readonly data?: string;
  readonly target?: string;
  readonly libraries: readonly Library[];
  readonly folders?: readonly string[];
  readonly runs: number;
  readonly threads: number;
  readonly rows?: number;
  readonly rounds?: number;
  readonly mpirun: string;
  readonly chart?: string;
  readonly json?: boolean;
}

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be an integer, 1 or more.");
}

function job<Result extends object>(
  run: () => Result | Promise<Result>,
  format: (result: Result) => string,
): () => Promise<[object, string]> {
  return async () => {
    const result = await run();
    return [result, format(result)];
  };
}

/** The benchmarks that are not of one training. Each gives its result, and that as text. */
const OTHERS: Readonly<Record<string, () => Promise<[object, string]>>> = {
  ...Object.fromEntries(
    Object.keys(SERVED).map((name) => [name, job(() => serve(name, flags), formatServing)]),
  ),
  real: job(() => trainRealTables(flags), formatReal),
  fit: job(() => fitTables(flags), formatFitting),
  accuracy: job(() => measureAccuracy(flags), formatAccuracy),
  scores: job(() => measureScores(flags), formatScores),
  "time-to-loss": job(async () => {
    const result = await measureTimeToLoss(flags);
    if (flags.chart) writeFileSync(flags.chart, curvesChartOf(result));
    return result;
  }, formatTimeToLoss),
  growth: job(() => measureGrowth(flags), formatGrowth),
  gpu: job(() => compareDevices(flags), formatDevices),
  "gpu-traffic": job(() => measureTraffic(flags), formatTraffic),
  scale: job(() => outgrowMemory(flags), formatScale),
  mpi: job(() => shareRows(flags), formatScale),
  "read-csv": job(() => readCsv(flags), formatReading),
};

const program = new Command("bench")
  .description("Trains gbt and its peers in turn on the same arrays, with matched settings.")
  .addArgument(
    new Argument(
      "[shapes...]",
      "what to measure (default: tall); all is the eight main shapes",
    ).choices(["all", ...Object.keys(SHAPES), ...Object.keys(OTHERS)]),
  )
  .option("--data <file>", "a CSV file to use instead; each run holds out another random fifth")
  .option("--target <column>", "the file's column to predict")
  .addOption(
    new Option("--libraries <names...>", "which to run, of those that have the method")
      .choices(LIBRARIES)
      .default(LIBRARIES),
  )
  .option("--folders <paths...>", "where to look for real data")
  .option("--mpirun <command>", "for mpi: the launcher, with any flags", "mpirun")
  .option("--chart <file>", "where to draw the shapes' times, or time-to-loss, as SVG")
  .option("--runs <n>", "runs of each library", count, 3)
  .option("--threads <n>", "threads for each library", count, 2)
  .addOption(new Option("--rows <n>", "override a shape's rows").argParser(count).conflicts("data"))
  .option("--rounds <n>", "override the rounds", count)
  .option("--json", "print JSON, and the tables to standard error")
  .parse();
const flags: Flags = program.opts<Flags>();
if ((flags.data === undefined) !== (flags.target === undefined))
  program.error("--data and --target go together.");
const charted = program.args.filter((name) => !(name in OTHERS) || name === "time-to-loss");
if (flags.chart && program.args.length > 0 && charted.length === 0)
  program.error("--chart draws shapes or time-to-loss. Name one of those.");
if (flags.chart && charted.includes("time-to-loss") && charted.length > 1)
  program.error("--chart draws either shapes or time-to-loss. Run them one after the other.");

function benchmark(
  name: string,
  { libraries, ...given }: Work,
  datasetOf: (run: number) => Dataset,
): Benchmark {
  const settings = { ...given, rounds: flags.rounds ?? given.rounds, threads: flags.threads };
  const chosen = libraries.filter((library) => flags.libraries.includes(library));
  if (chosen.length === 0)
    throw new BenchError(`${name} is for ${libraries.join(", ")}. Give --libraries one of those.`);
  const runs: Run[] = [];
  for (let run = 0; run < flags.runs; run++) {
    if (process.stderr.isTTY) console.error(`${name}: run ${run + 1} of ${flags.runs}`);
    runs.push(...measure(datasetOf(run), settings, chosen));
  }
  const { train, columns, task } = datasetOf(0);
  const result: Benchmark = {
    name,
    rows: train.labels.length,
    columns,
    ...settings,
    metric: metricOf(task),
    results: summarise(runs),
  };
  (flags.json ? console.error : console.log)(formatTable(result));
  return result;
}

try {
  const alone =
    program.args.length > 0 &&
    program.args.every((name) =>
      ["scale", "mpi", "growth", "scores", "accuracy", "gpu", "gpu-traffic"].includes(name),
    );
  if (!alone && flags.libraries.some((library) => library !== "gbt")) pythonPath();
  const benchmarks: object[] = [];
  const shapes: Benchmark[] = [];
  const named = program.args.flatMap((name) => (name === "all" ? MAIN_SHAPES : name));
  if (flags.data !== undefined) {
    benchmarks.push(
      benchmark(
        basename(flags.data),
        USUAL_WORK,
        await tableSplits(flags.data, flags.target as string),
      ),
    );
  }
  for (const name of named.length > 0 || flags.data !== undefined ? named : ["tall"]) {
    if (name in OTHERS) {
      const [result, text] = await OTHERS[name]();
      (flags.json ? console.error : console.log)(text);
      benchmarks.push(result);
      continue;
    }
    const { rows, dataset: draw, ...work } = SHAPES[name];
    const dataset = await draw(flags.rows ?? rows, flags.folders ?? []);
    shapes.push(benchmark(name, work, () => dataset));
    benchmarks.push(shapes[shapes.length - 1]);
  }
  const leads = shapes
    .filter(({ name }) => MAIN_SHAPES.includes(name))
    .map(leadOf)
    .filter(Number.isFinite);
  if (leads.length > 1) {
    const mean = geometricMean(leads);
    (flags.json ? console.error : console.log)(
      `The faster peer's time ÷ gbt's, in the geometric mean of ${leads.length} shapes: ${mean.toFixed(2)}`,
    );
  }
  if (flags.chart && shapes.length > 0) writeFileSync(flags.chart, chartOf(shapes));
  const machine = { cpu: cpus()[0]?.model, cores: cpus().length, node: process.version };
  if (flags.json) console.log(JSON.stringify({ machine, benchmarks }, null, 2));
} catch (error) {
  if (!(error instanceof BenchError || error instanceof GbtError)) throw error;
  program.error(error.message);
}
