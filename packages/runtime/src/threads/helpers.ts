import {
  type Kernel,
  ranges,
  SCRATCH_BYTES,
  turnOfEventLoop,
  type WarningHandler,
} from "@gbt/core";
import { mayBlock } from "#host";
import type { MemoryArena } from "../memory/arena.js";
import { functionOf, knownKernels } from "../modules/compiled.js";
import {
  ARGUMENT_SLOTS,
  awaitFinish,
  closeControlBlock,
  createControlBlock,
  hasFailed,
  helpersJoined,
  type KernelFunction,
  PAGE_BYTES,
  postJob,
  workOnce,
} from "../shared-job.js";
import { defaultThreads } from "./cores.js";
import { busyHelpers, runHelper, warnOfFailedThread } from "./pool.js";

/** How long a thread polls before it sleeps, when every thread has a core. In milliseconds. */
const POLL_MILLISECONDS = 0.5;
/** How long the coordinator sleeps on helpers before it lets the event loop turn. A page only polls. */
const LONGEST_SLEEP = mayBlock ? 10 : 0;
/** How long a run may leave its helpers idle while another lacks them. */
const LONGEST_IDLE = 20;

/** Gives a promise if the event loop is to turn, or the run to end. */
type Pause = () => Promise<void> | undefined;

/** Those of every run that holds any threads. */
const holders = new Set<HelperThreads>();

/**
 * The helper threads of one run. They are taken from the pool when first needed and join whenever
 * they are ready: the coordinator works too, so a job never waits for a thread to start or to come free.
 */
export class HelperThreads {
  readonly #arena: MemoryArena;
  readonly #threads: number;
  readonly #warn: WarningHandler;
  readonly #pollMilliseconds: number;
  readonly #table: Float64Array;
  /** Scratch areas that no helper holds. */
  readonly #freeScratch: number[];
  readonly #running = new Set<Promise<void>>();
  readonly #indices = new Map<Kernel, number>();
  #idleSince = Infinity;
  #control = createControlBlock();
  #kernels = knownKernels();
  #failure?: { readonly cause: unknown };

  constructor(arena: MemoryArena, threads: number, warn: WarningHandler) {
    this.#arena = arena;
    this.#threads = threads;
    this.#warn = warn;
    this.#pollMilliseconds = threads <= defaultThreads() ? POLL_MILLISECONDS : 0;
    const address = arena.reserve(ARGUMENT_SLOTS * Float64Array.BYTES_PER_ELEMENT);
    this.#table = new Float64Array(arena.memory.buffer, address, ARGUMENT_SLOTS);
    this.#freeScratch = Array.from({ length: threads - 1 }, () => arena.reserve(SCRATCH_BYTES));
  }

  /** Runs the tasks on this thread and the helpers, calling `pause` between them. Gives no promise if they are done. */
  run(
    kernel: Kernel,
    tasks: readonly (readonly number[])[],
    scratch: number,
    pause: Pause,
  ): Promise<void> | undefined {
    if (tasks.length * tasks[0].length > ARGUMENT_SLOTS)
      return this.#runInParts(kernel, tasks, scratch, pause);
    const call = functionOf(kernel, this.#arena);
    return this.#workOn(this.#post(kernel, tasks), () => call, scratch, pause);
  }

  async #runInParts(
    kernel: Kernel,
    tasks: readonly (readonly number[])[],
    scratch: number,
    pause: Pause,
  ): Promise<void> {
    for (const [first, end] of ranges(tasks.length, Math.floor(ARGUMENT_SLOTS / tasks[0].length)))
      await this.run(kernel, tasks.slice(first, end), scratch, pause);
  }

