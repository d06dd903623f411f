import { type Kernel, ranges, SCRATCH_BYTES, type WarningHandler } from "@gbt/core";
import { turnOfEventLoop } from "@gbt/core/internal";
import { mayBlock } from "#host";
import type { MemoryArena } from "./arena.js";
import {
  ARGUMENT_SLOTS,
  awaitFinish,
  closeBoard,
  createBoard,
  hasFailed,
  helpersPresent,
  type KernelFunction,
  PAGE_BYTES,
  postJob,
  workOnce,
} from "./board.js";
import { defaultThreads } from "./cores.js";
import { functionOf, knownKernels } from "./modules.js";
import { busyHelpers, hireHelper, tellOfFailedThread } from "./pool.js";

/** How long a thread polls before it sleeps, when every thread has a core. In milliseconds. */
const PATIENCE = 0.5;
/** How long the coordinator sleeps on helpers before it lets the event loop turn. A page only polls. */
const LONGEST_SLEEP = mayBlock ? 10 : 0;
/** How long a run may leave its helpers idle while another lacks them. */
const LONGEST_IDLE = 20;

/** Gives a promise if the event loop is to turn, or the run to end. */
type Pause = () => Promise<void> | undefined;

const employers = new Set<Crew>();

/**
 * The helper threads of one run. They are hired when first needed and join whenever they are ready:
 * the coordinator works too, so a job never waits for a thread to start or to come free.
 */
export class Crew {
  readonly #arena: MemoryArena;
  readonly #threads: number;
  readonly #warn: WarningHandler;
  readonly #patience: number;
  readonly #table: Float64Array;
  /** Scratch areas that no helper holds. */
  readonly #vacancies: number[];
  readonly #helpers = new Set<Promise<void>>();
  readonly #indices = new Map<Kernel, number>();
  #idleSince = Infinity;
  #board = createBoard();
  #kernels = knownKernels();
  #failure?: { readonly cause: unknown };

  constructor(arena: MemoryArena, threads: number, warn: WarningHandler) {
    this.#arena = arena;
    this.#threads = threads;
    this.#warn = warn;
    this.#patience = threads <= defaultThreads() ? PATIENCE : 0;
    const address = arena.reserve(ARGUMENT_SLOTS * Float64Array.BYTES_PER_ELEMENT);
    this.#table = new Float64Array(arena.memory.buffer, address, ARGUMENT_SLOTS);
    this.#vacancies = Array.from({ length: threads - 1 }, () => arena.reserve(SCRATCH_BYTES));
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
    board: Int32Array,
    kernelOf: () => KernelFunction,
    scratch: number,
    pause: Pause,
  ): Promise<void> | undefined {
    try {
      while (workOnce(board, this.#table, scratch, kernelOf)) {
        const paused = pause()?.then(
          () => this.#workOn(board, kernelOf, scratch, pause),
          (error) => this.#abandon(board, error),
        );
        if (paused) return paused;
      }
    } catch (error) {
      return this.#abandon(board, error);
    }
    if (!awaitFinish(board, this.#patience, 0) || hasFailed(board)) return this.#join(board);
    this.#idleSince = performance.now();
    return undefined;
  }

  /** No helper may still be writing when the memory changes hands. */
  async #abandon(board: Int32Array, error: unknown): Promise<never> {
    this.dismiss();
    await this.#join(board);
    throw error;
  }

  #post(kernel: Kernel, tasks: readonly (readonly number[])[]): Int32Array {
    const index = this.#indexOf(kernel);
    this.#hire();
    const arity = tasks[0].length;
    for (let task = 0; task < tasks.length; task++) this.#table.set(tasks[task], task * arity);
    const pages = this.#arena.memory.buffer.byteLength / PAGE_BYTES;
    postJob(this.#board, { kernel: index, tasks: tasks.length, arity, pages });
    return this.#board;
  }

  /** Whether any helper has arrived. */
  get staffed(): boolean {
    return helpersPresent(this.#board) > 0;
  }

  /** Whether a job was posted, but no helper has come yet. */
  get awaitsHelpers(): boolean {
    return this.#indices.size > 0 && !this.#failure && !this.staffed;
  }

  /** False if a helper died in mid-task, which leaves the arena unfit for another run. */
  get sound(): boolean {
    return !this.#failure || awaitFinish(this.#board, 0, 0);
  }

  /** A run that is paused, as the folds of a cross-validation are in turn, must not keep the threads. */
  #releaseIfIdle(): void {
    if (performance.now() - this.#idleSince < LONGEST_IDLE) return;
    this.dismiss();
    this.#board = createBoard();
  }

  dismiss(): void {
    employers.delete(this);
    closeBoard(this.#board);
  }

  async #join(board: Int32Array): Promise<void> {
    while (!awaitFinish(board, this.#patience, LONGEST_SLEEP)) {
      await turnOfEventLoop();
      // Only a dead helper can leave a task unfinished once all have gone.
      if (this.#failure) {
        this.dismiss();
        await Promise.all(this.#helpers);
        if (!this.sound) throw new Error("A worker thread stopped in mid-task.", this.#failure);
      }
    }
    this.#idleSince = performance.now();
    if (!hasFailed(board)) return;
    this.dismiss();
    await Promise.all(this.#helpers);
    if (this.#failure) throw this.#failure.cause;
  }

  /** Helpers are given their modules when hired, so a module they lack means hiring anew. */
  #indexOf(kernel: Kernel): number {
    let index = this.#indices.get(kernel);
    if (index !== undefined) return index;
    const find = (): number =>
      this.#kernels.findIndex(({ id, name }) => name === kernel.name && id === kernel.module.id);
    if (find() === -1) {
      this.dismiss();
      this.#board = createBoard();
      this.#kernels = knownKernels();
    }
    index = find();
    this.#indices.set(kernel, index);
    return index;
  }

  /** Takes what threads are free. Concurrent runs share the cores instead of each taking all. */
  #hire(): void {
    this.#idleSince = Infinity;
    if (this.#vacancies.length > 0) this.#fillVacancies();
  }

  #fillVacancies(): void {
    const allowed = Math.max(this.#threads, defaultThreads()) - 1;
    if (busyHelpers() >= allowed) for (const crew of employers) crew.#releaseIfIdle();
    while (!this.#failure && this.#vacancies.length > 0 && busyHelpers() < allowed) {
      const scratch = this.#vacancies.pop() as number;
      const board = this.#board;
      const helper = hireHelper({
        board,
        memory: this.#arena.memory,
        kernels: this.#kernels.map(({ module, name }) => ({ module, name })),
        argumentsAddress: this.#table.byteOffset,
        scratch,
        patience: this.#patience,
      })
        .catch((cause) => {
          this.#failure ??= { cause };
          if (!hasFailed(board)) tellOfFailedThread(this.#warn, cause);
        })
        // Nothing awaits this promise, so a warning handler that throws must not reject it.
        .catch(() => {})
        .finally(() => {
          this.#vacancies.push(scratch);
          this.#helpers.delete(helper);
        });
      this.#helpers.add(helper);
      employers.add(this);
    }
  }
}
