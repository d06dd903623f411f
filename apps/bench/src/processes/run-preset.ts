// Fits one real table under one preset, in a process of its own.
import { evaluate, fit as fitModel, readTable, saveModel } from "@gbt/kit";
import { OBJECTIVES } from "../measuring/job-data.js";
import type { AccuracyJob, AccuracyRun } from "../suites/accuracy.js";
import { quiet, TRAINED_SHARE } from "../suites/real-data.js";

const { path, target, task, preset, threads }: AccuracyJob = JSON.parse(process.argv[2]);
const table = await readTable(path, quiet);
const split = Math.floor(TRAINED_SHARE * table.rows);
const model = await fitModel(table.slice(0, split), {
  target,
  objective: OBJECTIVES[task],
  preset,
  threads,
  ...quiet,
});
const { user, system } = process.cpuUsage();
const [[metric, loss]] = Object.entries(
  await evaluate(model, table.slice(split, table.rows), quiet),
).slice(-1);
const run: AccuracyRun = {
  loss,
  reported: model.summary.scores[metric].score,
  cpuSeconds: (user + system) / 1e6,
  fileBytes: saveModel(model).length,
};
console.log(JSON.stringify(run));
