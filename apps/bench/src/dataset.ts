import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export type Task = "regression" | "binary" | "multiclass";

export interface Rows {
  /** Row-major; NaN is missing, and categories are codes. */
  readonly values: Float32Array;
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
  readonly rounds: number;
  readonly eta: number;
  /** 0 for no limit. */
  readonly maxDepth: number;
  /** Above 0, trees grow leaf by leaf up to this many. */
  readonly maxLeaves: number;
  readonly threads: number;
}

/** What each library's runner is told. The arrays are raw float32 files in `folder`. */
export interface Job extends Settings, Omit<Dataset, "train" | "test"> {
  readonly folder: string;
}

/** What each runner prints. It also writes its held-out predictions to `predictions.f32`. */
export interface Measurement {
  readonly version: string;
  readonly seconds: number;
  /** The process's peak resident memory at the end of training. */
  readonly peakBytes: number;
}

export function writeArrays({ train, test }: Dataset, folder: string): void {
  writeFileSync(join(folder, "train.f32"), train.values);
  writeFileSync(join(folder, "labels.f32"), train.labels);
  writeFileSync(join(folder, "test.f32"), test.values);
}

/** A raw float32 file, without a second copy in memory. */
export function readArray(folder: string, name: string): Float32Array {
  const bytes = readFileSync(join(folder, `${name}.f32`));
  return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}
