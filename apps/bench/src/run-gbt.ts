// Trains gbt once, in a process of its own. The twin of peers.py.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DMatrix, predictMatrix, train } from "@gbt/kit";
import { type Job, type Measurement, readArray } from "./dataset.js";

const OBJECTIVES = {
  regression: "reg:squarederror",
  binary: "binary:logistic",
  multiclass: "multi:softprob",
} as const;

const job: Job = JSON.parse(process.argv[2]);
const { folder, task, outputs, columns, categorical, rounds, eta, maxDepth, maxLeaves, threads } =
  job;
const values = readArray(folder, "train");
const labels = readArray(folder, "labels");

const started = performance.now();
const model = await train(
  DMatrix.dense(values, { rows: labels.length, columns, labels, categorical }),
  {
    objective: OBJECTIVES[task],
    numClass: outputs > 1 ? outputs : undefined,
    growPolicy: maxLeaves > 0 ? "lossguide" : "depthwise",
    ...{ rounds, eta, maxDepth, maxLeaves, threads },
  },
);
const seconds = (performance.now() - started) / 1000;
const peakBytes = peakMemory();

const test = readArray(folder, "test");
const held = DMatrix.dense(test, { rows: test.length / columns, columns });
writeFileSync(
  join(folder, "predictions.f32"),
  await predictMatrix(model, held, { onWarning: () => {} }),
);
const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
console.log(JSON.stringify({ version, seconds, peakBytes } satisfies Measurement));

function peakMemory(): number {
  if (process.platform !== "linux") return 1024 * process.resourceUsage().maxRSS;
  // On Linux that figure includes the parent's memory from before this program was started.
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]);
}
