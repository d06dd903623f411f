// Runs `fit` once against the clock, in a process of its own. The twin of defaults.py.
import { fit as fitModel } from "@gbt/kit";
import { loadTraining, taskOptions, writePredictions } from "../measuring/job-data.js";
import type { Stage, TimedJob } from "../suites/time-to-loss.js";

const job: TimedJob = JSON.parse(process.argv[2]);
const { timeLimit, threads } = job;
const training = loadTraining(job);

const started = performance.now();
const model = await fitModel(training(), {
  ...taskOptions(job),
  timeLimit,
  threads,
  onWarning() {},
});
const seconds = (performance.now() - started) / 1000;

await writePredictions(model, job);
console.log(JSON.stringify([{ rounds: model.rounds, seconds }] satisfies Stage[]));
