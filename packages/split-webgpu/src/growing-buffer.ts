import type { Session, Usage } from "./session.js";

/** Enough for any binding's header and one record. */
const MIN_BYTES = 256;

/** A buffer for what changes size from one submission to the next. It serves once in each. */
export class GrowingBuffer {
  readonly #session: Session;
  readonly #usage: Usage;
  #buffer?: GPUBuffer;

  constructor(session: Session, usage: Usage = "storage") {
    this.#session = session;
    this.#usage = usage;
  }

  /** At least this many bytes, with arbitrary contents. */
  room(bytes: number): GPUBuffer {
    const size = this.#buffer?.size ?? 0;
    if (this.#buffer && bytes <= size) return this.#buffer;
    if (this.#buffer) this.#session.free(this.#buffer);
    const ample = Math.min(Math.max(MIN_BYTES, 2 * size), this.#session.limits.bufferBytes);
    this.#buffer = this.#session.allocate(this.#usage, Math.max(bytes, ample));
    return this.#buffer;
  }

  zeroed(encoder: GPUCommandEncoder, bytes: number): GPUBuffer {
    const buffer = this.room(bytes);
    if (bytes > 0) encoder.clearBuffer(buffer, 0, bytes);
    return buffer;
  }

  holding(words: Uint32Array<ArrayBuffer>): GPUBuffer {
    const buffer = this.room(words.byteLength);
    this.#session.write(buffer, 0, words);
    return buffer;
  }
}
