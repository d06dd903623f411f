// Trains gbt once, in a process of its own. The twin of peers.py.
import { type Model, train } from "@gbt/kit";
import { type Job, type Measurement, readArray } from "../data/dataset.js";
import {
  gbtVersion,
  load,
  loadTraining,
  taskOptions,
  writePredictions,
} from "../measuring/job-data.js";
import { peakMemory } from "../measuring/peak-memory.js";

const job: Job = JSON.parse(process.argv[2]);
const {
  folder,
  warmUps,
  validate,
  treeMethod,
  boosting,
  rounds,
  eta,
  maxDepth,
  maxLeaves,
  threads,
  device,
} = job;
const settings = { treeMethod, boosting, rounds, eta, maxDepth, maxLeaves, threads, device };
const training = loadTraining(job);
const held = validate ? load(job, "test") : undefined;

const run = (): Promise<Model> =>
  train(training(), {
    ...settings,
    ...taskOptions(job),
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

await writePredictions(model, job);
const version = gbtVersion();
console.log(JSON.stringify({ version, seconds, peakBytes, longestPause } satisfies Measurement));
