// A job's arrays as gbt's runners take them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type CsrOptions, DMatrix, type Model, predictMatrix, type TrainOptions } from "@gbt/kit";
import { type Arrays, readArray } from "../data/dataset.js";

export const OBJECTIVES = {
  regression: "reg:squarederror",
  binary: "binary:logistic",
  multiclass: "multi:softprob",
  ranking: "rank:ndcg",
} as const;

export function taskOptions({
  task,
  outputs,
}: Arrays): Pick<TrainOptions, "objective" | "numClass"> {
  return { objective: OBJECTIVES[task], numClass: outputs > 1 ? outputs : undefined };
}

/** Reads the arrays now, and wraps them when called, so that only the wrapping is timed. */
export function load(
  { folder, sparse, columns }: Arrays,
  name: "train" | "test",
): (options: Omit<CsrOptions, "columns">) => DMatrix {
  const values = readArray(folder, `${name}-values`);
  if (!sparse)
    return (options) =>
      DMatrix.dense(values, { ...options, rows: values.length / columns, columns });
  const [offsets, indices] = ["offsets", "indices"]
    .map((part) => readArray(folder, `${name}-${part}`))
    .map(({ buffer, byteOffset, length }) => new Uint32Array(buffer, byteOffset, length));
  return (options) => DMatrix.csr({ offsets, indices, values }, { ...options, columns });
}

export function loadTraining(job: Arrays): () => DMatrix {
  const { folder, task, categorical, queryRows } = job;
  const wrap = load(job, "train");
  const labels = readArray(folder, "labels");
  const groups =
    task === "ranking" ? Uint32Array.from(labels, (_, row) => row / queryRows) : undefined;
  return () => wrap({ labels, categorical, groups });
}

export async function writePredictions(model: Model, job: Arrays): Promise<void> {
  const predictions = await predictMatrix(model, load(job, "test")({}), { onWarning: () => {} });
  writeFileSync(join(job.folder, "predictions.bin"), predictions);
}

export function gbtVersion(): string {
  return JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version;
}
