// How threads fork and join. A message per job would cost more than many jobs do, so the
// coordinator writes each job to a control block in shared memory, and all threads claim its tasks.
//
// The block is an Int32Array with the fields below. The tasks themselves are float64 arguments in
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
/** How many helpers have joined. */
const JOINED = 37;
const FIELDS = 38;
const CLOSED = -1;

/** Defined here so that a helper thread, whose start-up time matters, loads no other module. */
export const PAGE_BYTES = 65_536;
/** The room for one job's arguments. */
export const ARGUMENT_SLOTS = 16_384;

export type KernelFunction = (...values: number[]) => void;

/** What a helper thread is sent when a run takes it. */
export interface HelperSetup {
  readonly control: Int32Array;
  readonly memory: WebAssembly.Memory;
  readonly kernels: readonly { readonly module: WebAssembly.Module; readonly name: string }[];
  readonly argumentsAddress: number;
  readonly scratch: number;
  /** How long to poll before sleeping. */
  readonly pollMilliseconds: number;
}

export function createControlBlock(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(FIELDS * Int32Array.BYTES_PER_ELEMENT));
}

export function postJob(
  control: Int32Array,
  job: { kernel: number; tasks: number; arity: number; pages: number },
): void {
  control[KERNEL] = job.kernel;
  control[TASKS] = job.tasks;
  control[ARITY] = job.arity;
  control[PAGES] = job.pages;
  Atomics.store(control, UNFINISHED, job.tasks);
  Atomics.store(control, UNCLAIMED, job.tasks);
  wake(control, UNCLAIMED, job.tasks - 1);
}

/** Releases the helpers, including any that have yet to join. Unclaimed tasks are dropped. */
export function closeControlBlock(control: Int32Array): void {
  const dropped = Atomics.exchange(control, UNCLAIMED, CLOSED);
  if (dropped > 0) Atomics.sub(control, UNFINISHED, dropped);
  Atomics.notify(control, UNCLAIMED);
}

/** Claims and runs one task. False if there was none left. */
export function workOnce(
  control: Int32Array,
  table: Float64Array,
  scratch: number,
  kernelOf: (index: number, pages: number) => KernelFunction,
): boolean {
  let unclaimed: number;
  do {
    unclaimed = Atomics.load(control, UNCLAIMED);
    if (unclaimed <= 0) return false;
  } while (Atomics.compareExchange(control, UNCLAIMED, unclaimed, unclaimed - 1) !== unclaimed);

  try {
    const arity = control[ARITY];
    const first = (control[TASKS] - unclaimed) * arity;
    const values = new Array<number>(arity);
    for (let i = 0; i < arity; i++) values[i] = table[first + i];
    kernelOf(control[KERNEL], control[PAGES])(scratch, ...values);
  } catch (error) {
    Atomics.store(control, FAILED, 1);
    throw error;
  } finally {
    if (Atomics.sub(control, UNFINISHED, 1) === 1) wake(control, UNFINISHED, 1);
  }
  return true;
}

/** Blocks a helper until there may be work. False once the control block is closed. */
export function awaitJob(control: Int32Array, pollMilliseconds: number): boolean {
  if (staysFor(control, UNCLAIMED, 0, pollMilliseconds)) sleep(control, UNCLAIMED, 0, Infinity);
  return Atomics.load(control, UNCLAIMED) !== CLOSED;
}

/** The coordinator polls, and then sleeps for `timeout` milliseconds at most. True if the job is done. */
export function awaitFinish(
  control: Int32Array,
  pollMilliseconds: number,
  timeout: number,
): boolean {
  for (;;) {
    const unfinished = Atomics.load(control, UNFINISHED);
    if (unfinished === 0) return true;
    if (!staysFor(control, UNFINISHED, unfinished, pollMilliseconds)) continue;
    // A page's main thread may not wait, even for no time.
    if (timeout === 0) return false;
    if (!sleep(control, UNFINISHED, unfinished, timeout)) return false;
  }
}

export function join(control: Int32Array): void {
  Atomics.add(control, JOINED, 1);
}

export function helpersJoined(control: Int32Array): number {
  return Atomics.load(control, JOINED);
}

export function hasFailed(control: Int32Array): boolean {
  return Atomics.load(control, FAILED) !== 0;
}

/** False if the time ran out. */
function sleep(control: Int32Array, field: number, value: number, timeout: number): boolean {
  Atomics.add(control, SLEEPERS, 1);
  const outcome = Atomics.wait(control, field, value, timeout);
  Atomics.sub(control, SLEEPERS, 1);
  return outcome !== "timed-out";
}

/** To be called after changing the field: a thread that is not yet counted will see the change. */
function wake(control: Int32Array, field: number, count: number): void {
  if (Atomics.load(control, SLEEPERS) > 0) Atomics.notify(control, field, count);
}

const POLLS_PER_CLOCK_READ = 200;

/** Polls a field, since waking a sleeping thread takes longer than most waits last. */
function staysFor(
  control: Int32Array,
  field: number,
  value: number,
  pollMilliseconds: number,
): boolean {
  const deadline = performance.now() + pollMilliseconds;
  do {
    for (let poll = 0; poll < POLLS_PER_CLOCK_READ; poll++) {
      if (Atomics.load(control, field) !== value) return false;
    }
  } while (performance.now() < deadline);
  return true;
}
