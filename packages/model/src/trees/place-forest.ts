import type { Arena, ArrayType } from "@gbt/core";
import type { Rules } from "../types.js";
import type { Forest } from "./forest.js";
import { UNSEEN_MISSING, UNSEEN_TRUNCATED, UNSEEN_UNLISTED } from "./layout.js";

/** Rough nanoseconds for `walkRows` to take one row through one tree. */
export const WALK_COST = 20;

export const UNSEEN_RULES = {
  unlisted: UNSEEN_UNLISTED,
  missing: UNSEEN_MISSING,
  truncated: UNSEEN_TRUNCATED,
};

/** What `walkRows` is told of a forest. */
export type PlacedForest = Record<
  "trees" | "count" | "nodes" | "numbers" | "leaves" | "sets" | "unseen",
  number
> & { float32: boolean };

/** Copies a forest into an arena, to walk its first `count` trees. */
export function placeForest(
  forest: Forest,
  count: number,
  rules: Rules,
  arena: Arena,
): PlacedForest {
  function place<View extends Int32Array | Float64Array>(
    type: ArrayType<View>,
    source: View,
  ): number {
    const copy = arena.allocate(type, source.length);
    copy.set(source);
    return copy.byteOffset;
  }
  return {
    trees: place(Int32Array, forest.trees),
    count,
    nodes: place(Int32Array, forest.nodes),
    numbers: place(Float64Array, forest.numbers),
    leaves: place(Float64Array, forest.leaves),
    sets: forest.plain ? 0 : place(Int32Array, forest.sets),
    unseen: UNSEEN_RULES[rules.unseenCategory],
    float32: rules.sums === "float32",
  };
}

/** What `walkRows` is told of some rows. */
export type PlacedRows = Record<
  "values" | "columns" | "offsets" | "indices" | "absent" | "rows" | "out" | "outputs",
  number
>;

/** Spelled out, since spreading two objects takes longer than walking a small tree. */
export function walkTask(forest: PlacedForest, block: PlacedRows): PlacedForest & PlacedRows {
  const { trees, count, nodes, numbers, leaves, sets, unseen, float32 } = forest;
  const { values, columns, offsets, indices, absent, rows, out, outputs } = block;
  return {
    trees,
    count,
    nodes,
    numbers,
    leaves,
    sets,
    unseen,
    float32,
    values,
    columns,
    offsets,
    indices,
    absent,
    rows,
    out,
    outputs,
  };
}
