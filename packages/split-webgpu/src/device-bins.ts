// Puts the binned rows on the GPU, a page at a time. shaders/layout.ts gives the memory layout.
import type { TrainingRows } from "@gbt/core";
import { type Executor, ranges } from "@gbt/core/internal";
import {
  type BinLayout,
  type BinnedFeature,
  type Binning,
  fillPages,
  layOutBins,
} from "@gbt/split-hist/internal";
import type { Session } from "./session.js";
import { PAIR_BYTES, WORD_BYTES } from "./shaders/layout.js";

/** A page of about this many values stays in cache between being binned and being transposed. */
const PAGE_VALUES = 1 << 20;
const MAX_PAGE_ROWS = 32_768;
const PAGE_ROW_MULTIPLE = 32;

export interface Shard {
  readonly firstRow: number;
  readonly rows: number;
  readonly bins: GPUBuffer;
  readonly pairs: GPUBuffer;
  readonly order: GPUBuffer;
  /** What the pairs arrive through, and what the leaf values leave through. */
  readonly upload: GPUBuffer;
  readonly download: GPUBuffer;
}

export interface DeviceBins {
  readonly layout: BinLayout;
  readonly rowCells: number;
  readonly shards: readonly Shard[];
}

/** Where a feature's code lies in a row. */
export type Field = readonly [cell: number, shift: number, mask: number];

export function fieldOf({ column, codeBytes }: BinnedFeature, { pageRows }: BinLayout): Field {
  const cell = Math.floor(column / (pageRows * WORD_BYTES));
  return [cell, 8 * (column % WORD_BYTES), (1 << (8 * codeBytes)) - 1];
}

export async function uploadBins(
  data: TrainingRows,
  binnings: readonly Binning[],
  session: Session,
  executor: Executor,
): Promise<DeviceBins> {
  const { arena } = executor;
  const wanted = Math.max(1, Math.min(data.rows, MAX_PAGE_ROWS, PAGE_VALUES / binnings.length));
  const pageRows = Math.ceil(wanted / PAGE_ROW_MULTIPLE) * PAGE_ROW_MULTIPLE;
  const layout = layOutBins(binnings, pageRows, arena);
  const rowCells = layout.pageBytes / (pageRows * WORD_BYTES);
  const rowBytes = rowCells * WORD_BYTES;
  const shardRows = Math.max(
    1,
    Math.floor(session.limits.bufferBytes / Math.max(rowBytes, PAIR_BYTES)),
  );
  const shards = await session.submit(() =>
    ranges(data.rows, shardRows).map(([firstRow, end]): Shard => {
      const rows = end - firstRow;
      return {
        firstRow,
        rows,
        bins: session.allocate("storage", rows * rowBytes),
        pairs: session.allocate("storage", rows * PAIR_BYTES),
        order: session.allocate("storage", 2 * rows * WORD_BYTES),
        upload: session.allocate("upload", rows * PAIR_BYTES),
        download: session.allocate("download", rows * WORD_BYTES),
      };
    }),
  );

  await arena.temporarily(async () => {
    const page = arena.allocate(Uint32Array, pageRows * rowCells);
    const byRow = new Uint32Array(page.length);
    const filled = async (index: number): Promise<void> => {
      const first = index * pageRows;
      const end = Math.min(data.rows, first + pageRows);
      transpose(page, byRow, rowCells);
      // Or pages would pile up on their way to a slow GPU.
      await session.idle();
      await session.submit(() => {
        for (let row = first; row < end; ) {
          const { firstRow, rows, bins } = shards[Math.floor(row / shardRows)];
          const stop = Math.min(end, firstRow + rows);
          const cells = byRow.subarray((row - first) * rowCells, (stop - first) * rowCells);
          session.write(bins, (row - firstRow) * rowBytes, cells);
          row = stop;
        }
      });
    };
    await fillPages(data, layout, executor, { addressOf: () => page.byteOffset, filled });
  });
  return { layout, rowCells, shards };
}

function transpose(page: Uint32Array, byRow: Uint32Array, rowCells: number): void {
  for (let cell = 0, from = 0; cell < rowCells; cell++)
    for (let to = cell; to < byRow.length; to += rowCells) byRow[to] = page[from++];
}
