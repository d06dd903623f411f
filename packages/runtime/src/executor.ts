import {
  type Executor,
  type Kernel,
  remark,
  SCRATCH_BYTES,
  showOption,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { type ArenaLimit, LONGEST_STRETCH, turnOfEventLoop } from "@gbt/core/internal";
import { whyOneThread } from "#host";
import { leaseArena, type MemoryArena, returnArena } from "./arena.js";
import type { KernelFunction } from "./board.js";
import { defaultThreads } from "./cores.js";
import { Crew } from "./crew.js";
import { Hiring } from "./hiring.js";
import { functionOf } from "./modules.js";
import { Pace } from "./pace.js";

/** A job estimated below this many nanoseconds is done sooner than it could be shared. */
const SMALLEST_SHARED_JOB = 10_000;
/** The first steps of a run are slow, while the kernels are being compiled. */
const COLD_STEPS = 12;
/** A thread takes many turns of the event loop to start, so meanwhile they come after so few milliseconds. */
const HIRING_STRETCH = 0.5;

export interface ExecutorOptions {
  /** Below 1 or absent: one per core. */
  readonly threads?: number;
  /** Roughly how much memory the run will need, if it may be much. */
  readonly bytes?: number;
  /** Roughly how many nanoseconds of work there are to share, if that may be much. */
  readonly cost?: number;
  readonly limit?: ArenaLimit;
  readonly signal?: AbortSignal;
  readonly onWarning?: WarningHandler;
}

/** Lends `work` an arena and threads, and takes them back however it ends. */
export async function withExecutor<Result>(
  options: ExecutorOptions,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  options.signal?.throwIfAborted();
  const arena = leaseArena(options.bytes ?? 0);
  arena.limit = options.limit;
  const executor = new ThreadExecutor(arena, options);
  try {
    return await work(executor);
  } finally {
    executor.close();
  }
}

const DONE = Promise.resolve();

/** Shared by all runs, so that a loop of short runs lets the event loop turn too. */
let lastTurn = performance.now();

class ThreadExecutor implements Executor {
  readonly arena: MemoryArena;
  readonly threads: number;
  readonly #signal?: AbortSignal;
  readonly #scratch: number;
  readonly #crew?: Crew;
  readonly #hiring: Hiring;
  readonly #pace = new Pace();
  #steps = 0;
  #stepStarted = NaN;
  /** A step that is to be shared says nothing of the pace until a helper has come. */
  #stepCounts = false;
  #shortestStep = Infinity;

  constructor(
    arena: MemoryArena,
    { threads = 0, cost = 0, signal, onWarning = warnOnConsole }: ExecutorOptions,
  ) {
    this.arena = arena;
    this.threads = threads >= 1 && !whyOneThread ? threads : defaultThreads();
    if (threads > this.threads)
      remark(
        onWarning,
        "RESOURCES",
        `${showOption("threads")} is ${threads}, but this run has one: ${whyOneThread}`,
      );
    this.#hiring = new Hiring(threads >= 1);
    this.#hiring.expect(cost);
    this.#signal = signal;
    this.#scratch = arena.reserve(SCRATCH_BYTES);
    if (this.threads > 1) this.#crew = new Crew(arena, this.threads, onWarning);
  }

  // What runs in every round has no async function and no `map`. V8 optimises the first slowly and
  // the second twice, on a core that a helper could use.
  run<Task>(kernel: Kernel<Task>, given: readonly Task[], cost: number): Promise<void> {
    const tasks: number[][] = [];
    for (let i = 0; i < given.length; i++) tasks.push(kernel.argumentsOf(given[i]));
    const crew = tasks.length > 1 && this.#crewFor(cost);
    if (crew) return crew.run(kernel, tasks, this.#scratch, this.#pause) ?? this.yieldIfDue();
    return this.#runAlone(functionOf(kernel, this.arena), tasks, 0);
  }

  #runAlone(call: KernelFunction, tasks: readonly number[][], first: number): Promise<void> {
    for (let next = first; next < tasks.length; ) {
      call(this.#scratch, ...tasks[next++]);
      const paused = this.#pause();
      if (paused) return paused.then(() => this.#runAlone(call, tasks, next));
    }
    return DONE;
  }

  startStep(): void {
    this.#stepCounts = this.#crew?.staffed || !this.#pace.shares;
    this.#stepStarted = performance.now();
  }

  endStep(stepsLeft: number): void {
    const taken = performance.now() - this.#stepStarted;
    if (this.#stepCounts) this.#pace.note(taken);
    this.#shortestStep = Math.min(this.#shortestStep, taken);
    if (++this.#steps === COLD_STEPS) this.#hiring.expect(1e6 * this.#shortestStep * stepsLeft);
  }

  #crewFor(cost: number): Crew | undefined {
    const shared = this.#crew && cost >= SMALLEST_SHARED_JOB && this.#pace.shares;
    return shared && this.#hiring.add(cost) ? this.#crew : undefined;
  }

  yieldIfDue(): Promise<void> {
    return this.#pause() ?? DONE;
  }

  close(): void {
    if (this.#crew) this.#hiring.close();
    this.#crew?.dismiss();
    if (this.#crew?.sound ?? true) returnArena(this.arena);
  }

  readonly #pause = (): Promise<void> | undefined => {
    if (this.#signal?.aborted) return Promise.reject(this.#signal.reason);
    const stretch = this.#crew?.awaitsHelpers ? HIRING_STRETCH : LONGEST_STRETCH;
    if (performance.now() - lastTurn < stretch) return undefined;
    return turnOfEventLoop().then(() => {
      lastTurn = performance.now();
      this.#signal?.throwIfAborted();
    });
  };
}
