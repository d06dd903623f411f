// Puts the binned rows on the GPU, a page at a time. shaders/layout.ts gives the memory layout.
import { type Executor, ranges, type TrainingRows } from "@gbt/core";
import {
  type BinLayout,
  type BinnedFeature,
  type Binning,
  fillPages,
  layOutBins,
} from "@gbt/split-hist/internal";
import type { Span } from "../device/buffers.js";
import type { Session } from "../device/session.js";
import { ENTRY_BYTES, LANES, PAIR_BYTES, WORD_BYTES } from "../shaders/layout.js";
import { transposeShader } from "../shaders/transpose.js";

/** A page of about this many values stays in cache between being binned and being sent. */
const PAGE_VALUES = 1 << 20;
const MAX_PAGE_ROWS = 32_768;
const PAGE_ROW_MULTIPLE = 32;

export interface Shard {
  readonly firstRow: number;
  readonly rows: number;
  readonly bins: Span;
}

/** A feature, as the shaders find it. */
export interface DeviceFeature {
  readonly bins: number;
  /** For a numeric feature, each bin's upper limit. */
  readonly cuts?: Float32Array;
  /** Where its code lies in a row. */
  readonly cell: number;
  readonly shift: number;
  readonly mask: number;
  /** In a histogram. It has one for each bin, and then one for missing values. */
  readonly firstEntry: number;
}

export interface DeviceBins {
  /** hist's own, of which `features` is the device's view. */
  readonly layout: BinLayout;
  readonly features: readonly DeviceFeature[];
  readonly histogramEntries: number;
  readonly rowCells: number;
  readonly shards: readonly Shard[];
  /** The global index of the first shard's first row. */
  readonly offset: number;
}

export function deviceFeature({
  bins,
  cuts,
  inRow,
  codeBytes,
  entries,
}: BinnedFeature): DeviceFeature {
  return {
    bins,
    cuts,
    cell: Math.floor(inRow / WORD_BYTES),
    shift: 8 * (inRow % WORD_BYTES),
    mask: (1 << (8 * codeBytes)) - 1,
    firstEntry: entries / ENTRY_BYTES,
  };
}

/**
 * The device takes in and transposes each page while the CPU bins the next. A shard leaves room in a
 * buffer for so many `planes` of pairs.
 */
export async function uploadBins(
  data: TrainingRows,
  binnings: readonly Binning[],
  planes: number,
  session: Session,
  executor: Executor,
): Promise<DeviceBins> {
  const { arena } = executor;
  const { bufferBytes } = session.limits;
  const wanted = Math.max(1, Math.min(data.rows, MAX_PAGE_ROWS, PAGE_VALUES / binnings.length));
  const pageRows = Math.ceil(wanted / PAGE_ROW_MULTIPLE) * PAGE_ROW_MULTIPLE;
  const layout = layOutBins(binnings, pageRows, arena);
  const rowCells = layout.pageBytes / (pageRows * WORD_BYTES);
  const rowBytes = rowCells * WORD_BYTES;
  const shardRows = Math.max(1, Math.floor(bufferBytes / Math.max(rowBytes, planes * PAIR_BYTES)));
  const shards = session.send(() =>
    ranges(data.rows, shardRows).map(([firstRow, end]): Shard => {
      const rows = end - firstRow;
      return { firstRow, rows, bins: session.buffers.allocate("storage", rows * rowBytes) };
    }),
  );
  await Promise.all([session.check(), session.compile([transposeShader])]);

  await arena.temporarily(async () => {
    const page = arena.allocate(Uint32Array, pageRows * rowCells);
    const unshared = new Uint32Array(page.length);
    const filled = (index: number): Promise<void> => {
      const first = index * pageRows;
      const end = Math.min(data.rows, first + pageRows);
      session.send((commands) => {
        for (let row = first; row < end; ) {
          const { firstRow, rows, bins } = shards[Math.floor(row / shardRows)];
          const count = Math.min(end, firstRow + rows) - row;
          for (let cell = 0, from = row - first; cell < rowCells; cell++, from += pageRows)
            unshared.set(page.subarray(from, from + count), cell * count);
          commands.dispatch(transposeShader, Math.ceil((count * rowCells) / LANES), {
            table: commands.table([count, rowCells, row - firstRow]),
            cells: commands.table(unshared.subarray(0, count * rowCells)),
            bins,
          });
          row += count;
        }
      });
      return session.keepPace();
    };
    await fillPages(data, layout, executor, { addressOf: () => page.byteOffset, filled });
  });
  const features = layout.features.map(deviceFeature);
  const histogramEntries = layout.histogramBytes / ENTRY_BYTES;
  return { layout, features, histogramEntries, rowCells, shards, offset: data.offset };
}
