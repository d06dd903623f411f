import type { Buffers, Span } from "./buffers.js";
import type { Commands } from "./commands.js";

/** A buffer that takes no more of the device than has been needed, and keeps its contents as it grows. */
export class GrowingBuffer {
  readonly #buffers: Buffers;
  readonly #most: number;
  #whole?: Span;

  /** It is never asked for more than `most` bytes. */
  constructor(buffers: Buffers, most = buffers.limit) {
    this.#buffers = buffers;
    this.#most = most;
  }

  /** Its first bytes. Spans that it gave before serve only the commands up to here. */
  room(commands: Commands, bytes: number): Span {
    const old = this.#whole;
    if (old && bytes <= old.size)
      return { buffer: old.buffer, offset: 0, size: bytes, room: old.size };
    const size = Math.max(bytes, Math.min(2 * (old?.size ?? 0), this.#most));
    this.#whole = this.#buffers.allocate("storage", size);
    if (old) {
      commands.copy(old, this.#whole);
      commands.retire(old.buffer);
    }
    return this.room(commands, bytes);
  }
}
