import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export type Task = "regression" | "binary" | "multiclass" | "ranking";

/** The rows of each query, in a ranking task. */
export const QUERY_ROWS = 100;

export interface Rows {
  /** Row-major, or the stored entries of sparse rows. NaN is missing, and categories are codes. */
  readonly values: Float32Array;
  readonly sparse?: { readonly offsets: Uint32Array; readonly indices: Uint32Array };
  readonly labels: Float32Array;
}

export interface Dataset {
  readonly task: Task;
  /** Predictions per row. */
  readonly outputs: number;
  readonly columns: number;
  readonly categorical: readonly number[];
  readonly train: Rows;
  readonly test: Rows;
}

export interface Settings {
  readonly treeMethod: "hist" | "approx" | "exact";
  readonly boosting: "newton" | "gradient";
  readonly rounds: number;
  readonly eta: number;
  /** 0 for no limit. */
  readonly maxDepth: number;
  /** Above 0, trees grow leaf by leaf up to this many. */
  readonly maxLeaves: number;
  readonly threads: number;
  /** Whether each library first trains a few times unmeasured, as in a process that trains again and again. */
  readonly warm?: boolean;
  /** Whether the held-out rows are scored by AUC after each round. */
  readonly validate?: boolean;
  /** For gbt only. */
  readonly device?: "cpu" | "gpu";
}

/** A data set whose arrays are raw 32-bit files in `folder`. */
export interface Arrays extends Omit<Dataset, "train" | "test"> {
  readonly folder: string;
  readonly sparse: boolean;
  readonly queryRows: number;
}

/** What each library's runner is told. */
export interface Job extends Settings, Arrays {
  readonly warmUps: number;
}

/** What each runner prints. It also writes its held-out predictions to `predictions.bin`. */
export interface Measurement {
  readonly version: string;
  readonly seconds: number;
  /** The process's peak resident memory at the end of training. */
  readonly peakBytes: number;
  /** For gbt: the most milliseconds for which the event loop stood still. */
  readonly longestPause?: number;
}

export function metricOf(task: Task): "rmse" | "logloss" | "1 − ndcg@10" {
  return task === "regression" ? "rmse" : task === "ranking" ? "1 − ndcg@10" : "logloss";
}

export function writeArrays({ train, test, ...description }: Dataset, folder: string): Arrays {
  writeFileSync(join(folder, "labels.bin"), train.labels);
  writeFileSync(join(folder, "test-labels.bin"), test.labels);
  for (const [name, { values, sparse }] of Object.entries({ train, test })) {
    for (const [part, array] of Object.entries({ values, ...sparse }))
      writeFileSync(join(folder, `${name}-${part}.bin`), array);
  }
  return { ...description, folder, sparse: train.sparse !== undefined, queryRows: QUERY_ROWS };
}

export function bytesOf({ values, sparse, labels }: Rows): number {
  return Object.values({ values, labels, ...sparse }).reduce(
    (sum, array) => sum + array.byteLength,
    0,
  );
}

/** A raw float32 file, without a second copy in memory. */
export function readArray(folder: string, name: string): Float32Array {
  const bytes = readFileSync(join(folder, `${name}.bin`));
  return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}
