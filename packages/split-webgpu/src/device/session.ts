import { GbtError } from "@gbt/core";
import { waitFor } from "#host";
import { WORD_BYTES } from "../shaders/layout.js";
import type { Shader } from "../shaders/shader.js";
import type { AdapterInfo } from "./adapter.js";
import { BindGroups } from "./bind-groups.js";
import { Buffers, MAP_READ, type Span } from "./buffers.js";
import { Commands, type SessionResources } from "./commands.js";
import { Meter } from "./profile.js";
import { ShaderClock } from "./shader-clock.js";
import { firstLine, type Limits, type SharedDevice, shareDevice } from "./shared-device.js";
import { Spans } from "./spans.js";

const MEBIBYTE = 1024 * 1024;
/** More than this on its way to the device would only pile up in the driver's memory. */
const MAX_BYTES_IN_FLIGHT = 128 * MEBIBYTE;

const ENDED = { message: "the run has ended" };

/** Encodes part of a submission. */
export type Work<Result = void> = (commands: Commands) => Result;

/** One run's use of the GPU. It owns the run's buffers, and turns every failure into a `GbtError`. */
export class Session {
  readonly adapter: AdapterInfo;
  readonly limits: Limits;
  readonly buffers: Buffers;
  readonly #shared: SharedDevice;
  readonly #device: GPUDevice;
  readonly #meter = new Meter();
  readonly #resources: SessionResources;
  /** What the GPU has to say of each submission that has not been checked: of memory, then of all else. */
  readonly #errors: Promise<(GPUError | null)[]>[] = [];
  readonly #postponed: Work[] = [];
  #lost?: GPUDeviceLostInfo;
  #closed = false;

  static async open(): Promise<Session> {
    return new Session(await shareDevice());
  }

