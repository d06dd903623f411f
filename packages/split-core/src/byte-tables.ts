// Sets of features and of categories, as the kernels read them: a byte for each possible member.
import type { CategorySet } from "@gbt/core";
import type { Arena } from "@gbt/core/internal";
import { Notepad } from "./notepad.js";

/** Writes a byte per category, then one for missing values: 1 if it goes right. */
export function writeSides(
  sides: Uint8Array,
  levels: number,
  { side, codes }: CategorySet,
  missingLeft: boolean,
): void {
  const listed = side === "right" ? 1 : 0;
  sides.fill(1 - listed, 0, levels);
  for (const code of codes) sides[code] = listed;
  sides[levels] = missingLeft ? 0 : 1;
}

/** A byte per feature: 1 if a node may use it. */
export class FeatureMasks {
  readonly #room: Notepad;
  readonly #columns: number;

  constructor(arena: Arena, columns: number) {
    this.#room = new Notepad(arena);
    this.#columns = columns;
  }

  /** The address of each list's mask, or 0 for a list of `all` features. Overwrites earlier ones. */
  write(lists: readonly (readonly number[])[], all: number): number[] {
    const columns = this.#columns;
    const needed = new Set(lists.filter((list) => list.length < all));
    const masks = this.#room.take(Uint8Array, needed.size * columns).fill(0);
    const addresses = new Map<readonly number[], number>();
    for (const list of needed) {
      const first = addresses.size * columns;
      for (const feature of list) masks[first + feature] = 1;
      addresses.set(list, masks.byteOffset + first);
    }
    return lists.map((list) => addresses.get(list) ?? 0);
  }
}
