// Trains gbt once, in a process of its own. The twin of peers.py.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type CsrOptions, DMatrix, type Model, predictMatrix, train } from "@gbt/kit";
import { type Job, type Measurement, readArray } from "./dataset.js";
import { peakMemory } from "./peak-memory.js";

const OBJECTIVES = {
  regression: "reg:squarederror",
  binary: "binary:logistic",
  multiclass: "multi:softprob",
  ranking: "rank:ndcg",
} as const;

const job: Job = JSON.parse(process.argv[2]);
const {
  folder,
  task,
  outputs,
  columns,
  categorical,
  sparse,
  warm: _,
  warmUps,
  validate,
  queryRows,
  ...settings
} = job;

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

const held = validate ? load("test") : undefined;
const groups =
  task === "ranking" ? Uint32Array.from(labels, (_, row) => row / queryRows) : undefined;

const run = (): Promise<Model> =>
  train(training({ labels, categorical, groups }), {
    ...settings,
    objective: OBJECTIVES[task],
    numClass: outputs > 1 ? outputs : undefined,
    growPolicy: settings.maxLeaves > 0 ? "lossguide" : "depthwise",
    ...(held && { valid: held({ labels: readArray(folder, "test-labels") }), metrics: "auc" }),
  });
for (let i = 0; i < warmUps; i++) await run();

const started = performance.now();
let [tick, longestPause] = [started, 0];
function onTick(): void {
  longestPause = Math.max(longestPause, performance.now() - tick);
  tick = performance.now();
}
const clock = setInterval(onTick, 1);
const model = await run();
const seconds = (performance.now() - started) / 1000;
onTick();
clearInterval(clock);
const peakBytes = peakMemory();

const predictions = await predictMatrix(model, load("test")({}), { onWarning: () => {} });
writeFileSync(join(folder, "predictions.bin"), predictions);
const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
console.log(JSON.stringify({ version, seconds, peakBytes, longestPause } satisfies Measurement));
