import type { CategorySet } from "@gbt/core";

/**
 * Writes a categorical split as a table for a kernel to look codes up in: a byte for each of the
 * feature's `levels`, then one for missing values. A byte is 1 if its rows go right, and else 0.
 */
export function writeCategorySides(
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
