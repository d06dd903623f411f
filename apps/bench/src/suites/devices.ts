// Training on the GPU, against the same training on the CPU.
import { availableParallelism } from "node:os";
import { type AdapterInfo, describeAdapter } from "@gbt/split-webgpu";
import { denseDataset } from "../data/synthetic.js";
import { BenchError, measure, type Run } from "../measuring/measure.js";
import { aligned, median } from "../measuring/report.js";
import { USUAL_WORK } from "./shapes.js";
import { costOfTree, formatAdapter, formatTreeCosts, MAX_DEPTH, type TreeCost } from "./traffic.js";

/** Enough for a steady median. */
const PROFILED_ROUNDS = 20;

interface Choices {
  readonly runs: number;
  readonly threads: number;
  readonly rows?: number;
  readonly rounds?: number;
}

interface DeviceResult {
  readonly device: "cpu" | "gpu";
  readonly threads: number;
  readonly seconds: number;
  /** These seconds ÷ the GPU's: above 1, the GPU is faster. */
  readonly ratio: number;
  readonly allSeconds: readonly number[];
}

export interface Devices {
  readonly name: "gpu";
  readonly adapter: AdapterInfo;
  readonly rows: number;
  readonly columns: number;
  readonly rounds: number;
  readonly maxDepth: number;
  readonly loss: number;
  readonly results: readonly DeviceResult[];
  /** From a run of its own, since timing the shaders slows them. */
  readonly tree: TreeCost;
}

/** The GPU with `threads` for the CPU's part of the work; then the CPU with those, and with every core. */
export async function compareDevices(choices: Choices): Promise<Devices> {
  const { runs, threads, rows = 10_000_000, rounds = USUAL_WORK.rounds } = choices;
  const adapter = await describeAdapter();
  const dataset = denseDataset(rows);
  const { libraries: _, ...usual } = USUAL_WORK;
  const work = { ...usual, eta: 0.1, rounds, maxDepth: MAX_DEPTH };
  const counts = [...new Set([threads, availableParallelism()])];
  const places = [
    { device: "gpu", threads } as const,
    ...counts.map((count) => ({ device: "cpu", threads: count }) as const),
  ];
  const all: Run[][] = Array.from({ length: runs }, () =>
    places.flatMap((place) => measure(dataset, { ...work, ...place }, ["gbt"])),
  );
  const losses = [...new Set(all.flat().map(({ loss }) => loss))];
  if (losses.length > 1)
    throw new BenchError(
      `The devices must give one model, but the losses are ${losses.join(", ")}.`,
    );

  const times = places.map((_, place) => all.map((run) => run[place].seconds));
  const results = places.map((place, i) => {
    const seconds = median(times[i]);
    return { ...place, seconds, ratio: seconds / median(times[0]), allSeconds: times[i] };
  });
  const tree = await costOfTree(dataset, { threads, rounds: Math.min(rounds, PROFILED_ROUNDS) });
  const shape = { rows, columns: dataset.columns, rounds, maxDepth: MAX_DEPTH };
  return { name: "gpu", adapter, ...shape, loss: losses[0], results, tree };
}

export function formatDevices(devices: Devices): string {
  const { adapter, rows, columns, rounds, maxDepth, loss, results, tree } = devices;
  const table = aligned([
    ["device", "threads", "seconds", "÷ gpu"],
    ...results.map(({ device, threads, seconds, ratio }) => [
      device,
      String(threads),
      seconds.toFixed(2),
      ratio.toFixed(2),
    ]),
  ]);
  return (
    `gpu: ${rows} × ${columns}, ${rounds} rounds, depth ${maxDepth}, log loss ${loss.toPrecision(5)}\n` +
    `${formatAdapter(adapter)}\n\n${table}\n\n${formatTreeCosts([tree])}\n`
  );
}
