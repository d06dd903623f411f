import type { Session, Usage } from "./session.js";

/** A binding may start only at a multiple of this. */
const ALIGNMENT = 256;
const FIRST_BYTES = 1 << 14;

/** Part of a buffer. */
export interface Span {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly size: number;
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

  /** With arbitrary contents. */
  take(size: number, alignment = ALIGNMENT): Span {
    const after = (used: number): number => Math.ceil(used / alignment) * alignment;
    const block = this.#blocks.find((own) => after(own.used) + size <= own.size) ?? this.#add(size);
    const offset = after(block.used);
    block.used = offset + size;
    return { buffer: block.buffer, offset, size };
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
