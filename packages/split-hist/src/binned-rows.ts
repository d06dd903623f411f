import type { TrainingRows } from "@gbt/core";
import type { Arena, Executor } from "@gbt/core/internal";
import { ENTRY_BYTES } from "@gbt/split-core/internal";
import { stageBatches } from "./batches.js";
import { type Binning, BYTE_CODES } from "./cuts.js";
import { COST, kernels } from "./kernels.js";
import * as layout from "./layout.js";

/** Row numbers within a page are 16 bits, and a group's cells of one page should stay in cache. */
const MAX_PAGE_ROWS = 32_768;
const MIN_PAGE_ROWS = 1024;
/** Pages hold whole cache lines of row numbers. */
const PAGE_ROW_MULTIPLE = 32;
const VALUES_PER_TASK = 1 << 15;

export interface BinnedFeature extends Binning {
  /** The address of its record. */
  readonly record: number;
  readonly codeBytes: 1 | 2;
  /** Byte offsets: of its first code in a page and in a copied row; of its entries in a histogram. */
  readonly column: number;
  readonly inRow: number;
  readonly entries: number;
  readonly entriesEnd: number;
}

/** The training rows as bin codes in the arena, laid out as layout.ts describes. */
export interface BinnedRows {
  /** The addresses of the data record and of the feature records. */
  readonly record: number;
  readonly featureRecords: number;
  readonly features: readonly BinnedFeature[];
  /** Feature indices by group, in the order of their cells and of their histogram entries. */
  readonly groups: readonly (readonly number[])[];
  readonly rows: number;
  readonly pages: number;
  readonly pageRows: number;
  readonly histogramBytes: number;
  /** The address of a row's cell in group 0. A feature's code is its `column` bytes further on. */
  cellOf(row: number): number;
  /** Makes the row copy, unless it is up to date. */
  copyRows(): Promise<void>;
  /** To be called after writing other codes into the pages. */
  codesChanged(): void;
}

