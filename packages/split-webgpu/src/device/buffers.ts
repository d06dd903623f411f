import { GbtError } from "@gbt/core";
import type { Meter } from "./profile.js";
import type { OpenDevice } from "./shared-device.js";

// WebGPU's flags, for which Node has no globals.
export const MAP_READ = 0x1;
const [COPY_SRC, COPY_DST] = [0x4, 0x8];
const [UNIFORM, STORAGE, QUERY_RESOLVE] = [0x40, 0x80, 0x200];
const USAGE = {
  storage: STORAGE | COPY_SRC | COPY_DST,
  uniform: UNIFORM | COPY_SRC | COPY_DST,
  download: MAP_READ | COPY_DST,
  times: QUERY_RESOLVE | COPY_SRC,
};
export type Usage = keyof typeof USAGE;

/** Part of a buffer. */
export interface Span {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly size: number;
  /** The bytes that a shader is given, which may be more. */
  readonly room: number;
}

export const spanOf = (buffer: GPUBuffer, size = buffer.size, offset = 0): Span => ({
  buffer,
  offset,
  size,
  room: size,
});

/** One run's buffers. They are to be made and written only inside a session's `Work`, where their errors are caught. */
export class Buffers {
  /** The most bytes that one may have. */
  readonly limit: number;
  /** What has been written since the device was last known to have caught up. */
  bytesInFlight = 0;
  readonly #device: GPUDevice;
  readonly #adapterName: string;
  readonly #meter: Meter;
  readonly #all = new Set<GPUBuffer>();

  constructor({ device, adapter, limits }: OpenDevice, meter: Meter) {
    this.limit = limits.bufferBytes;
    this.#device = device;
    this.#adapterName = adapter.name;
    this.#meter = meter;
  }

  get totalBytes(): number {
    return [...this.#all].reduce((sum, { size }) => sum + size, 0);
  }

  /** The whole of a new buffer, which starts as zeros. */
  allocate(usage: Usage, bytes: number): Span {
    if (bytes > this.limit)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `This run needs a buffer of ${bytes} bytes, but the GPU (${this.#adapterName}) allows ` +
          `${this.limit}. Lower maxBin or maxDepth, or train on the CPU.`,
      );
    const started = this.#meter.now();
    const buffer = this.#device.createBuffer({ usage: USAGE[usage], size: bytes });
    this.#meter.addSince("secondsInCalls", started);
    this.#all.add(buffer);
    return spanOf(buffer, bytes);
  }

  /**
   * The words arrive before any command of the submission that is being encoded. They must not lie in
   * shared memory, such as the arena: that crashes Dawn.
   */
  write(buffer: GPUBuffer, offset: number, words: Uint32Array<ArrayBuffer>): void {
    if (words.length === 0) return;
    const started = this.#meter.now();
    this.#device.queue.writeBuffer(buffer, offset, words);
    this.#meter.addSince("secondsInCalls", started);
    this.#meter.add("bytesSent", words.byteLength);
    this.bytesInFlight += words.byteLength;
  }

  free(buffer: GPUBuffer): void {
    this.#all.delete(buffer);
    buffer.destroy();
  }

  freeAll(): void {
    for (const buffer of this.#all) this.free(buffer);
  }
}
