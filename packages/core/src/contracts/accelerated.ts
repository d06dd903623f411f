// Kernels that stand in for the functions of built-in objectives and metrics.
import type { Executor, Kernel } from "../execution/executor.js";
import type { LabelledRows } from "./labelled-rows.js";
import type { ScoredSet } from "./metric.js";

/** Addresses of float32 arrays, each from the task's first row. */
export interface DeriveTask {
  readonly margins: number;
  readonly labels: number;
  /** 0 for unweighted rows. */
  readonly weights: number;
  /** Takes weighted (gradient, hessian) pairs, output k's from `k × planeBytes` on. */
  readonly pairs: number;
  readonly planeBytes: number;
  readonly rows: number;
  readonly outputs: number;
  /** Takes each output's largest |gradient| and |hessian|. */
  readonly peaks: number;
}

/** The derivatives that a device may know how to take, with their kernel's results bit for bit. */
export type Formula = "squaredError" | "logistic" | "softmax";

/**
 * A kernel that stands in for an objective's `gradients`, with the same results bit for bit.
 * It hangs on that function, so an objective copied with other `gradients` loses it.
 * It may run over to a multiple of four rows, and may need a word of scratch for each.
 */
export interface Accelerated {
  readonly kernel?: Kernel<DeriveTask>;
  /** Without this, the kernel serves only an objective of one output. */
  readonly severalOutputs?: boolean;
  readonly formula?: Formula;
  /** In place of `kernel`, under scope "group". Gives nothing for rows that its kernel cannot take. */
  readonly overGroups?: (rows: GroupedRows, executor: Executor) => DeriveGroups | undefined;
}

/** The training rows of an objective of one output. `margins` and `pairs` are in the arena. */
export interface GroupedRows extends LabelledRows {
  readonly groups: Uint32Array;
  readonly margins: Float32Array;
  readonly pairs: Float32Array;
}

/** Fills all the pairs from the current margins. */
export type DeriveGroups = (meanGroupWeight: number) => Promise<void>;

/**
 * Hangs on a metric's `losses` or `evaluate`, and stands in for it with the same results bit for bit:
 * the losses of all rows, or the score. The predictions are in the arena, and change between calls of
 * the function that it returns. It returns none for rows that its kernels cannot take.
 */
export interface ThreadedMetric {
  readonly onThreads?: (
    rows: ScoredSet,
    executor: Executor,
  ) => (() => Promise<Float64Array | number>) | undefined;
}
