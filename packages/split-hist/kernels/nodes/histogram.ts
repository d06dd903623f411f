// Builds histograms in two steps. First a tile of rows is gathered, node by node: where each row's
// cells are, and its gradient pair as integers. Then each group of features sweeps the tile. A
// group's cells are read for all nodes in turn, so each cache line is fetched once, not once a node.
//
// Scratch: [pairs: two i64 a row][cell addresses: a word a row][segments: (histogram, end row)]
// and, when reading the row copy, [0, 4, 8, …: a word a row][a column of cells per fetched group]

import { recordAt, word } from "../../node_modules/@gbt/split-core/kernels/records";
import { originOf, widen } from "../../node_modules/@gbt/split-core/kernels/widen";
import { ENTRY_BYTES } from "../../node_modules/@gbt/split-core/src/scoring/layout";
import {
  BUILD_HISTOGRAM,
  BUILD_RANGES,
  BUILD_WORDS,
  CELL_BYTES,
  DATA_ORDER,
  DATA_PAGE_ROWS,
  DATA_PAGES,
  DATA_ROW_BYTES,
  DATA_ROW_COPY,
  RANGE_DRAWN_END,
  RANGE_START,
  RANGE_WORDS,
  SWEEP_COLUMN,
  SWEEP_END,
  SWEEP_ENTRIES,
  SWEEP_IN_ROW,
  SWEEP_KIND,
  SWEEP_WORDS,
  TILE_ROWS,
  WHOLE_GROUP,
} from "../../src/layout";
import { fetchColumns } from "../bins/row-copy";
import { accumulate, sweepFeature, sweepGroup } from "./sweeps";

const CELLS: usize = TILE_ROWS * 16;
const SEGMENTS: usize = CELLS + TILE_ROWS * 4;
const SEGMENT_BYTES: usize = 8;

/** From the row copy, tiles are shorter, and are fetched a cache line of each row at a time. */
const SCATTERED_TILE_ROWS: usize = 2048;
const LINE_BYTES: usize = 64;
/** A line longer than a column, so that the columns fall in different cache sets. */
const FETCHED_STRIDE: usize = SCATTERED_TILE_ROWS * 4 + LINE_BYTES;
const FETCHED_CELLS: usize = SEGMENTS + SEGMENT_BYTES * TILE_ROWS;
const FETCHED: usize = FETCHED_CELLS + FETCHED_STRIDE;

/**
 * Sums the rows of some nodes, in some pages, into those nodes' histograms, for some sweeps.
 * With `clear`, that part of the histograms starts from zero. Pages are taken `span` at a time.
 * `scattered` reads the codes from the row copy instead of the pages.
 */
export function buildHistograms(
  scratch: usize,
  data: usize,
  pairs: usize,
  gradScale: f64,
  hessScale: f64,
  counts: bool,
  firstBuild: usize,
  builds: usize,
  firstPage: usize,
  endPage: usize,
  span: usize,
  scattered: bool,
  firstSweep: usize,
  sweeps: usize,
  clear: bool,
): void {
  const endBuild = recordAt(firstBuild, builds, BUILD_WORDS);
  const endSweep = recordAt(firstSweep, sweeps, SWEEP_WORDS);
  const from = word(firstSweep, SWEEP_ENTRIES);
  const to = word(recordAt(firstSweep, sweeps - 1, SWEEP_WORDS), SWEEP_END);
  for (let build = firstBuild; clear && build < endBuild; build += BUILD_WORDS * 4) {
    clearEntries(word(build, BUILD_HISTOGRAM) + from, word(build, BUILD_HISTOGRAM) + to);
  }

  const pageRows = word(data, DATA_PAGE_ROWS);
  const scales = f64x2(gradScale, hessScale);
  const rowBytes = scattered ? word(data, DATA_ROW_BYTES) : 0;
  const tileRows = scattered ? SCATTERED_TILE_ROWS : TILE_ROWS;
  for (let at: usize = 0; scattered && at < tileRows * 4; at += 4)
    store<u32>(scratch + FETCHED_CELLS + at, at);

  let filled: usize = 0;
  let segmentsEnd = scratch + SEGMENTS;
  for (let spanPage = firstPage; spanPage < endPage; spanPage += span) {
    for (let build = firstBuild; build < endBuild; build += BUILD_WORDS * 4) {
      const histogram = word(build, BUILD_HISTOGRAM);
      for (let page = spanPage; page < min(endPage, spanPage + span); page++) {
        const range = recordAt(word(build, BUILD_RANGES), page, RANGE_WORDS);
        const order = word(data, DATA_ORDER) + page * pageRows * 2;
        const codes = scattered
          ? word(data, DATA_ROW_COPY) + page * pageRows * rowBytes
          : word(word(data, DATA_PAGES), i32(page));
        for (let row = word(range, RANGE_START), end = word(range, RANGE_DRAWN_END); row < end; ) {
          const count = min(end - row, tileRows - filled);
          const before = filled;
          filled = gather(
            scratch,
            filled,
            order + row * 2,
            count,
            pairs + page * pageRows * 8,
            codes,
            scattered ? rowBytes : CELL_BYTES,
            scales,
            originOf(counts),
          );
          row += count;
          if (filled === before) continue;
          if (before === 0 || word(segmentsEnd - SEGMENT_BYTES, 0) !== histogram) {
            segmentsEnd += SEGMENT_BYTES;
          }
          store<u32>(segmentsEnd - SEGMENT_BYTES, histogram);
          store<u32>(segmentsEnd - SEGMENT_BYTES, filled, 4);
          if (filled < tileRows) continue;
          sweepTile(scratch, filled, segmentsEnd, firstSweep, endSweep, rowBytes);
          filled = 0;
          segmentsEnd = scratch + SEGMENTS;
        }
      }
    }
  }
  sweepTile(scratch, filled, segmentsEnd, firstSweep, endSweep, rowBytes);
}

