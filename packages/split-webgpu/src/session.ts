import { GbtError } from "@gbt/core";
import type { AdapterInfo } from "./adapter.js";
import { BindGroups } from "./bind-groups.js";
import { Commands, type Means } from "./commands.js";
import { Meter } from "./profile.js";
import { ShaderClock } from "./shader-clock.js";
import { WORD_BYTES } from "./shaders/layout.js";
import type { Shader } from "./shaders/shader.js";
import { type Compiled, firstLine, type Limits, shareDevice } from "./shared-device.js";
import { Spans } from "./spans.js";

const MEBIBYTE = 1024 * 1024;
/** More than this on its way to the device would only pile up in the driver's memory. */
const MAX_BYTES_IN_FLIGHT = 128 * MEBIBYTE;

// WebGPU's flags, for which Node has no globals.
const [MAP_READ, COPY_SRC, COPY_DST] = [0x1, 0x4, 0x8];
const [UNIFORM, STORAGE, QUERY_RESOLVE] = [0x40, 0x80, 0x200];
const USAGE = {
  storage: STORAGE | COPY_SRC | COPY_DST,
  uniform: UNIFORM | COPY_SRC | COPY_DST,
  download: MAP_READ | COPY_DST,
  times: QUERY_RESOLVE | COPY_SRC,
};
export type Usage = keyof typeof USAGE;

/** A failed allocation makes later calls invalid too, so it comes first. */
const SCOPES = ["out-of-memory", "internal", "validation"] as const;

const ENDED = { message: "the run has ended" };

/** Buffers are to be made and written only inside this, where their errors are caught. */
export type Work<Result = void> = (commands: Commands) => Result;

/** One run's use of the GPU. It owns the run's buffers, and turns every failure into a `GbtError`. */
export class Session {
  readonly adapter: AdapterInfo;
  readonly limits: Limits;
  readonly #shared: Awaited<ReturnType<typeof shareDevice>>;
  readonly #device: GPUDevice;
  readonly #meter = new Meter();
  readonly #means: Means;
  readonly #buffers = new Set<GPUBuffer>();
  readonly #compiled = new Map<string, Compiled>();
  /** What the GPU has to say of each submission that has not been checked, by scope. */
  readonly #verdicts: Promise<(GPUError | null)[]>[] = [];
  readonly #postponed: Work[] = [];
  #bytesInFlight = 0;
  #lost?: GPUDeviceLostInfo;
  #closed = false;

  static async open(): Promise<Session> {
    return new Session(await shareDevice());
  }

  private constructor(shared: Awaited<ReturnType<typeof shareDevice>>) {
    const { device } = shared;
    this.adapter = shared.adapter;
    this.limits = shared.limits;
    this.#shared = shared;
    this.#device = device;
    device.lost.then((lost) => {
      this.#lost = lost;
    });
    const timed = this.#meter.isWatched && device.features.has("timestamp-query");
    this.#means = {
      session: this,
      device,
      bindGroups: new BindGroups(device),
      tables: new Spans(this, "storage"),
      scratch: new Spans(this, "storage"),
      downloads: new Spans(this, "download"),
      clock: timed ? new ShaderClock(device, this, this.#meter) : undefined,
    };
  }

