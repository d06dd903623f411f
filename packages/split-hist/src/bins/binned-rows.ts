import type { Arena, Executor, TrainingRows } from "@gbt/core";
import { COST } from "../costs.js";
import type { Binning } from "../cuts/cuts.js";
import * as kernels from "../generated/kernels.js";
import * as layout from "../layout.js";
import { type BinLayout, layOutBins, rowBytesOf } from "./bin-layout.js";
import { fillPages } from "./fill-pages.js";
import { type Overflow, PageStore } from "./page-store.js";

/** Row numbers within a page are 16 bits, and a group's cells of one page should stay in cache. */
const MAX_PAGE_ROWS = 32_768;
const MIN_PAGE_ROWS = 1024;
/** Pages that may go to disk are at most about this large, so that a few fit any budget. */
const DISK_PAGE_BYTES = 1 << 20;
const ORDER_BYTES = 2;

/** The training rows as bin codes, laid out as layout.ts describes. */
export interface BinnedRows extends BinLayout {
  /** The address of the data record. */
  readonly record: number;
  readonly rows: number;
  readonly pages: number;
  readonly store: PageStore;
  /** Whether there is room for the row copy. */
  readonly mayCopy: boolean;
  /** The address of a row's cell in group 0. A feature's code is its `column` bytes further on. */
  cellOf(row: number): number;
  /** Makes the row copy, unless it is up to date. */
  copyRows(): Promise<void>;
  /** To be called after writing other codes into the pages. */
  codesChanged(): void;
}

/** Stores every value's code. Only these stay, in the arena or in the `overflow`. */
export async function binRows(
  data: TrainingRows,
  binnings: readonly Binning[],
  executor: Executor,
  overflow?: Overflow,
): Promise<BinnedRows> {
  const { arena } = executor;
  const rowBytes = rowBytesOf(binnings);
  const fits = !overflow || data.rows * (rowBytes + ORDER_BYTES) <= overflow.bytes;
  const pageRows = choosePageRows(
    data.rows,
    executor.threads,
    fits ? Infinity : DISK_PAGE_BYTES / rowBytes,
  );
  const pages = Math.max(1, Math.ceil(data.rows / pageRows));
  const bins = layOutBins(binnings, pageRows, arena);
  const { groups, pageBytes } = bins;

  const record = arena.allocate(Uint32Array, layout.DATA_WORDS);
  record[layout.DATA_ORDER] = arena.allocate(Uint16Array, pages * pageRows).byteOffset;
  record[layout.DATA_PAGE_ROWS] = pageRows;
  record[layout.DATA_SHUFFLES] = packingShuffles(arena).byteOffset;
  const room = (overflow?.bytes ?? arena.free) - pages * pageRows * ORDER_BYTES;
  const store = new PageStore(
    pages,
    pageBytes,
    arena,
    executor.threads,
    overflow && { ...overflow, bytes: room },
  );
  record[layout.DATA_PAGES] = store.addresses.byteOffset;
  const cellOf = (row: number): number =>
    store.addresses[Math.floor(row / pageRows)] + (row % pageRows) * layout.CELL_BYTES;
  await fillPages(data, bins, executor, store).catch(async (error) => {
    await store.close();
    throw error;
  });

  // The kernel reads four groups at a time.
  const copyBytes = Math.ceil(groups.length / 4) * 4 * layout.CELL_BYTES;
  let copied = false;
  return {
    ...bins,
    record: record.byteOffset,
    rows: data.rows,
    pages,
    store,
    mayCopy: store.allResident && pages * pageRows * copyBytes <= room - pages * pageBytes,
    cellOf,
    codesChanged() {
      copied = false;
    },
    async copyRows() {
      if (copied) return;
      copied = true;
      record[layout.DATA_ROW_BYTES] = copyBytes;
      record[layout.DATA_ROW_COPY] ||= arena.allocate(
        Uint8Array,
        pages * pageRows * copyBytes,
      ).byteOffset;
      const tasks = Array.from({ length: pages }, (_, page) => ({
        data: record.byteOffset,
        page,
        groups: groups.length,
      }));
      await executor.run(kernels.copyRows, tasks, data.rows * groups.length * COST.copyCell);
    },
  };
}

function packingShuffles(arena: Arena): Uint16Array {
  const lanes = 8;
  const shuffles = arena.allocate(Uint16Array, lanes << lanes);
  for (let bits = 0; bits < 1 << lanes; bits++) {
    for (let lane = 0, at = bits * lanes; lane < lanes; lane++) {
      // The lane's two byte indices, little-endian.
      if ((bits >> lane) & 1) shuffles[at++] = 2 * lane + ((2 * lane + 1) << 8);
    }
  }
  return shuffles;
}

/** Equal pages, as many for each thread. */
function choosePageRows(rows: number, threads: number, most: number): number {
  const longest = Math.min(MAX_PAGE_ROWS, Math.max(MIN_PAGE_ROWS, most));
  const pages = threads * Math.ceil(rows / (threads * longest));
  const wanted = Math.max(1, Math.min(rows, MIN_PAGE_ROWS), Math.ceil(rows / Math.max(1, pages)));
  return Math.ceil(wanted / layout.PAGE_ROW_MULTIPLE) * layout.PAGE_ROW_MULTIPLE;
}
