import { type Buffers, type Span, spanOf, type Usage } from "./buffers.js";

/** A binding may start only at a multiple of this. */
const ALIGNMENT = 256;
const FIRST_BYTES = 1 << 14;
/** A submission's first few spans get this much room however small they are, which is enough for hundreds of nodes. */
const USUAL_ROOM = 1 << 14;
const USUAL_SPANS = 8;
/** The room of others is a power of two, up to this. */
const MOST_ROUNDED = 1 << 16;

interface Block {
  readonly buffer: GPUBuffer;
  readonly size: number;
  used: number;
}

/** Room for what one submission needs, which the next takes over. */
export class Spans {
  readonly #buffers: Buffers;
  readonly #usage: Usage;
  /** The newest and largest first. */
  readonly #blocks: Block[] = [];
  #count = 0;

  constructor(buffers: Buffers, usage: Usage) {
    this.#buffers = buffers;
    this.#usage = usage;
  }

  /** What has been taken of each buffer. */
  get taken(): Span[] {
    const spans: Span[] = [];
    for (const { buffer, used } of this.#blocks) if (used > 0) spans.push(spanOf(buffer, used));
    return spans;
  }

  reset(): void {
    for (const block of this.#blocks) block.used = 0;
    this.#count = 0;
  }

  /** For a binding. Its room is rounded up, so that a tree's levels get the same spans, and share their bind groups. */
  take(size: number): Span {
    const { limit } = this.#buffers;
    const isUsual = this.#count++ < USUAL_SPANS && USUAL_SPANS * USUAL_ROOM <= limit;
    let room = isUsual ? USUAL_ROOM : ALIGNMENT;
    while (room < size) room *= 2;
    return this.#place(size, room <= MOST_ROUNDED && room <= limit ? room : size, ALIGNMENT);
  }

  /** For a copy. These lie close together, where values of any type can be viewed. */
  takeExactly(size: number): Span {
    return this.#place(size, size, Float64Array.BYTES_PER_ELEMENT);
  }

  #place(size: number, room: number, alignment: number): Span {
    for (let i = 0; ; i++) {
      const block = this.#blocks[i] ?? this.#add(room);
      const offset = Math.ceil(block.used / alignment) * alignment;
      if (offset + room > block.size) continue;
      block.used = offset + room;
      return { buffer: block.buffer, offset, size, room };
    }
  }

  /** Enough, if the adapter allows, for the whole of a submission like this one to fit next time. */
  #add(wanted: number): Block {
    const ample = this.#blocks.reduce((sum, { size }) => sum + size, FIRST_BYTES + wanted);
    const size = Math.max(wanted, Math.min(ample, this.#buffers.limit));
    const block = { buffer: this.#buffers.allocate(this.#usage, size).buffer, size, used: 0 };
    this.#blocks.unshift(block);
    return block;
  }
}
