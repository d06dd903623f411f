import type { Arena, ArrayType } from "@gbt/core/internal";
import type { Forest } from "./forest.js";
import { UNSEEN_MISSING, UNSEEN_TRUNCATED, UNSEEN_UNLISTED } from "./forest-layout.js";
import type { Rules } from "./types.js";

/** Rough nanoseconds for `walkRows` to take one row through one tree. */
export const WALK_COST = 20;

const UNSEEN = { unlisted: UNSEEN_UNLISTED, missing: UNSEEN_MISSING, truncated: UNSEEN_TRUNCATED };

/** Copies a forest into an arena, and returns the leading arguments of `walkRows` for its first trees. */
export function placeForest(forest: Forest, trees: number, rules: Rules, arena: Arena): number[] {
  function place<View extends Int32Array | Float64Array>(
    type: ArrayType<View>,
    source: View,
  ): number {
    const copy = arena.allocate(type, source.length);
    copy.set(source);
    return copy.byteOffset;
  }
  return [
    place(Int32Array, forest.trees),
    trees,
    place(Int32Array, forest.nodes),
    place(Float64Array, forest.numbers),
    place(Float64Array, forest.leaves),
    forest.plain ? 0 : place(Int32Array, forest.sets),
    UNSEEN[rules.unseenCategory],
    +(rules.sums === "float32"),
  ];
}
