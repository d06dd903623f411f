// What each tree on the GPU costs the bus and the CPU. A software adapter moves and waits as a real one would.
import { DMatrix, saveModel, type TrainOptions, train } from "@gbt/kit";
import { type AdapterInfo, describeAdapter, type GpuProfile, profileGpu } from "@gbt/split-webgpu";
import type { Dataset } from "../data/dataset.js";
import { denseDataset, wideDataset } from "../data/synthetic.js";
import { BenchError } from "../measuring/measure.js";
import { aligned, median } from "../measuring/report.js";

export const MAX_DEPTH = 8;
const SUBSAMPLE = 0.8;
const USUAL = { rows: 200_000, rounds: 12 };
const WIDE = { columns: 300, shareOfRows: 1 / 40 };
/** The first round sets up, and each but the last starts on the next. So those two are left out. */
const ODD_ROUNDS = 2;

interface Choices {
  readonly threads: number;
  readonly rows?: number;
  readonly rounds?: number;
}

/** The median tree of one training. */
export interface TreeCost extends GpuProfile {
  readonly rows: number;
  readonly columns: number;
  /** All its time but submitting work and waiting for it. The other calls to WebGPU are included. */
  readonly hostSeconds: number;
  /** The same in a second run, which also gives `shaderSeconds`. Timing the shaders adds to the host's work. */
  readonly timedHostSeconds: number;
  /** The part of `hostSeconds` outside those calls: gbt's own code, and the garbage collector. */
  readonly scriptSeconds: number;
  /** The whole of the same tree, on the CPU. */
  readonly cpuSeconds: number;
}

export interface Traffic {
  readonly name: "gpu-traffic";
  readonly adapter: AdapterInfo;
  readonly threads: number;
  readonly trees: readonly TreeCost[];
}

/** The totals at the end of a round. */
type Mark = GpuProfile & { readonly seconds: number };

const hostSecondsOf = ({ seconds, secondsWaiting }: Mark): number => seconds - secondsWaiting;

/** A tall table, one of ten times its rows, and a wide one. */
export async function measureTraffic(choices: Choices): Promise<Traffic> {
  const { threads, rows = USUAL.rows, rounds } = choices;
  const adapter = await describeAdapter();
  const trees: TreeCost[] = [];
  for (const draw of [
    () => denseDataset(rows, 0),
    () => denseDataset(10 * rows, 0),
    () => wideDataset(Math.ceil(rows * WIDE.shareOfRows), WIDE.columns),
  ])
    trees.push(await costOfTree(draw(), { threads, rounds, subsample: SUBSAMPLE }));
  return { name: "gpu-traffic", adapter, threads, trees };
}

export async function costOfTree(
  { train: { values, labels }, columns }: Dataset,
  { rounds = USUAL.rounds, ...given }: Pick<TrainOptions, "rounds" | "threads" | "subsample">,
): Promise<TreeCost> {
  const rows = labels.length;
  const matrix = DMatrix.dense(values, { rows, columns, labels });
  const options = {
    ...given,
    objective: "binary:logistic",
    eta: 0.1,
    maxDepth: MAX_DEPTH,
  } as const;
  const run = (device: "cpu" | "gpu", timeShaders = false) =>
    profileGpu(
      async (soFar) => {
        const marks: Mark[] = [];
        const model = await train(matrix, {
          ...options,
          device,
          rounds: rounds + ODD_ROUNDS,
          onRound: () => marks.push({ ...soFar(), seconds: performance.now() / 1000 }),
          onWarning() {},
        });
        const perTree = (total: (mark: Mark) => number): number =>
          median(marks.slice(1, -1).map((mark, before) => total(mark) - total(marks[before])));
        return { file: saveModel(model), perTree, shaders: Object.keys(marks[1].shaderSeconds) };
      },
      { timeShaders },
    );
  const [gpu, timed, cpu] = [await run("gpu"), await run("gpu", true), await run("cpu")];
  if (gpu.file !== cpu.file || timed.file !== cpu.file)
    throw new BenchError(`On ${rows} × ${columns}, the GPU's model is not the CPU's.`);

  const shaderSeconds = timed.shaders
    .map((name) => [name, timed.perTree((mark) => mark.shaderSeconds[name] ?? 0)] as const)
    .filter(([, seconds]) => seconds > 0);
  return {
    rows,
    columns,
    bytesSent: gpu.perTree(({ bytesSent }) => bytesSent),
    bytesRead: gpu.perTree(({ bytesRead }) => bytesRead),
    waits: gpu.perTree(({ waits }) => waits),
    secondsWaiting: gpu.perTree(({ secondsWaiting }) => secondsWaiting),
    secondsSubmitting: gpu.perTree(({ secondsSubmitting }) => secondsSubmitting),
    secondsInCalls: gpu.perTree(({ secondsInCalls }) => secondsInCalls),
    hostSeconds: gpu.perTree(hostSecondsOf),
    timedHostSeconds: timed.perTree(hostSecondsOf),
    scriptSeconds: gpu.perTree((mark) => hostSecondsOf(mark) - mark.secondsInCalls),
    cpuSeconds: cpu.perTree(({ seconds }) => seconds),
    shaderSeconds: Object.fromEntries(shaderSeconds),
  };
}

export function formatAdapter({ name, software }: AdapterInfo): string {
  return `adapter: ${name}${software ? " (software: its times say nothing about a real GPU)" : ""}`;
}

/** A column for each table. */
export function formatTreeCosts(trees: readonly TreeCost[]): string {
  const line = (name: string, cell: (tree: TreeCost) => string): string[] => [
    name,
    ...trees.map(cell),
  ];
  const ms = (seconds = 0): string => (1000 * seconds).toFixed(2);
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const shaders = [...new Set(trees.flatMap(({ shaderSeconds }) => Object.keys(shaderSeconds)))];
  const table = aligned([
    line("each tree", ({ rows, columns }) => `${rows} × ${columns}`),
    line("kB sent", ({ bytesSent }) => (bytesSent / 1000).toFixed(1)),
    line("kB read", ({ bytesRead }) => (bytesRead / 1000).toFixed(1)),
    line("waits", ({ waits }) => String(waits)),
    line("host ms", ({ hostSeconds }) => ms(hostSeconds)),
    line("- in script", ({ scriptSeconds }) => ms(scriptSeconds)),
    line("- in WebGPU calls", ({ secondsInCalls }) => ms(secondsInCalls)),
    line("ms waiting", ({ secondsWaiting }) => ms(secondsWaiting)),
    line("- submitting", ({ secondsSubmitting }) => ms(secondsSubmitting)),
    line("ms on the CPU", ({ cpuSeconds }) => ms(cpuSeconds)),
    line("host ÷ CPU", (tree) => percent(tree.hostSeconds / tree.cpuSeconds)),
    line("host ms, shaders timed", ({ timedHostSeconds }) => ms(timedHostSeconds)),
    line("that ÷ CPU", (tree) => percent(tree.timedHostSeconds / tree.cpuSeconds)),
    ...shaders.map((name) => line(`ms in ${name}`, (tree) => ms(tree.shaderSeconds[name]))),
  ]);
  return shaders.length > 0 ? table : `${table}\nThis adapter cannot time its shaders.`;
}

export function formatTraffic({ adapter, threads, trees }: Traffic): string {
  return (
    `gpu-traffic: logistic, depth ${MAX_DEPTH}, subsample ${SUBSAMPLE}, ${threads} threads\n` +
    `${formatAdapter(adapter)}\n\n${formatTreeCosts(trees)}\n`
  );
}
