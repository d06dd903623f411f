import {
  checkSignal,
  checkType,
  type Executor,
  type Kernel,
  remark,
  resolveParameters,
  SCRATCH_BYTES,
  showOption,
  turnOfEventLoop,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { LONGEST_STRETCH } from "@gbt/core/internal";
import { whyOneThread } from "#host";
import type { ArenaLimit, MemoryArena } from "./memory/arena.js";
import { acquireArena, releaseArena } from "./memory/arena-pool.js";
import { functionOf } from "./modules/compiled.js";
import { runtimeParameters } from "./parameters.js";
import type { KernelFunction } from "./shared-job.js";
import { defaultThreads } from "./threads/cores.js";
import { HelperThreads } from "./threads/helpers.js";
import { SharingRule } from "./threads/sharing-rule.js";
import { StartRule } from "./threads/start-rule.js";

/** A job estimated below this many nanoseconds is done sooner than it could be shared. */
const SMALLEST_SHARED_JOB = 10_000;
/** The first steps of a run are slow, while the kernels are being compiled. */
const COLD_STEPS = 12;
/** A thread takes many turns of the event loop to start, so meanwhile they come after so few milliseconds. */
const STARTING_STRETCH = 0.5;

/** The options of `withExecutor`. */
export interface ExecutorOptions {
  /** The most to use. Below 1 or absent: one per core. */
  readonly threads?: number;
  /** Roughly how much memory the run will need, if it may be much. */
  readonly bytes?: number;
  /** Roughly how many nanoseconds of work there are to share, if that may be much. */
  readonly cost?: number;
  readonly limit?: ArenaLimit;
  /** Aborting rejects the job at hand, between two of its tasks. */
  readonly signal?: AbortSignal;
  /** Is told if there are fewer threads than were asked for. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

/** Runs `work` with an arena and threads, and releases them however it ends. No view of the arena may be kept. */
export async function withExecutor<Result>(
  options: ExecutorOptions,
  work: (executor: Executor) => Promise<Result>,
): Promise<Result> {
  checkType("The work", work ?? null, "function");
  resolveParameters(runtimeParameters, { threads: options.threads });
  checkSignal(options.signal);
  options.signal?.throwIfAborted();
  const arena = acquireArena(options.bytes ?? 0);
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
  readonly #helpers?: HelperThreads;
  readonly #startRule: StartRule;
  readonly #sharingRule = new SharingRule();
  #steps = 0;
  #stepStarted = NaN;
  /** A step that is to be shared says nothing of what sharing costs until a helper has come. */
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
    this.#startRule = new StartRule(threads >= 1);
    this.#startRule.expect(cost);
    this.#signal = signal;
    this.#scratch = arena.reserve(SCRATCH_BYTES);
    if (this.threads > 1) this.#helpers = new HelperThreads(arena, this.threads, onWarning);
  }

  // What runs in every round has no async function and no `map`. V8 optimises the first slowly and
  // the second twice, on a core that a helper could use.
  run<Task>(kernel: Kernel<Task>, given: readonly Task[], cost: number): Promise<void> {
    const tasks: number[][] = [];
    for (let i = 0; i < given.length; i++) tasks.push(kernel.argumentsOf(given[i]));
    const helpers = tasks.length > 1 && this.#helpersFor(cost);
    if (helpers) return helpers.run(kernel, tasks, this.#scratch, this.#pause) ?? this.yieldIfDue();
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
    this.#stepCounts = this.#helpers?.anyJoined || !this.#sharingRule.shares;
    this.#stepStarted = performance.now();
  }

  endStep(stepsLeft: number): void {
    const taken = performance.now() - this.#stepStarted;
    if (this.#stepCounts) this.#sharingRule.note(taken);
    this.#shortestStep = Math.min(this.#shortestStep, taken);
    if (++this.#steps === COLD_STEPS) this.#startRule.expect(1e6 * this.#shortestStep * stepsLeft);
  }

  #helpersFor(cost: number): HelperThreads | undefined {
    const shared = this.#helpers && cost >= SMALLEST_SHARED_JOB && this.#sharingRule.shares;
    return shared && this.#startRule.add(cost) ? this.#helpers : undefined;
  }

  yieldIfDue(): Promise<void> {
    return this.#pause() ?? DONE;
  }

  close(): void {
    if (this.#helpers) this.#startRule.close();
    this.#helpers?.release();
    if (this.#helpers?.arenaReusable ?? true) releaseArena(this.arena);
  }

  readonly #pause = (): Promise<void> | undefined => {
    if (this.#signal?.aborted) return Promise.reject(this.#signal.reason);
    const stretch = this.#helpers?.awaitsHelpers ? STARTING_STRETCH : LONGEST_STRETCH;
    if (performance.now() - lastTurn < stretch) return undefined;
    return turnOfEventLoop().then(() => {
      lastTurn = performance.now();
      this.#signal?.throwIfAborted();
    });
  };
}
