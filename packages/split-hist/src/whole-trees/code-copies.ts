import { type Executor, ranges } from "@gbt/core";
import { evenPart } from "@gbt/core/internal";
import { COST } from "../costs.js";
import * as kernels from "../generated/kernels.js";
import * as layout from "./layout.js";

const TASK_CODES = 1 << 19;

/** The fields of a copy record. */
export interface CodeCopy {
  readonly from: number;
  readonly fromStride: number;
  readonly to: number;
  readonly toStride: number;
  readonly fromWide: boolean;
  readonly wide: boolean;
  readonly offset: number;
}

/** Gives a function that copies the sources' first rows to the targets, from `toRow` on. */
export function copierOf(
  copies: readonly CodeCopy[],
  executor: Executor,
): (toRow: number, rows: number) => Promise<void> {
  const records = executor.arena.allocate(Uint32Array, copies.length * layout.COPY_WORDS);
  copies.forEach((copy, index) => {
    const at = index * layout.COPY_WORDS;
    records[at + layout.COPY_FROM] = copy.from;
    records[at + layout.COPY_FROM_STRIDE] = copy.fromStride;
    records[at + layout.COPY_TO] = copy.to;
    records[at + layout.COPY_TO_STRIDE] = copy.toStride;
    records[at + layout.COPY_WIDE] = +copy.wide;
    records[at + layout.COPY_MASK] = copy.fromWide ? 0xffff : 0xff;
    records[at + layout.COPY_OFFSET] = copy.offset;
  });
  const count = copies.length;
  return (toRow, rows) => {
    const tasks = ranges(rows, evenPart(rows, TASK_CODES / count, executor.threads)).map(
      ([first, end]) => ({
        copies: records.byteOffset,
        count,
        fromRow: first,
        toRow: toRow + first,
        rows: end - first,
      }),
    );
    return executor.run(kernels.copyCodes, tasks, rows * count * COST.copyCode);
  };
}
