// Adds a node's drawn rows to the workspace's histogram.
// Scratch: [0, 1, 2, …: a u16 for each row of a tile][the tile's pairs][its cells]
import { recordAt, word } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  GROUP_WORDS,
  NODE_DEPTH,
  RANGE_DRAWN,
  ROW_BYTES,
  RUN_GATHERED_BELOW,
  SLAB_CELLS,
  SLAB_END_GROUP,
  SLAB_FIRST_GROUP,
  SLAB_STRIDE,
  SLAB_WORDS,
  SPREAD_FIRST,
  SPREAD_FROM,
  SPREAD_SECOND,
  SPREAD_WORDS,
  WORK_GROUPS,
  WORK_GROUPS_USED,
  WORK_HISTOGRAM,
  WORK_PAIRS,
  WORK_SLAB_COUNT,
  WORK_SLABS,
  WORK_SPREAD_COUNT,
  WORK_SPREADS,
} from "../../src/whole-trees/layout";
import { accumulate } from "../nodes/sweeps";
import { drawnRows } from "./rows";
import { sweepGroup } from "./sweeps";
import { firstRowOf, orderOf, pagesOfRun, rangesOf, run, work } from "./workspace";

/** A tile's pairs and cells stay in cache while each group of a slab is summed. */
const TILE_ROWS: usize = 2048;
const PAIR_BYTES: usize = 8;
const TILE_PAIRS: usize = TILE_ROWS * ROW_BYTES;
const TILE_CELLS: usize = TILE_PAIRS + TILE_ROWS * PAIR_BYTES;

export function sumRows(scratch: usize, node: usize): void {
  const rows = drawnRows(node);
  const gathers = rows < word(run, RUN_GATHERED_BELOW);
  if (gathers) numberTile(scratch, min(rows, TILE_ROWS));
  for (let index: usize = 0; index < word(work, WORK_SLAB_COUNT); index++) {
    const slab = recordAt(word(work, WORK_SLABS), index, SLAB_WORDS);
    if (!isUsed(slab)) continue;
    if (gathers) sumGathered(scratch, node, slab);
    else sumInPlace(node, slab);
  }
  spread(word(work, WORK_HISTOGRAM), word(work, WORK_SPREADS), word(work, WORK_SPREAD_COUNT));
}

function isUsed(slab: usize): bool {
  for (let group = word(slab, SLAB_FIRST_GROUP); group < word(slab, SLAB_END_GROUP); group++)
    if (word(word(work, WORK_GROUPS_USED), i32(group))) return true;
  return false;
}

function sweepSlab(slab: usize, first: usize, end: usize, pairs: usize, cells: usize): void {
  for (let index = word(slab, SLAB_FIRST_GROUP); index < word(slab, SLAB_END_GROUP); index++) {
    if (!word(word(work, WORK_GROUPS_USED), i32(index))) continue;
    const group = recordAt(word(work, WORK_GROUPS), index, GROUP_WORDS);
    sweepGroup(group, first, end, pairs, cells, word(slab, SLAB_STRIDE));
  }
}

function sumInPlace(node: usize, slab: usize): void {
  for (let page: usize = 0; page < pagesOfRun(); page++) {
    const order = orderOf(word(node, NODE_DEPTH), page);
    const end = order + word(rangesOf(node, page), RANGE_DRAWN + 1);
    const pairs = word(work, WORK_PAIRS) + firstRowOf(page) * PAIR_BYTES;
    const cells = word(slab, SLAB_CELLS) + firstRowOf(page) * word(slab, SLAB_STRIDE);
    for (
      let at = order + word(rangesOf(node, page), RANGE_DRAWN);
      at < end;
      at += TILE_ROWS * ROW_BYTES
    )
      sweepSlab(slab, at, min(end, at + TILE_ROWS * ROW_BYTES), pairs, cells);
  }
}

/** For rows that are far apart in a large table. A loop that only copies has many cache misses under way at once. */
function sumGathered(tile: usize, node: usize, slab: usize): void {
  const stride = word(slab, SLAB_STRIDE);
  let filled: usize = 0;
  for (let page: usize = 0; page < pagesOfRun(); page++) {
    const order = orderOf(word(node, NODE_DEPTH), page);
    const end = order + word(rangesOf(node, page), RANGE_DRAWN + 1);
    const pairs = word(work, WORK_PAIRS) + firstRowOf(page) * PAIR_BYTES;
    const cells = word(slab, SLAB_CELLS) + firstRowOf(page) * stride;
    for (let at = order + word(rangesOf(node, page), RANGE_DRAWN); at < end; ) {
      const count = min((end - at) / ROW_BYTES, TILE_ROWS - filled);
      gather(
        at,
        at + count * ROW_BYTES,
        pairs,
        cells,
        stride,
        tile + TILE_PAIRS + filled * PAIR_BYTES,
        tile + TILE_CELLS + filled * stride,
      );
      at += count * ROW_BYTES;
      filled += count;
      if (filled < TILE_ROWS) continue;
      sweepTile(slab, tile, filled);
      filled = 0;
    }
  }
  if (filled > 0) sweepTile(slab, tile, filled);
}

// @inline
function sweepTile(slab: usize, tile: usize, rows: usize): void {
  sweepSlab(slab, tile, tile + rows * ROW_BYTES, tile + TILE_PAIRS, tile + TILE_CELLS);
}

function numberTile(tile: usize, rows: usize): void {
  let numbers = i16x8(0, 1, 2, 3, 4, 5, 6, 7);
  for (let at = tile; at < tile + rows * ROW_BYTES; at += 16) {
    v128.store(at, numbers);
    numbers = i16x8.add(numbers, i16x8.splat(8));
  }
}

// @noinline
function gather(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  toPairs: usize,
  toCells: usize,
): void {
  let pair = toPairs;
  let cell = toCells;
  let at = first;
  do {
    const row = usize(load<u16>(at));
    store<u64>(pair, load<u64>(pairs + row * PAIR_BYTES));
    v128.store(cell, v128.load(cells + row * stride));
    if (stride > 16) v128.store(cell, v128.load(cells + row * stride, 16), 16);
    pair += PAIR_BYTES;
    cell += stride;
    at += ROW_BYTES;
  } while (at < end);
}

// @noinline
function spread(histogram: usize, spreads: usize, count: usize): void {
  const zero = i64x2.splat(0);
  const end = recordAt(spreads, count, SPREAD_WORDS);
  for (let at = spreads; at < end; at += 4 * SPREAD_WORDS) {
    const joint = histogram + word(at, SPREAD_FROM);
    const sums = v128.load(joint);
    v128.store(joint, zero);
    accumulate(histogram + word(at, SPREAD_FIRST), sums);
    accumulate(histogram + word(at, SPREAD_SECOND), sums);
  }
}