/** The second pass over the data: stores every value's code. Only these stay in the arena. */
export async function binRows(
  data: TrainingRows,
  binnings: readonly Binning[],
  executor: Executor,
): Promise<BinnedRows> {
  const { arena } = executor;
  const pageRows = choosePageRows(data.rows, executor.threads);
  const pages = Math.max(1, Math.ceil(data.rows / pageRows));
  const groups = groupFeatures(binnings);
  const pageBytes = groups.length * pageRows * layout.CELL_BYTES;

  const records = arena.allocate(Uint32Array, binnings.length * layout.FEATURE_WORDS);
  const features: BinnedFeature[] = Array(binnings.length);
  let histogramBytes = 0;
  groups.forEach((group, groupIndex) => {
    group.forEach((index, lane) => {
      const binning = binnings[index];
      const codeBytes = codeBytesOf(binning);
      const column = groupIndex * pageRows * layout.CELL_BYTES + lane * codeBytes;
      const entries = histogramBytes;
      histogramBytes += (binning.bins + 1) * ENTRY_BYTES;
      const record = records.subarray(index * layout.FEATURE_WORDS);
      record[layout.FEATURE_COLUMN] = column;
      record[layout.FEATURE_CODE_BYTES] = codeBytes;
      record[layout.FEATURE_ENTRIES] = entries;
      record[layout.FEATURE_BINS] = binning.bins;
      record[layout.FEATURE_CATEGORICAL] = binning.cuts ? 0 : 1;
      features[index] = {
        ...binning,
        record: record.byteOffset,
        codeBytes,
        column,
        inRow: groupIndex * layout.CELL_BYTES + lane * codeBytes,
        entries,
        entriesEnd: histogramBytes,
      };
    });
  });

  const record = arena.allocate(Uint32Array, layout.DATA_WORDS);
  record[layout.DATA_BINS] = arena.allocate(Uint8Array, pages * pageBytes).byteOffset;
  record[layout.DATA_ORDER] = arena.allocate(Uint16Array, pages * pageRows).byteOffset;
  record[layout.DATA_PAGE_ROWS] = pageRows;
  record[layout.DATA_PAGE_BYTES] = pageBytes;
  record[layout.DATA_SHUFFLES] = packingShuffles(arena).byteOffset;
  const cellOf = (row: number): number =>
    record[layout.DATA_BINS] +
    Math.floor(row / pageRows) * pageBytes +
    (row % pageRows) * layout.CELL_BYTES;

  await arena.temporarily(async () => {
    binnings.forEach(({ cuts }, index) => {
      if (!cuts) return;
      const { levels, values } = cutTree(cuts);
      const tree = arena.allocate(Float32Array, values.length);
      tree.set(values);
      records[index * layout.FEATURE_WORDS + layout.FEATURE_CUT_TREE] = tree.byteOffset;
      records[index * layout.FEATURE_WORDS + layout.FEATURE_CUT_LEVELS] = levels;
    });
    const columns = binnings.length;
    const taskRows = Math.ceil(VALUES_PER_TASK / columns / PAGE_ROW_MULTIPLE) * PAGE_ROW_MULTIPLE;
    for await (const { values, firstRow, rows } of stageBatches(data, arena)) {
      const tasks: number[][] = [];
      for (let row = 0, count = 0; row < rows; row += count) {
        const inPage = (firstRow + row) % pageRows;
        count = Math.min(taskRows, rows - row, pageRows - inPage);
        tasks.push([
          values.byteOffset + 4 * row * columns,
          count,
          columns,
          records.byteOffset,
          cellOf(firstRow + row),
        ]);
      }
      await executor.run(kernels.binRows, tasks, values.length * COST.binValue);
    }
  });
  let copied = false;
  return {
    record: record.byteOffset,
    featureRecords: records.byteOffset,
    features,
    groups,
    rows: data.rows,
    pages,
    pageRows,
    histogramBytes,
    cellOf,
    codesChanged() {
      copied = false;
    },
    async copyRows() {
      if (copied) return;
      copied = true;
      // The kernel reads four groups at a time.
      const rowBytes = Math.ceil(groups.length / 4) * 4 * layout.CELL_BYTES;
      record[layout.DATA_ROW_BYTES] = rowBytes;
      record[layout.DATA_ROW_COPY] ||= arena.allocate(
        Uint8Array,
        pages * pageRows * rowBytes,
      ).byteOffset;
      const tasks = Array.from({ length: pages }, (_, page) => [
        record.byteOffset,
        page,
        groups.length,
      ]);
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

function cutTree(cuts: Float32Array): { levels: number; values: number[] } {
  const widths = [layout.FAN_OUT];
  while (widths[0] < cuts.length) widths.unshift(widths[0] * layout.FAN_OUT);
  const values: number[] = [];
  for (const width of widths.toReversed()) {
    const run = widths[0] / width;
    // The last cut is above every value, so the search leaves it out.
    for (let end = run; end <= widths[0]; end += run)
      values.push(end < cuts.length ? cuts[end - 1] : Infinity);
  }
  return { levels: widths.length, values };
}

/** Equal pages, as many for each thread. */
function choosePageRows(rows: number, threads: number): number {
  const pages = threads * Math.ceil(rows / (threads * MAX_PAGE_ROWS));
  const wanted = Math.max(1, Math.min(rows, MIN_PAGE_ROWS), Math.ceil(rows / Math.max(1, pages)));
  return Math.ceil(wanted / PAGE_ROW_MULTIPLE) * PAGE_ROW_MULTIPLE;
}

function codeBytesOf({ bins, hasMissing }: Binning): 1 | 2 {
  return bins + (hasMissing ? 1 : 0) <= BYTE_CODES ? 1 : 2;
}

function groupFeatures(binnings: readonly Binning[]): number[][] {
  const groups: number[][] = [];
  for (const codeBytes of [1, 2]) {
    let group: number[] = [];
    binnings.forEach((binning, index) => {
      if (codeBytesOf(binning) !== codeBytes) return;
      if (group.length === 0) groups.push(group);
      if (group.push(index) * codeBytes === layout.CELL_BYTES) group = [];
    });
  }
  return groups;
}
