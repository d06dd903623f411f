import { type Arena, GbtError, showOption } from "@gbt/core";
import { ARENA_BYTES } from "@gbt/core/internal";
import { PAGE_BYTES } from "../shared-job.js";
import { createMemory } from "./shared-memory.js";

const USABLE_PAGES = ARENA_BYTES / PAGE_BYTES;
const CACHE_LINE = 64;
/** Growing is slow, so the memory grows by at least this much. Untouched pages cost nothing. */
const MIN_GROWTH_PAGES = 256;

/** A cap on the memory of one run. */
export interface ArenaLimit {
  readonly bytes: number;
  /** Throws, for an arena that would need so many bytes. */
  refuse(needed: number): never;
}

/** A bump allocator over one shared WebAssembly memory. */
export class MemoryArena implements Arena {
  readonly memory = createMemory();
  /** This thread's instances over `memory`, by module. */
  readonly instances = new Map<string, WebAssembly.Exports>();
  /** Address 0 is never handed out, so that kernels can take it to mean "none". */
  #top = CACHE_LINE;
  /** Memory from here up has never been used, and so is still zero. */
  #untouched = 0;
  /** For the run that has it now. */
  limit?: ArenaLimit;

  get free(): number {
    return Math.min(ARENA_BYTES, this.limit?.bytes ?? Infinity) - this.#top;
  }

  allocate: Arena["allocate"] = (type, length) => {
    const untouched = this.#untouched;
    const address = this.reserve(length * type.BYTES_PER_ELEMENT);
    const dirtyBytes = Math.min(this.#top, untouched) - address;
    if (dirtyBytes > 0) new Float64Array(this.memory.buffer, address, dirtyBytes / 8).fill(0);
    return new type(this.memory.buffer, address, length);
  };

  reserve(bytes: number): number {
    const address = this.#top;
    const end = address + (Math.ceil(bytes / CACHE_LINE) + 1) * CACHE_LINE;
    if (this.limit && end > this.limit.bytes) this.limit.refuse(end);
    this.#growTo(end);
    this.#top = end;
    this.#untouched = Math.max(this.#untouched, end);
    return address;
  }

  async temporarily<Result>(work: () => Promise<Result>): Promise<Result> {
    const top = this.#top;
    try {
      return await work();
    } finally {
      this.#top = top;
    }
  }

  reset(): void {
    this.#top = CACHE_LINE;
    this.limit = undefined;
  }

  #growTo(bytes: number): void {
    const pages = this.memory.buffer.byteLength / PAGE_BYTES;
    const needed = Math.ceil(bytes / PAGE_BYTES);
    if (needed <= pages) return;
    const refuse = (reason: string, cause?: unknown): never => {
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `This run needs at least ${Math.ceil(bytes / 1048576)} MiB of working memory, but ` +
          `${reason}. Use fewer rows, columns or classes, or share the rows among processes with ${showOption("collective")}.`,
        { cause },
      );
    };
    if (needed > USABLE_PAGES) refuse("the limit is 4096 MiB");
    try {
      this.memory.grow(Math.min(USABLE_PAGES, Math.max(needed, pages + MIN_GROWTH_PAGES)) - pages);
    } catch (cause) {
      refuse("the system refused it", cause);
    }
  }
}
