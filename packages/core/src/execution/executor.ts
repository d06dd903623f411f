/** Compiled WebAssembly. */
export interface KernelModule {
  /** Its package, then a space and a hash of its code. The module's section "gbt" holds the same. */
  readonly id: string;
  /** The module's bytes. */
  readonly base64: string;
}

/** One exported function of a WebAssembly module that imports the arena's memory. */
export interface Kernel<Task = never> {
  /** The module that exports it. */
  readonly module: KernelModule;
  /** The name that it is exported under. */
  readonly name: string;
  /** The arguments that follow the scratch area, in order. */
  readonly argumentsOf: (task: Task) => number[];
}

/** The task that a kernel takes. */
export type TaskOf<Of> = Of extends Kernel<infer Task> ? Task : never;

/** A typed array's constructor. */
export interface ArrayType<View> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): View;
  /** The size of one entry. */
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

/** The private memory that each thread passes to a kernel as its first argument. */
export const SCRATCH_BYTES = 2304 * 1024;

/** Runs kernels over an arena. */
export interface Executor {
  /** The memory that its kernels work in. */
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
