// Jobs whose cost could grow much faster than their size, each against its plain counterpart.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DMatrix, evaluate, predictMatrix, train } from "@gbt/kit";
import { denseDataset, sparseDataset } from "../data/synthetic.js";
import { aligned, median } from "../measuring/report.js";

type Job = () => Promise<unknown>;

interface Case {
  readonly name: string;
  /** CPU time hides waiting for the disk, and the clock hides the use of more threads. */
  readonly by: "CPU" | "clock";
  readonly job: Job;
  readonly plain: Job;
}

export interface Growth {
  readonly name: "growth";
  /** Median seconds. */
  readonly cases: readonly { name: string; by: string; seconds: number; plainSeconds: number }[];
}

function denseMatrix(rows: number, groupRows?: number): DMatrix {
  const { train: own, columns } = denseDataset(rows, 0);
  const groups = groupRows ? Uint32Array.from(own.labels, (_, row) => row / groupRows) : undefined;
  return DMatrix.dense(own.values, { rows, columns, labels: own.labels, groups });
}

function columnSampling(): Case {
  const { values, sparse, labels } = sparseDataset(3000, 1).train;
  const entries = { ...(sparse as NonNullable<typeof sparse>), values };
  const matrix = DMatrix.csr(entries, { columns: 80_000, labels });
  return {
    name: "colsampleBynode 0.5 on 3,000 sparse rows of 80,000 columns ÷ no sampling",
    by: "CPU",
    job: () => train(matrix, { rounds: 50, colsampleBynode: 0.5 }),
    plain: () => train(matrix, { rounds: 50 }),
  };
}

async function concurrentCalls(): Promise<Case> {
  const model = await train(denseMatrix(2000), { rounds: 20 });
  const batches = Array<DMatrix>(7000).fill(denseMatrix(10));
  return {
    name: "7,000 predictMatrix calls at once ÷ in turn",
    by: "CPU",
    job: () => Promise.all(batches.map((batch) => predictMatrix(model, batch))),
    async plain() {
      for (const batch of batches) await predictMatrix(model, batch);
    },
  };
}

async function largeGroup(): Promise<Case> {
  const rows = 200_000;
  const model = await train(denseMatrix(2000, 100), { objective: "rank:pairwise", rounds: 5 });
  const [one, many] = [denseMatrix(rows, rows), denseMatrix(rows, 100)];
  return {
    name: "auc of 200,000 rows in one group ÷ in groups of 100",
    by: "CPU",
    job: () => evaluate(model, one, { metrics: "auc" }),
    plain: () => evaluate(model, many, { metrics: "auc" }),
  };
}

function checkpoints(folder: string): Case {
  const matrix = denseMatrix(7000);
  const options = { rounds: 3000, eta: 0.01 };
  let runs = 0;
  return {
    name: "3,000 rounds on 7,000 rows with a checkpoint ÷ without",
    by: "clock",
    job: () => train(matrix, { ...options, checkpoint: join(folder, `${runs++}.json`) }),
    plain: () => train(matrix, options),
  };
}

/** Each class is a stretch of a noisy function of the features. */
function classMatrix(rows: number, classes: number): DMatrix {
  const { train: own, columns } = denseDataset(rows, 0);
  const labels = own.labels.map((noise, row) => {
    const [first, second, third] = own.values.subarray(row * columns);
    return Math.floor(classes / (1 + Math.exp(first + second * third + noise / 2)));
  });
  return DMatrix.dense(own.values, { rows, columns, labels });
}

function sketchedClasses(rows: number, rounds: number): Case {
  const [many, two] = [classMatrix(rows, 26), classMatrix(rows, 2)];
  const options = { rounds, eta: 0.1 };
  const sketch = { multiStrategy: "multi_output_tree", sketchSize: 1 } as const;
  return {
    name: `26 classes with sketchSize 1 ÷ two classes, on ${rows.toLocaleString("en")} rows`,
    by: "clock",
    job: () => train(many, { ...options, ...sketch, objective: "multi:softprob" }),
    plain: () => train(two, { ...options, objective: "binary:logistic" }),
  };
}

const CASES: readonly ((folder: string) => Case | Promise<Case>)[] = [
  columnSampling,
  concurrentCalls,
  largeGroup,
  checkpoints,
  // So many rounds that binning is a small part of either.
  () => sketchedClasses(20_000, 500),
  () => sketchedClasses(200_000, 200),
];

async function secondsOf(job: Job, by: Case["by"]): Promise<number> {
  const [started, used] = [performance.now(), process.cpuUsage()];
  await job();
  const { user, system } = process.cpuUsage(used);
  return by === "CPU" ? (user + system) / 1e6 : (performance.now() - started) / 1e3;
}

export async function measureGrowth({ runs }: { runs: number }): Promise<Growth> {
  const folder = mkdtempSync(join(tmpdir(), "gbt-bench-"));
  const cases: Growth["cases"][number][] = [];
  try {
    for (const make of CASES) {
      const { name, by, job, plain } = await make(folder);
      const pairs: number[][] = [];
      // The first pair warms the code up.
      for (let run = 0; run <= runs; run++)
        pairs.push([await secondsOf(job, by), await secondsOf(plain, by)]);
      const [seconds, plainSeconds] = [0, 1].map((which) =>
        median(pairs.slice(1).map((pair) => pair[which])),
      );
      cases.push({ name, by, seconds, plainSeconds });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return { name: "growth", cases };
}

export function formatGrowth({ cases }: Growth): string {
  const lines = cases.map(({ name, by, seconds, plainSeconds }) => [
    ...[name, by],
    ...[seconds, plainSeconds, seconds / plainSeconds].map((value) => value.toFixed(2)),
  ]);
  return `${aligned([["job", "by", "s", "plain s", "ratio"], ...lines])}\n`;
}
