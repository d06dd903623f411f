// V8 is slow to collect shared memories, so a process that made one per run would swell.
import { MemoryArena } from "./arena.js";

/** Idle arenas up to this size are kept; larger ones are reused only until they are collected. */
const KEPT_BYTES = 96 * 1024 * 1024;
const LARGE_RUN_BYTES = 8 * 1024 * 1024;
const KEPT_ARENAS = 4;

const kept: MemoryArena[] = [];
const spare: WeakRef<MemoryArena>[] = [];
const large: WeakRef<MemoryArena>[] = [];

/** A small run never takes a large arena: a steady trickle of them would keep it alive for good. */
export function acquireArena(expectedBytes = 0): MemoryArena {
  return (
    (expectedBytes >= LARGE_RUN_BYTES && takeUncollected(large)) ||
    kept.pop() ||
    takeUncollected(spare) ||
    new MemoryArena()
  );
}

function takeUncollected(arenas: WeakRef<MemoryArena>[]): MemoryArena | undefined {
  while (arenas.length > 0) {
    const arena = arenas.pop()?.deref();
    if (arena) return arena;
  }
  return undefined;
}

export function releaseArena(arena: MemoryArena): void {
  arena.reset();
  if (arena.memory.buffer.byteLength > KEPT_BYTES) large.push(new WeakRef(arena));
  else if (kept.length < KEPT_ARENAS) kept.push(arena);
  else spare.push(new WeakRef(arena));
}
