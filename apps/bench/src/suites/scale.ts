// The gbt command on files that outgrow memory, and in two processes.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BenchError, inScratchFolder } from "../measuring/measure.js";
import { aligned, median } from "../measuring/report.js";
import { writeTallCsv } from "./reading.js";

const COPIES = 10;
const LIMIT = "400MB";
const MAIN = fileURLToPath(new URL("../../../cli/dist/main.js", import.meta.url));
const REPORT_PEAK = new URL("../processes/report-peak.js", import.meta.url).href;

interface Case {
  readonly title: string;
  readonly copies: number;
  readonly flags: readonly string[];
  readonly launcher?: readonly string[];
}

export interface Scale {
  readonly name: string;
  readonly rounds: number;
  /** Medians, from starting the command to its end. The peak is that of the largest process. */
  readonly results: readonly { title: string; rows: number; seconds: number; peakBytes: number }[];
}

interface Options {
  readonly runs: number;
  readonly threads: number;
  readonly rows?: number;
  readonly rounds?: number;
  readonly mpirun: string;
}

export function outgrowMemory(options: Options): Scale {
  const flags = ["--threads", `${options.threads}`];
  return compare("scale", options, [
    { title: "no limit", copies: 1, flags },
    { title: "no limit", copies: COPIES, flags },
    { title: `--max-memory ${LIMIT}`, copies: COPIES, flags: [...flags, "--max-memory", LIMIT] },
  ]);
}

export function shareRows(options: Options): Scale {
  const { threads, mpirun } = options;
  const launcher = [...mpirun.split(" "), "-n", `${threads}`];
  return compare("mpi", options, [
    { title: `1 process of ${threads} threads`, copies: 1, flags: ["--threads", `${threads}`] },
    {
      title: `${threads} ranks of 1 thread`,
      copies: 1,
      flags: ["--threads", "1", "--mpi"],
      launcher,
    },
  ]);
}

/** Cases on the same rows must write the same model. */
function compare(
  name: string,
  { runs, rows = 1_000_000, rounds = 100 }: Options,
  cases: readonly Case[],
): Scale {
  return inScratchFolder((folder) => {
    const fileOf = (copies: number): string => join(folder, `${copies}.csv`);
    for (const copies of new Set(cases.map((one) => one.copies)))
      writeTallCsv(fileOf(copies), rows, copies);
    const out = join(folder, "model.json");
    const models = new Map<number, string>();
    function run({ title, copies, flags, launcher = [] }: Case): {
      seconds: number;
      peakBytes: number;
    } {
      const [command, ...words] = [
        ...[
          ...launcher,
          process.execPath,
          "--import",
          REPORT_PEAK,
          MAIN,
          "train",
          fileOf(copies),
          ...flags,
        ],
        ...`--target y --objective binary:logistic --eta 0.1 --rounds ${rounds} -o`.split(" "),
      ];
      const started = performance.now();
      const { status, stderr, error } = spawnSync(command, [...words, out], { encoding: "utf8" });
      const seconds = (performance.now() - started) / 1000;
      if (status !== 0) throw new BenchError(`${title} failed:\n${error?.message ?? stderr}`);
      const model = readFileSync(out, "utf8");
      if (model !== (models.get(copies) ?? model))
        throw new BenchError(`${title} wrote another model.`);
      models.set(copies, model);
      const peaks = Array.from(stderr.matchAll(/^peak (\d+)$/gm), ([, bytes]) => Number(bytes));
      return { seconds, peakBytes: Math.max(...peaks) };
    }
    const all = Array.from({ length: runs }, () => cases.map(run));
    const results = cases.map(({ title, copies }, index) => ({
      title,
      rows: copies * rows,
      seconds: median(all.map((one) => one[index].seconds)),
      peakBytes: median(all.map((one) => one[index].peakBytes)),
    }));
    return { name, rounds, results };
  });
}

export function formatScale({ name, rounds, results }: Scale): string {
  const perRow = results.map(({ rows, seconds }) => (1e9 * seconds) / rows / rounds);
  return `${name}: CSV of 28 features to model file, ${rounds} rounds\n\n${aligned([
    ["run", "rows", "seconds", "ns a row and round", "÷ first", "peak MB"],
    ...results.map(({ title, rows, seconds, peakBytes }, index) => [
      ...[title, `${rows}`, seconds.toFixed(1), perRow[index].toFixed(0)],
      ...[(perRow[index] / perRow[0]).toFixed(2), (peakBytes / 1e6).toFixed(0)],
    ]),
  ])}\n`;
}