  /** Before they are dispatched. A device compiles each shader once. */
  async compile(shaders: readonly Shader[]): Promise<void> {
    const all = await Promise.all(shaders.map(this.#shared.compile));
    for (const [i, { name }] of shaders.entries()) this.#compiled.set(name, all[i]);
  }

  compiled({ name }: Shader): Compiled {
    return this.#compiled.get(name) as Compiled;
  }

  /** Submits what `work` encodes, without waiting. If the GPU refuses any of it, the next check or wait says so. */
  send<Result>(work: Work<Result>): Result {
    return this.#watchErrors(() => this.#submit(work));
  }

  /** Has `work` go first in the next submission, if there is one. */
  postpone(work: Work): void {
    this.#postponed.push(work);
  }

  /** Submits what `work` encodes, waits for it, and hands over what it reads. One may be under way at a time. */
  async run(work: Work): Promise<void> {
    const { downloads, clock } = this.#means;
    downloads.reset();
    let started = 0;
    const { reads, taken, mapped } = this.#watchErrors(() => {
      const reads = this.#submit((commands) => {
        work(commands);
        clock?.collect(commands);
        started = performance.now();
        return commands.reads;
      });
      const { taken } = downloads;
      const mapped = taken.map(({ buffer, size }) => buffer.mapAsync(MAP_READ, 0, size));
      return { reads, taken, mapped };
    });
    await this.#wait(Promise.all(mapped), started);
    const memories = new Map(taken.map(({ buffer, size }) => [buffer, this.#view(buffer, size)]));
    for (const { from, use } of reads) {
      const memory = memories.get(from.buffer) as ArrayBuffer;
      await use(new Uint32Array(memory, from.offset, from.size / WORD_BYTES));
      // Either may take the memory away between two turns of `use`.
      if (this.#lost || this.#closed) throw this.#failure(ENDED);
    }
    for (const { buffer } of taken) buffer.unmap();
  }

  /** Rejects if the GPU has refused anything so far. It need not have carried it out. */
  async check(): Promise<void> {
    const verdicts = await this.#settled(Promise.all(this.#verdicts.splice(0)));
    const outOfMemory = verdicts.map(([first]) => first).find(Boolean);
    if (outOfMemory) throw this.#tooLittleMemory(outOfMemory);
    const problem = this.#lost ?? verdicts.flat().find(Boolean);
    if (problem) throw this.#failure(problem);
  }

  /** Between the parts of a long upload: waits only if the device has fallen far behind. */
  async keepPace(): Promise<void> {
    if (this.#bytesInFlight > MAX_BYTES_IN_FLIGHT)
      await this.#wait(this.#device.queue.onSubmittedWorkDone(), performance.now());
  }

  allocate(usage: Usage, bytes: number): GPUBuffer {
    if (bytes > this.limits.bufferBytes)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `This run needs a buffer of ${bytes} bytes, but the GPU (${this.adapter.name}) allows ` +
          `${this.limits.bufferBytes}. Lower maxBin or maxDepth, or train on the CPU.`,
      );
    const buffer = this.#device.createBuffer({ usage: USAGE[usage], size: bytes });
    this.#buffers.add(buffer);
    return buffer;
  }

  free(buffer: GPUBuffer): void {
    this.#buffers.delete(buffer);
    buffer.destroy();
  }

  /** `words` must not lie in shared memory, such as the arena: that crashes Dawn. */
  write(buffer: GPUBuffer, offset: number, words: Uint32Array<ArrayBuffer>): void {
    if (words.length === 0) return;
    this.#device.queue.writeBuffer(buffer, offset, words);
    this.#bytesInFlight += words.byteLength;
    this.#meter.add("bytesSent", words.byteLength);
  }

  close(): void {
    this.#closed = true;
    for (const buffer of this.#buffers) this.free(buffer);
    this.#means.clock?.close();
    this.#shared.release();
  }

  #submit<Result>(work: Work<Result>): Result {
    const commands = new Commands(this.#means);
    for (const earlier of this.#postponed.splice(0)) earlier(commands);
    const result = work(commands);
    this.#device.queue.submit([commands.finish()]);
    for (const buffer of commands.retired) this.free(buffer);
    return result;
  }

  #watchErrors<Result>(calls: () => Result): Result {
    if (this.#closed) throw this.#failure(ENDED);
    const device = this.#device;
    // Scopes belong to the shared device, so nothing may be awaited while they are open.
    for (const scope of SCOPES.toReversed()) device.pushErrorScope(scope);
    try {
      return calls();
    } finally {
      const verdict = Promise.all(SCOPES.map(() => device.popErrorScope()));
      verdict.catch(() => {});
      this.#verdicts.push(verdict);
    }
  }

  async #wait(done: Promise<unknown>, started: number): Promise<void> {
    // What was refused explains a failure best.
    done.catch(() => {});
    await this.check();
    await this.#settled(done);
    this.#bytesInFlight = 0;
    this.#meter.add("waits", 1);
    this.#meter.add("secondsWaiting", (performance.now() - started) / 1000);
  }

  #view(buffer: GPUBuffer, bytes: number): ArrayBuffer {
    this.#meter.add("bytesRead", bytes);
    try {
      return buffer.getMappedRange(0, bytes);
    } catch (cause) {
      throw cause instanceof RangeError ? this.#tooLittleMemory(cause) : this.#failure(cause);
    }
  }

  #settled<Result>(promise: Promise<Result>): Promise<Result> {
    return promise.catch(async (cause) => {
      // News of a lost device may come just after the failure that it caused.
      await new Promise((resolve) => setTimeout(resolve));
      throw this.#failure(cause);
    });
  }

  #failure(cause: unknown): GbtError {
    const what = this.#lost ? "was lost" : "failed";
    return new GbtError(
      "DEVICE_FAILURE",
      `The GPU (${this.adapter.name}) ${what} during training: ${firstLine(this.#lost ?? cause)}. ` +
        "Try again, or train on the CPU; a checkpoint resumes on either.",
      { cause },
    );
  }

  #tooLittleMemory(cause: unknown): GbtError {
    const bytes = [...this.#buffers].reduce((sum, { size }) => sum + size, 0);
    return new GbtError(
      "LIMIT_EXCEEDED",
      `The GPU (${this.adapter.name}) has too little free memory: this run needs at least ` +
        `${Math.ceil(bytes / MEBIBYTE)} MiB. Use fewer rows or columns, or train on the CPU.`,
      { cause },
    );
  }
}
