import { GbtError, type Storage, showBytes, showOption } from "@gbt/core";
import { ARENA_BYTES } from "@gbt/core/internal";

/** A margin, a gradient and a hessian, and a place in its node: what any row needs in the arena. */
const LEAST_ARENA_BYTES = 14;
const LABEL_BYTES = 4;

/** Refuses, while they are still being read, more rows than any settings could train on. */
export function checkRowCount(rows: number, { limit }: Storage): void {
  const [bytes, most] =
    rows * LEAST_ARENA_BYTES > ARENA_BYTES
      ? [LEAST_ARENA_BYTES, ARENA_BYTES]
      : [LEAST_ARENA_BYTES + LABEL_BYTES, limit];
  if (rows * bytes <= most) return;
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `There are at least ${rows} rows, and each keeps ${bytes} bytes or more in memory, but ` +
      (most === limit
        ? `${showOption("maxMemory")} is ${showBytes(limit)}. Raise it, or share the rows among more processes with ${showOption("collective")}.`
        : `one process has ${showBytes(most)} for that. Share the rows among more processes with ${showOption("collective")}.`),
  );
}
