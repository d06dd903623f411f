import type { ScoredSet } from "./metric.js";
import type { LabelledRows } from "./objective.js";

export interface KernelModule {
  /** Its package, then a space and a hash of its code. The module's section "gbt" holds the same. */
  readonly id: string;
  readonly base64: string;
}

/** One exported function of a WebAssembly module that imports the arena's memory. */
export interface Kernel<Task = never> {
  readonly module: KernelModule;
  readonly name: string;
  /** The arguments that follow the scratch area, in order. */
  readonly argumentsOf: (task: Task) => number[];
}

export type TaskOf<Of> = Of extends Kernel<infer Task> ? Task : never;

export interface ArrayType<View> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

/** WebAssembly memory on loan to one run. A view's `byteOffset` is its address for kernels. */
export interface Arena {
  /** How many more bytes may be allocated. */
  readonly free: number;
  /** A zeroed array that starts a cache line and may be overrun by up to 64 bytes. */
  allocate<View>(type: ArrayType<View>, length: number): View;
  /** The address of such a block of bytes, but with arbitrary contents. */
  reserve(bytes: number): number;
  /** Runs `work`, then takes back whatever it allocated. */
  temporarily<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** All that a 32-bit WebAssembly memory can hold, less a page so that end addresses fit in 32 bits. */
export const ARENA_BYTES = 65_535 * 65_536;

export interface ArenaLimit {
  readonly bytes: number;
  /** Throws, for an arena that would need so many bytes. */
  refuse(needed: number): never;
}

/** The private memory that each thread passes to a kernel as its first argument. */
export const SCRATCH_BYTES = 2304 * 1024;

/** Runs kernels over an arena. */
export interface Executor {
  readonly arena: Arena;
  /** The most threads that will work at once. */
  readonly threads: number;
  /**
   * Calls the kernel once per task, in any order and on any thread.
   * `cost` estimates the whole job in nanoseconds: small jobs stay on the calling thread.
   */
  run<Task>(kernel: Kernel<Task>, tasks: readonly NoInfer<Task>[], cost: number): Promise<void>;
  /** Around each of many like steps, such as a round. Their times decide whether jobs are shared at all. */
  startStep(): void;
  /** `stepsLeft` are sure to follow. */
  endStep(stepsLeft: number): void;
  /** Lets the event loop turn if it has waited long; rejects once the run is aborted. */
  yieldIfDue(): Promise<void>;
}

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

/** Cuts `0…count` into consecutive `[first, end)` ranges of `size`; the last may be shorter. */
export function ranges(count: number, size: number): [first: number, end: number][] {
  const result: [number, number][] = [];
  for (let first = 0; first < count; first += size) {
    result.push([first, Math.min(count, first + size)]);
  }
  return result;
}

/** Cuts `0…count` into at most `parts` non-empty ranges of nearly equal length. */
export function shares(count: number, parts: number): [first: number, end: number][] {
  const length = Math.min(count, parts);
  const result: [number, number][] = [];
  for (let part = 0; part < length; part++) {
    result.push([Math.floor((part * count) / length), Math.floor(((part + 1) * count) / length)]);
  }
  return result;
}

/** The size of equal parts of at most `most`, of which each thread gets as many. */
export function evenPart(count: number, most: number, threads: number): number {
  return Math.ceil(count / (threads * Math.ceil(count / (threads * most))));
}
