import { type Arena, GbtError, showOption } from "@gbt/core";
import { ARENA_BYTES, type ArenaLimit } from "@gbt/core/internal";
import { PAGE_BYTES } from "./board.js";
import { createMemory } from "./memory.js";

const MAX_PAGES = ARENA_BYTES / PAGE_BYTES;
const CACHE_LINE = 64;
/** Growing is slow, so the memory grows by at least this much. Untouched pages cost nothing. */
const MIN_GROWTH_PAGES = 256;

/** Idle arenas up to this size are kept; larger ones are reused only until they are collected. */
const KEPT_BYTES = 96 * 1024 * 1024;
const LARGE_RUN_BYTES = 8 * 1024 * 1024;
const KEPT_ARENAS = 4;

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
    if (needed > MAX_PAGES) refuse("the limit is 4096 MiB");
    try {
      this.memory.grow(Math.min(MAX_PAGES, Math.max(needed, pages + MIN_GROWTH_PAGES)) - pages);
    } catch (cause) {
      refuse("the system refused it", cause);
    }
  }
}

// V8 is slow to collect shared memories, so a process that made one per run would swell.
const kept: MemoryArena[] = [];
const spare: WeakRef<MemoryArena>[] = [];
const large: WeakRef<MemoryArena>[] = [];

/** A small run never takes a large arena: a steady trickle of them would keep it alive for good. */
export function leaseArena(expectedBytes = 0): MemoryArena {
  return (
    (expectedBytes >= LARGE_RUN_BYTES && revive(large)) ||
    kept.pop() ||
    revive(spare) ||
    new MemoryArena()
  );
}

function revive(arenas: WeakRef<MemoryArena>[]): MemoryArena | undefined {
  while (arenas.length > 0) {
    const arena = arenas.pop()?.deref();
    if (arena) return arena;
  }
  return undefined;
}

export function returnArena(arena: MemoryArena): void {
  arena.reset();
  if (arena.memory.buffer.byteLength > KEPT_BYTES) large.push(new WeakRef(arena));
  else if (kept.length < KEPT_ARENAS) kept.push(arena);
  else spare.push(new WeakRef(arena));
}
