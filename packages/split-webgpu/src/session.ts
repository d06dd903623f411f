import { GbtError } from "@gbt/core";
import type { AdapterInfo } from "./adapter.js";
import { firstLine, type Limits, type Pass, shareDevice } from "./shared-device.js";

const MEBIBYTE = 1024 * 1024;

// WebGPU's flags, for which Node has no globals.
const [MAP_READ, MAP_WRITE, COPY_SRC, COPY_DST, STORAGE] = [0x1, 0x2, 0x4, 0x8, 0x80];
const USAGE = {
  storage: STORAGE | COPY_SRC | COPY_DST,
  upload: MAP_WRITE | COPY_SRC,
  download: MAP_READ | COPY_DST,
};
export type Usage = keyof typeof USAGE;

/** A failed allocation makes later calls invalid too, so it comes first. */
const SCOPES = ["out-of-memory", "internal", "validation"] as const;

/** One run's use of the GPU. It owns the run's buffers, and turns every failure into a `GbtError`. */
export class Session {
  readonly adapter: AdapterInfo;
  readonly limits: Limits;
  readonly #shared: Awaited<ReturnType<typeof shareDevice>>;
  readonly #device: GPUDevice;
  readonly #buffers = new Set<GPUBuffer>();
  #lost?: GPUDeviceLostInfo;

  static async open(): Promise<Session> {
    return new Session(await shareDevice());
  }

  private constructor(shared: Awaited<ReturnType<typeof shareDevice>>) {
    this.adapter = shared.adapter;
    this.limits = shared.limits;
    this.#shared = shared;
    this.#device = shared.device;
    this.#device.lost.then((lost) => {
      this.#lost = lost;
    });
  }

  /**
   * Submits what `work` encodes, and rejects if the GPU refused any of it. Buffers are to be made
   * and written only inside `work`, where their errors are caught.
   */
  async submit<Result>(work: (encoder: GPUCommandEncoder) => Result): Promise<Result> {
    const device = this.#device;
    // Scopes belong to the shared device, so nothing may be awaited while they are open.
    for (const scope of SCOPES.toReversed()) device.pushErrorScope(scope);
    let result: Result;
    let errors: (GPUError | null)[];
    try {
      const encoder = device.createCommandEncoder();
      result = work(encoder);
      device.queue.submit([encoder.finish()]);
    } finally {
      errors = await this.#settled(Promise.all(SCOPES.map(() => device.popErrorScope())));
    }
    const [outOfMemory, ...others] = errors;
    if (outOfMemory) throw this.#tooLittleMemory(outOfMemory);
    const problem = this.#lost ?? others.find(Boolean);
    if (problem) throw this.#failure(problem);
    return result;
  }

  /** Resolves once the GPU has done all that was submitted. */
  idle(): Promise<unknown> {
    return this.#settled(this.#device.queue.onSubmittedWorkDone());
  }

  allocate(usage: Usage, bytes: number): GPUBuffer {
    if (bytes > this.limits.bufferBytes)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `This run needs a buffer of ${bytes} bytes, but the GPU (${this.adapter.name}) allows ` +
          `${this.limits.bufferBytes}. Lower maxBin, or train on the CPU.`,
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
    if (words.length > 0) this.#device.queue.writeBuffer(buffer, offset, words);
  }

  /** Lends `use` the first bytes of an upload or download buffer, once the GPU is done with it. */
  async map(
    buffer: GPUBuffer,
    bytes: number,
    use: (memory: ArrayBuffer) => void | Promise<void>,
  ): Promise<void> {
    await this.#settled(buffer.mapAsync(buffer.usage & (MAP_READ | MAP_WRITE), 0, bytes));
    let memory: ArrayBuffer;
    try {
      memory = buffer.getMappedRange(0, bytes);
    } catch (cause) {
      throw cause instanceof RangeError ? this.#tooLittleMemory(cause) : this.#failure(cause);
    }
    await use(memory);
    // Losing the device may take the memory away between two turns of `use`.
    if (this.#lost) throw this.#failure(this.#lost);
    buffer.unmap();
  }

  /** Runs a pass on at least this many workgroups, with the buffers as its bindings 0, 1, …. */
  dispatch(
    encoder: GPUCommandEncoder,
    name: Pass,
    workgroups: number,
    buffers: readonly GPUBuffer[],
  ): void {
    if (workgroups === 0) return;
    const pipeline = this.#shared.pipelines[name];
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    const layout = pipeline.getBindGroupLayout(0);
    const lines = Math.ceil(workgroups / this.limits.workgroups);
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.#device.createBindGroup({ layout, entries }));
    pass.dispatchWorkgroups(Math.ceil(workgroups / lines), lines);
    pass.end();
  }

  close(): void {
    for (const buffer of this.#buffers) this.free(buffer);
    this.#shared.release();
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