  private constructor(shared: SharedDevice) {
    const { device } = shared;
    this.adapter = shared.adapter;
    this.limits = shared.limits;
    this.#shared = shared;
    this.#device = device;
    device.lost.then((lost) => {
      this.#lost = lost;
    });
    const meter = this.#meter;
    const buffers = new Buffers(shared, meter);
    const isTimed = meter.timesShaders && device.features.has("timestamp-query");
    this.buffers = buffers;
    this.#resources = {
      device,
      workgroups: shared.limits.workgroups,
      pipelines: new Map(),
      buffers,
      tables: new Spans(buffers, "storage"),
      scratch: new Spans(buffers, "storage"),
      downloads: new Spans(buffers, "download"),
      meter,
      clock: isTimed ? new ShaderClock(device, buffers, meter) : undefined,
    };
  }

  /** Before they are dispatched. A device compiles each shader once. */
  async compile(shaders: readonly Shader[]): Promise<void> {
    const all = await waitFor(Promise.all(shaders.map(this.#shared.compile)));
    all.forEach(({ pipeline, layout }, i) => {
      const bindGroups = new BindGroups(this.#device, layout, this.#meter);
      this.#resources.pipelines.set(shaders[i].name, { pipeline, bindGroups });
    });
  }

  /** Submits what `work` encodes, without waiting. If the GPU refuses any of it, the next check or wait says so. */
  send<Result>(work: Work<Result>): Result {
    this.#pushErrorScopes();
    try {
      const commands = this.#beginCommands();
      const result = work(commands);
      const started = this.#meter.now();
      commands.submit();
      this.#meter.addSince("secondsInCalls", started);
      return result;
    } finally {
      this.#popErrorScopes();
    }
  }

  /** Has `work` go first in the next submission, if there is one. */
  postpone(work: Work): void {
    this.#postponed.push(work);
  }

  /** Submits what `work` encodes, waits for it, and hands over what it reads. One may be under way at a time. */
  async run(work: Work): Promise<void> {
    const meter = this.#meter;
    const { downloads } = this.#resources;
    const mapped: Promise<unknown>[] = [];
    let commands: Commands;
    let taken: Span[];
    let started: number;
    this.#pushErrorScopes();
    try {
      downloads.reset();
      commands = this.#beginCommands();
      work(commands);
      commands.readTimes();
      started = meter.now();
      commands.submit();
      taken = downloads.taken;
      for (const { buffer, size } of taken) mapped.push(buffer.mapAsync(MAP_READ, 0, size));
    } finally {
      this.#popErrorScopes();
    }
    meter.addSince("secondsSubmitting", started);
    await this.#wait(Promise.all(mapped), started);

    const memories = taken.map(({ buffer, size }) => this.#view(buffer, size));
    for (const { download, use } of commands.reads) {
      const memory = memories[taken.findIndex(({ buffer }) => buffer === download.buffer)];
      const using = use(new Uint32Array(memory, download.offset, download.size / WORD_BYTES));
      if (using) await using;
      // Either may take the memory away between two turns of `use`.
      if (this.#lost || this.#closed) throw this.#failure(ENDED);
    }
    started = meter.now();
    for (const { buffer } of taken) buffer.unmap();
    meter.addSince("secondsInCalls", started);
  }

  /** Rejects if the GPU has refused anything so far. It need not have carried it out. */
  async check(): Promise<void> {
    const errors = await this.#settled(Promise.all(this.#errors.splice(0)));
    // A failed allocation makes later calls invalid too, so it comes first.
    const outOfMemory = errors.map(([first]) => first).find(Boolean);
    if (outOfMemory) throw this.#tooLittleMemory(outOfMemory);
    const problem = this.#lost ?? errors.flat().find(Boolean);
    if (problem) throw this.#failure(problem);
  }

  /** Between the parts of a long upload: waits only if the device has fallen far behind. */
  async keepPace(): Promise<void> {
    if (this.buffers.bytesInFlight > MAX_BYTES_IN_FLIGHT)
      await this.#wait(this.#device.queue.onSubmittedWorkDone(), this.#meter.now());
  }

  close(): void {
    // A second release would take the device from the other runs that share it.
    if (this.#closed) return;
    this.#closed = true;
    this.buffers.freeAll();
    this.#resources.clock?.close();
    this.#shared.release();
  }

  #beginCommands(): Commands {
    const commands = new Commands(this.#resources);
    for (const earlier of this.#postponed.splice(0)) earlier(commands);
    return commands;
  }

  /**
   * Scopes belong to the shared device, so nothing may be awaited while they are open.
   * The third kind of error, "internal", comes from making a pipeline, whose promise reports it.
   */
  #pushErrorScopes(): void {
    if (this.#closed) throw this.#failure(ENDED);
    const started = this.#meter.now();
    this.#device.pushErrorScope("validation");
    this.#device.pushErrorScope("out-of-memory");
    this.#meter.addSince("secondsInCalls", started);
  }

  #popErrorScopes(): void {
    const errors = Promise.all([this.#device.popErrorScope(), this.#device.popErrorScope()]);
    errors.catch(() => {});
    this.#errors.push(errors);
  }

  async #wait(done: Promise<unknown>, started: number): Promise<void> {
    // What was refused explains a failure best.
    done.catch(() => {});
    const endWait = this.#meter.beginWait(started);
    try {
      await waitFor(this.check().then(() => this.#settled(done)));
    } finally {
      endWait();
    }
    this.buffers.bytesInFlight = 0;
  }

  #view(buffer: GPUBuffer, bytes: number): ArrayBuffer {
    const started = this.#meter.now();
    try {
      return buffer.getMappedRange(0, bytes);
    } catch (cause) {
      throw cause instanceof RangeError ? this.#tooLittleMemory(cause) : this.#failure(cause);
    } finally {
      this.#meter.addSince("secondsInCalls", started);
      this.#meter.add("bytesRead", bytes);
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
    return new GbtError(
      "LIMIT_EXCEEDED",
      `The GPU (${this.adapter.name}) has too little free memory: this run needs at least ` +
        `${Math.ceil(this.buffers.totalBytes / MEBIBYTE)} MiB. Use fewer rows or columns, or train on the CPU.`,
      { cause },
    );
  }
}
