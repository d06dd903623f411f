import { exponentOf, powerOfTwo } from "@gbt/core";
import type { Session, Usage } from "./session.js";

/** A binding may start only at a multiple of this. */
const ALIGNMENT = 256;
const FIRST_BYTES = 1 << 14;
const MOST_ROUNDED = 1 << 16;

/** Part of a buffer. */
export interface Span {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly size: number;
  /** The bytes that a shader may be given, if there are more. */
  readonly room?: number;
}

export const spanOf = (buffer: GPUBuffer, size = buffer.size, offset = 0): Span => ({
  buffer,
  offset,
  size,
});

/** Room for what one submission needs, which the next takes over. */
export class Spans {
  readonly #session: Session;
  readonly #usage: Usage;
  /** The newest and largest first. */
  readonly #blocks: { readonly buffer: GPUBuffer; readonly size: number; used: number }[] = [];

  constructor(session: Session, usage: Usage) {
    this.#session = session;
    this.#usage = usage;
  }

  /** What has been taken of each buffer. */
  get taken(): Span[] {
    return this.#blocks.flatMap(({ buffer, used }) => (used > 0 ? [spanOf(buffer, used)] : []));
  }

  reset(): void {
    for (const block of this.#blocks) block.used = 0;
  }

  /** For a binding. Its room is rounded up, so that submissions that are alike get the same spans. */
  take(size: number): Span {
    const ample = Math.max(ALIGNMENT, powerOfTwo(exponentOf(size - 0.5) + 1));
    const room = ample <= Math.min(MOST_ROUNDED, this.#session.limits.bufferBytes) ? ample : size;
    return this.#place(size, room, ALIGNMENT);
  }

  /** For a copy. These lie close together, where values of any type can be viewed. */
  takeExactly(size: number): Span {
    return this.#place(size, size, Float64Array.BYTES_PER_ELEMENT);
  }

  #place(size: number, room: number, alignment: number): Span {
    const after = (used: number): number => Math.ceil(used / alignment) * alignment;
    const block = this.#blocks.find((own) => after(own.used) + room <= own.size) ?? this.#add(room);
    const offset = after(block.used);
    block.used = offset + room;
    return { buffer: block.buffer, offset, size, room };
  }

  /** Enough, if the adapter allows, for the whole of a submission like this one to fit next time. */
  #add(wanted: number) {
    const ample = this.#blocks.reduce((sum, { size }) => sum + size, FIRST_BYTES + wanted);
    const size = Math.max(wanted, Math.min(ample, this.#session.limits.bufferBytes));
    const block = { buffer: this.#session.allocate(this.#usage, size), size, used: 0 };
    this.#blocks.unshift(block);
    return block;
  }
}
