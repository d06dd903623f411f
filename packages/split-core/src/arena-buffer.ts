import type { Arena, ArrayType } from "@gbt/core";

/**
 * Room in the arena for one job's records, reused by the next job. An arena frees nothing until its
 * run ends, so a finder that allocated for each node would grow with every tree.
 */
export class ArenaBuffer {
  readonly #arena: Arena;
  #bytes = new Uint8Array(0);

  constructor(arena: Arena) {
    this.#arena = arena;
  }

  /** An array with arbitrary contents. It overwrites the one taken before. */
  take<View>(type: ArrayType<View>, length: number): View {
    const bytes = length * type.BYTES_PER_ELEMENT;
    if (bytes > this.#bytes.length) this.#bytes = this.#arena.allocate(Uint8Array, 2 * bytes);
    return new type(this.#bytes.buffer, this.#bytes.byteOffset, length);
  }
}
