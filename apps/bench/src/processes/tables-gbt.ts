// Fits or reads one table, in a process of its own. The twin of tables.py.
import { join } from "node:path";
import { DMatrix, evaluate, fit, readTable } from "@gbt/kit";

const job = JSON.parse(process.argv[3]);
const quiet = { onWarning: (): void => {} };

if (process.argv[2] === "read") {
  const started = performance.now();
  const { values, columns } = DMatrix.fromTable(await readTable(job.path), { target: "y" });
  const seconds = (performance.now() - started) / 1000;
  let sum = 0;
  for (let at = 0; at < values.length; at += columns) sum += values[at];
  console.log(JSON.stringify({ seconds, sum }));
} else {
  const [training, test] = await Promise.all(
    ["train.csv", "test.csv"].map((name) => readTable(join(job.folder, name), quiet)),
  );
  const started = performance.now();
  const model = await fit(training, { target: job.target, threads: job.threads, ...quiet });
  const seconds = (performance.now() - started) / 1000;
  if ((model.summary.task === "classification") !== Boolean(job.classes))
    throw new Error(`fit took ${job.name} for ${model.summary.task}.`);
  const [loss] = Object.values(await evaluate(model, test, quiet));
  console.log(JSON.stringify({ loss, seconds }));
}
