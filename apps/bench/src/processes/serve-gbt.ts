// Times gbt on XGBoost's model, in a process of its own. The twin of serve.py.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { DMatrix, predictMatrix, readModel, shapValues } from "@gbt/kit";
import { readArray } from "../data/dataset.js";
import { median } from "../measuring/report.js";
import type { ServingJob, Timings } from "../suites/serving.js";

const { folder, columns, threads, calls, shapRows, singleRows }: ServingJob = JSON.parse(
  process.argv[2],
);

/** The first call's seconds, the median of the others', and the result. */
async function timed<Result>(
  work: () => Result,
  count: number,
): Promise<[number, number, Awaited<Result>]> {
  const seconds: number[] = [];
  for (;;) {
    const started = performance.now();
    const result = await work();
    if (seconds.push((performance.now() - started) / 1000) > count)
      return [seconds[0], median(seconds.slice(1)), result];
  }
}

const model = await readModel(join(folder, "model.ubj"));
const values = readArray(folder, "test-values");
const matrix = (rows: number): DMatrix =>
  DMatrix.dense(values.subarray(0, rows * columns), { rows, columns });
const [first, batch, predictions] = await timed(
  () => predictMatrix(model, matrix(values.length / columns), { threads }),
  calls,
);
const [, shap, contributions] = await timed(
  () => shapValues(model, matrix(shapRows), { threads }),
  1,
);
const singles = Array.from({ length: singleRows }, (_, row) => [
  ...values.subarray(row * columns, (row + 1) * columns),
]);
const [, each] = await timed(() => singles.map((row) => model.predict(row)), calls);
writeFileSync(
  join(folder, "gbt.bin"),
  Buffer.concat([predictions, contributions].map(({ buffer }) => Buffer.from(buffer))),
);
console.log(JSON.stringify({ first, batch, shap, row: each / singleRows } satisfies Timings));
