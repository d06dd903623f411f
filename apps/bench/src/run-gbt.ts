// Trains gbt once, in a process of its own. The twin of peers.py.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type CsrOptions, DMatrix, predictMatrix, train } from "@gbt/kit";
import { type Job, type Measurement, readArray } from "./dataset.js";

const OBJECTIVES = {
  regression: "reg:squarederror",
  binary: "binary:logistic",
  multiclass: "multi:softprob",
} as const;

const job: Job = JSON.parse(process.argv[2]);
const { folder, task, outputs, columns, categorical, sparse, ...settings } = job;

/** Reads the arrays now, and wraps them when called, so that only the wrapping is timed. */
function load(name: string): (options: Omit<CsrOptions, "columns">) => DMatrix {
  const values = readArray(folder, `${name}-values`);
  if (!sparse)
    return (options) =>
      DMatrix.dense(values, { ...options, rows: values.length / columns, columns });
  const [offsets, indices] = ["offsets", "indices"]
    .map((part) => readArray(folder, `${name}-${part}`))
    .map(({ buffer, byteOffset, length }) => new Uint32Array(buffer, byteOffset, length));
  return (options) => DMatrix.csr({ offsets, indices, values }, { ...options, columns });
}

const training = load("train");
const labels = readArray(folder, "labels");

const started = performance.now();
const model = await train(training({ labels, categorical }), {
  ...settings,
  objective: OBJECTIVES[task],
  numClass: outputs > 1 ? outputs : undefined,
  growPolicy: settings.maxLeaves > 0 ? "lossguide" : "depthwise",
});
const seconds = (performance.now() - started) / 1000;
const peakBytes = peakMemory();

const predictions = await predictMatrix(model, load("test")({}), { onWarning: () => {} });
writeFileSync(join(folder, "predictions.bin"), predictions);
const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
console.log(JSON.stringify({ version, seconds, peakBytes } satisfies Measurement));

function peakMemory(): number {
  if (process.platform !== "linux") return 1024 * process.resourceUsage().maxRSS;
  // On Linux that figure includes the parent's memory from before this program was started.
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))?.[1]);
}
