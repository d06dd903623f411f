import { GbtError, showBytes } from "@gbt/core";

/** Columns that are all but constant shrink a thousandfold, and whole tables far less. */
const LIMIT = { bytes: 1 << 28, ratio: 2000 };

/** Refuses an Arrow or Parquet file by what it says it holds, before any of that is made. A cell counts as a byte. */
export function checkColumnarExpansion(name: string, stored: number, stated: number): void {
  if (stated <= LIMIT.bytes + LIMIT.ratio * stored) return;
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `${name} would expand from ${stored} bytes to ${showBytes(stated)}, but the limit is ${LIMIT.bytes >> 20} MiB ` +
      `more than ${LIMIT.ratio} times its size. If it is not damaged, save it with less compression, or as CSV.`,
  );
}