/** `memory.fill` is several times slower on shared memory. */
export function clearEntries(first: usize, end: usize): void {
  const zero = i64x2.splat(0);
  let at = first;
  for (; at + 4 * ENTRY_BYTES <= end; at += 4 * ENTRY_BYTES) {
    v128.store(at, zero);
    v128.store(at, zero, ENTRY_BYTES);
    v128.store(at, zero, 2 * ENTRY_BYTES);
    v128.store(at, zero, 3 * ENTRY_BYTES);
  }
  for (; at < end; at += ENTRY_BYTES) v128.store(at, zero);
}

/** Appends rows to the tile, skipping those whose pair is zero. Returns the tile's new length. */
function gather(
  tile: usize,
  filled: usize,
  rows: usize,
  count: usize,
  pairs: usize,
  cells: usize,
  cellStride: usize,
  scales: v128,
  origin: v128,
): usize {
  let length = filled;
  for (let at = rows, end = rows + count * 2; at < end; at += 2) {
    const row = usize(load<u16>(at));
    const pair = pairs + (row << 3);
    v128.store(tile + (length << 4), widen(pair, scales, origin));
    store<u32>(tile + (length << 2), cells + row * cellStride, CELLS);
    length += usize(load<u64>(pair) !== 0);
  }
  return length;
}

/** With `rowBytes` above 0, the tile's addresses are of rows in the row copy. */
function sweepTile(
  tile: usize,
  filled: usize,
  segmentsEnd: usize,
  firstSweep: usize,
  endSweep: usize,
  rowBytes: usize,
): void {
  if (filled === 0) return;
  const allCells = tile + (rowBytes ? FETCHED_CELLS : CELLS);
  let fetched = usize.MAX_VALUE;
  for (let sweep = firstSweep; sweep < endSweep; sweep += SWEEP_WORDS * 4) {
    const kind = i32(word(sweep, SWEEP_KIND));
    let column = word(sweep, SWEEP_COLUMN);
    if (rowBytes) {
      const inLine = word(sweep, SWEEP_IN_ROW) % LINE_BYTES;
      const line = word(sweep, SWEEP_IN_ROW) - inLine;
      if (line !== fetched) {
        const bytes = min(LINE_BYTES, rowBytes - line);
        fetchColumns(tile + CELLS, filled, line, bytes, tile + FETCHED, FETCHED_STRIDE);
        fetched = line;
      }
      column = tile + FETCHED + (inLine / CELL_BYTES) * FETCHED_STRIDE + (inLine % CELL_BYTES);
    }
    let first: usize = 0;
    for (let segment = tile + SEGMENTS; segment < segmentsEnd; segment += SEGMENT_BYTES) {
      const histogram = word(segment, 0);
      const end = word(segment, 1);
      const pairs = tile + (first << 4);
      const cells = allCells + (first << 2);
      const cellsEnd = allCells + (end << 2);
      const entries = histogram + word(sweep, SWEEP_ENTRIES);
      if (kind === WHOLE_GROUP) {
        sweepGroup(
          pairs,
          cells,
          cellsEnd,
          column,
          entries,
          histogram + word(sweep, SWEEP_ENTRIES + 1),
          histogram + word(sweep, SWEEP_ENTRIES + 2),
          histogram + word(sweep, SWEEP_ENTRIES + 3),
        );
      } else sweepFeature(pairs, cells, cellsEnd, column, entries, kind === 1 ? 0xff : 0xffff);
      first = end;
    }
  }
}

/** Adds into one build's histogram, from byte `from` to `to`, those of its `copies` after it. */
export function addHistograms(
  _scratch: usize,
  build: usize,
  copyStride: usize,
  copies: usize,
  from: usize,
  to: usize,
): void {
  const target = word(build, BUILD_HISTOGRAM);
  for (let copy: usize = 1; copy <= copies; copy++) {
    const source = word(recordAt(build, copy * copyStride, BUILD_WORDS), BUILD_HISTOGRAM);
    for (let at = from; at < to; at += ENTRY_BYTES) accumulate(target + at, v128.load(source + at));
  }
}
