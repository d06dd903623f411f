// How threads fork and join. A message per job would cost more than many jobs do, so the
// coordinator posts each job on a board in shared memory, and all threads claim its tasks.
//
// The board is an Int32Array with the fields below. The tasks themselves are float64 arguments in
// the arena, ARITY to a task. A thread reads the job only after claiming a task: until that task is
// finished, the job cannot change.

/** Tasks that nobody has claimed, or CLOSED. Idle helpers sleep on it. */
const UNCLAIMED = 0;
/** Tasks not yet finished; a cache line away from UNCLAIMED. The coordinator sleeps on it. */
const UNFINISHED = 16;
const FAILED = 17;
const TASKS = 32;
const ARITY = 33;
const KERNEL = 34;
/** The size of the memory when the job was posted, in pages. */
const PAGES = 35;
/** How many threads are asleep, or about to be. Waking costs a lock even when there is nobody to wake. */
const SLEEPERS = 36;
/** How many helpers have arrived. */
const PRESENT = 37;
const FIELDS = 38;
const CLOSED = -1;

/** Defined here so that a helper thread, whose start-up time matters, loads no other module. */
export const PAGE_BYTES = 65_536;
/** The room for one job's arguments. */
export const ARGUMENT_SLOTS = 16_384;

export type KernelFunction = (...values: number[]) => void;

/** What a helper thread is sent when it is hired. */
export interface Assignment {
  readonly board: Int32Array;
  readonly memory: WebAssembly.Memory;
  readonly kernels: readonly { readonly module: WebAssembly.Module; readonly name: string }[];
  readonly argumentsAddress: number;
  readonly scratch: number;
  /** How long to poll before sleeping, in milliseconds. */
  readonly patience: number;
}

export function createBoard(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(FIELDS * Int32Array.BYTES_PER_ELEMENT));
}

export function postJob(
  board: Int32Array,
  job: { kernel: number; tasks: number; arity: number; pages: number },
): void {
  board[KERNEL] = job.kernel;
  board[TASKS] = job.tasks;
  board[ARITY] = job.arity;
  board[PAGES] = job.pages;
  Atomics.store(board, UNFINISHED, job.tasks);
  Atomics.store(board, UNCLAIMED, job.tasks);
  wake(board, UNCLAIMED, job.tasks - 1);
}

/** Sends the helpers home, including any that have yet to arrive. Unclaimed tasks are dropped. */
export function closeBoard(board: Int32Array): void {
  const dropped = Atomics.exchange(board, UNCLAIMED, CLOSED);
  if (dropped > 0) Atomics.sub(board, UNFINISHED, dropped);
  Atomics.notify(board, UNCLAIMED);
}

/** Claims and runs one task. False if there was none left. */
export function workOnce(
  board: Int32Array,
  table: Float64Array,
  scratch: number,
  kernelOf: (index: number, pages: number) => KernelFunction,
): boolean {
  let unclaimed: number;
  do {
    unclaimed = Atomics.load(board, UNCLAIMED);
    if (unclaimed <= 0) return false;
  } while (Atomics.compareExchange(board, UNCLAIMED, unclaimed, unclaimed - 1) !== unclaimed);

  try {
    const arity = board[ARITY];
    const first = (board[TASKS] - unclaimed) * arity;
    const values = new Array<number>(arity);
    for (let i = 0; i < arity; i++) values[i] = table[first + i];
    kernelOf(board[KERNEL], board[PAGES])(scratch, ...values);
  } catch (error) {
    Atomics.store(board, FAILED, 1);
    throw error;
  } finally {
    if (Atomics.sub(board, UNFINISHED, 1) === 1) wake(board, UNFINISHED, 1);
  }
  return true;
}

/** Blocks a helper until there may be work. False once the board is closed. */
export function awaitJob(board: Int32Array, patience: number): boolean {
  if (staysFor(board, UNCLAIMED, 0, patience)) sleep(board, UNCLAIMED, 0, Infinity);
  return Atomics.load(board, UNCLAIMED) !== CLOSED;
}

/** The coordinator polls, and then sleeps for `timeout` milliseconds at most. True if the job is done. */
export function awaitFinish(board: Int32Array, patience: number, timeout: number): boolean {
  for (;;) {
    const unfinished = Atomics.load(board, UNFINISHED);
    if (unfinished === 0) return true;
    if (!staysFor(board, UNFINISHED, unfinished, patience)) continue;
    // A page's main thread may not wait, even for no time.
    if (timeout === 0) return false;
    if (!sleep(board, UNFINISHED, unfinished, timeout)) return false;
  }
}

export function arrive(board: Int32Array): void {
  Atomics.add(board, PRESENT, 1);
}

export function helpersPresent(board: Int32Array): number {
  return Atomics.load(board, PRESENT);
}

export function hasFailed(board: Int32Array): boolean {
  return Atomics.load(board, FAILED) !== 0;
}

/** False if the time ran out. */
function sleep(board: Int32Array, field: number, value: number, timeout: number): boolean {
  Atomics.add(board, SLEEPERS, 1);
  const outcome = Atomics.wait(board, field, value, timeout);
  Atomics.sub(board, SLEEPERS, 1);
  return outcome !== "timed-out";
}

/** To be called after changing the field: a thread that is not yet counted will see the change. */
function wake(board: Int32Array, field: number, count: number): void {
  if (Atomics.load(board, SLEEPERS) > 0) Atomics.notify(board, field, count);
}

const POLLS_PER_CLOCK_READ = 200;

/** Polls a field, since waking a sleeping thread takes longer than most waits last. */
function staysFor(board: Int32Array, field: number, value: number, patience: number): boolean {
  const deadline = performance.now() + patience;
  do {
    for (let poll = 0; poll < POLLS_PER_CLOCK_READ; poll++) {
      if (Atomics.load(board, field) !== value) return false;
    }
  } while (performance.now() < deadline);
  return true;
}