  #workOn(
    control: Int32Array,
    kernelOf: () => KernelFunction,
    scratch: number,
    pause: Pause,
  ): Promise<void> | undefined {
    try {
      while (workOnce(control, this.#table, scratch, kernelOf)) {
        const paused = pause()?.then(
          () => this.#workOn(control, kernelOf, scratch, pause),
          (error) => this.#abandon(control, error),
        );
        if (paused) return paused;
      }
    } catch (error) {
      return this.#abandon(control, error);
    }
    if (!awaitFinish(control, this.#pollMilliseconds, 0) || hasFailed(control))
      return this.#finish(control);
    this.#idleSince = performance.now();
    return undefined;
  }

  /** No helper may still be writing when another run takes the memory. */
  async #abandon(control: Int32Array, error: unknown): Promise<never> {
    this.release();
    await this.#finish(control);
    throw error;
  }

  #post(kernel: Kernel, tasks: readonly (readonly number[])[]): Int32Array {
    const index = this.#indexOf(kernel);
    this.#idleSince = Infinity;
    if (this.#freeScratch.length > 0) this.#takeThreads();
    const arity = tasks[0].length;
    for (let task = 0; task < tasks.length; task++) this.#table.set(tasks[task], task * arity);
    const pages = this.#arena.memory.buffer.byteLength / PAGE_BYTES;
    postJob(this.#control, { kernel: index, tasks: tasks.length, arity, pages });
    return this.#control;
  }

  /** Whether any helper has joined. */
  get anyJoined(): boolean {
    return helpersJoined(this.#control) > 0;
  }

  /** Whether a job was posted, but no helper has come yet. */
  get awaitsHelpers(): boolean {
    return this.#indices.size > 0 && !this.#failure && !this.anyJoined;
  }

  /** False if a helper died in mid-task, which leaves the arena unfit for another run. */
  get arenaReusable(): boolean {
    return !this.#failure || awaitFinish(this.#control, 0, 0);
  }

  /** A run that is paused, as the folds of a cross-validation are in turn, must not keep the threads. */
  #releaseIfIdle(): void {
    if (performance.now() - this.#idleSince < LONGEST_IDLE) return;
    this.release();
    this.#control = createControlBlock();
  }

  release(): void {
    holders.delete(this);
    closeControlBlock(this.#control);
  }

  async #finish(control: Int32Array): Promise<void> {
    while (!awaitFinish(control, this.#pollMilliseconds, LONGEST_SLEEP)) {
      await turnOfEventLoop();
      // Only a dead helper can leave a task unfinished once all have gone.
      if (this.#failure) {
        this.release();
        await Promise.all(this.#running);
        if (!this.arenaReusable)
          throw new Error("A worker thread stopped in mid-task.", this.#failure);
      }
    }
    this.#idleSince = performance.now();
    if (!hasFailed(control)) return;
    this.release();
    await Promise.all(this.#running);
    if (this.#failure) throw this.#failure.cause;
  }

  /** Helpers are given their modules when they are taken, so a module they lack means taking them again. */
  #indexOf(kernel: Kernel): number {
    let index = this.#indices.get(kernel);
    if (index !== undefined) return index;
    const find = (): number =>
      this.#kernels.findIndex(({ id, name }) => name === kernel.name && id === kernel.module.id);
    if (find() === -1) {
      this.release();
      this.#control = createControlBlock();
      this.#kernels = knownKernels();
    }
    index = find();
    this.#indices.set(kernel, index);
    return index;
  }

  /** Takes what threads are free. Concurrent runs share the cores instead of each taking all. */
  #takeThreads(): void {
    const allowed = Math.max(this.#threads, defaultThreads()) - 1;
    if (busyHelpers() >= allowed) for (const other of holders) other.#releaseIfIdle();
    while (!this.#failure && this.#freeScratch.length > 0 && busyHelpers() < allowed) {
      const scratch = this.#freeScratch.pop() as number;
      const control = this.#control;
      const helper = runHelper({
        control,
        memory: this.#arena.memory,
        kernels: this.#kernels.map(({ module, name }) => ({ module, name })),
        argumentsAddress: this.#table.byteOffset,
        scratch,
        pollMilliseconds: this.#pollMilliseconds,
      })
        .catch((cause) => {
          this.#failure ??= { cause };
          if (!hasFailed(control)) warnOfFailedThread(this.#warn, cause);
        })
        // Nothing awaits this promise, so a warning handler that throws must not reject it.
        .catch(() => {})
        .finally(() => {
          this.#freeScratch.push(scratch);
          this.#running.delete(helper);
        });
      this.#running.add(helper);
      holders.add(this);
    }
  }
}
