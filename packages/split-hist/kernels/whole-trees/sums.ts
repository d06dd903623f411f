// Adds a node's drawn rows to the workspace's histogram.
import { recordAt, word } from "../../node_modules/@gbt/split-core/kernels/records";
import { ROUNDER } from "../../node_modules/@gbt/split-core/kernels/widen";
import { ENTRY_BYTES } from "../../node_modules/@gbt/split-core/src/layout";
import { GROUP_CELLS, GROUP_ENTRIES, GROUP_LANES, GROUP_WIDE, GROUP_WORDS, LANE_BYTES, NODE_DEPTH, RANGE_DRAWN, ROW_BYTES, SPREAD_FIRST, SPREAD_FROM, SPREAD_SECOND, SPREAD_WORDS, WORK_GROUPS, WORK_GROUPS_USED, WORK_GROUP_COUNT, WORK_HISTOGRAM, WORK_PAIRS, WORK_SPREADS, WORK_SPREAD_COUNT } from "../../src/whole-trees/layout";
import { accumulate } from "../sweeps";
import { firstRowOf, orderOf, pagesOfRun, rangesOf, scalesOfTree, work } from "./workspace";

export function sumRows(node: usize): void {
  for (let page: usize = 0; page < pagesOfRun(); page++) {
    const order = orderOf(word(node, NODE_DEPTH), page);
    const first = order + word(rangesOf(node, page), RANGE_DRAWN);
    const end = order + word(rangesOf(node, page), RANGE_DRAWN + 1);
    if (first < end) sumPage(first, end, firstRowOf(page));
  }
  spread(word(work, WORK_HISTOGRAM), word(work, WORK_SPREADS), word(work, WORK_SPREAD_COUNT));
}

function sumPage(first: usize, end: usize, firstRow: usize): void {
  const pairs = word(work, WORK_PAIRS) + (firstRow << 3);
  for (let index: usize = 0; index < word(work, WORK_GROUP_COUNT); index++) {
    if (!word(word(work, WORK_GROUPS_USED), i32(index))) continue;
    const group = recordAt(word(work, WORK_GROUPS), index, GROUP_WORDS);
    const lanes = word(group, GROUP_LANES);
    const cells = word(group, GROUP_CELLS) + ((firstRow * lanes) << word(group, GROUP_WIDE));
    const entries = word(work, WORK_HISTOGRAM) + word(group, GROUP_ENTRIES);
    if (word(group, GROUP_WIDE)) sweepWide(first, end, pairs, cells, lanes, entries);
    else if (lanes === 1) sweep1(first, end, pairs, cells, entries);
    else if (lanes === 2) sweep2(first, end, pairs, cells, entries);
    else if (lanes === 3) sweep3(first, end, pairs, cells, entries);
    else if (lanes === 4) sweep4(first, end, pairs, cells, entries);
    else if (lanes === 5) sweep5(first, end, pairs, cells, entries);
    else if (lanes === 6) sweep6(first, end, pairs, cells, entries);
    else if (lanes === 7) sweep7(first, end, pairs, cells, entries);
    else sweep8(first, end, pairs, cells, entries);
  }
}

// @inline
function widened(pair: usize, scales: v128, rounder: v128): v128 {
  const scaled = f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(pair)), scales);
  return i64x2.sub(f64x2.add(scaled, rounder), rounder);
}

// @inline
function entryOf(cell: usize, lane: usize, entries: usize): usize {
  return entries + usize(load<u8>(cell + lane)) * ENTRY_BYTES + lane * LANE_BYTES;
}

/** `lanes` is a constant wherever this is inlined. */
// @inline
function sweep(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  entries: usize,
  lanes: usize,
): void {
  const scales = scalesOfTree();
  const rounder = f64x2.splat(ROUNDER);
  let at = first;
  do {
    const row = usize(load<u16>(at));
    const pair = widened(pairs + (row << 3), scales, rounder);
    const cell = cells + row * lanes;
    accumulate(entryOf(cell, 0, entries), pair);
    if (lanes > 1) accumulate(entryOf(cell, 1, entries), pair);
    if (lanes > 2) accumulate(entryOf(cell, 2, entries), pair);
    if (lanes > 3) accumulate(entryOf(cell, 3, entries), pair);
    if (lanes > 4) accumulate(entryOf(cell, 4, entries), pair);
    if (lanes > 5) accumulate(entryOf(cell, 5, entries), pair);
    if (lanes > 6) accumulate(entryOf(cell, 6, entries), pair);
    if (lanes > 7) accumulate(entryOf(cell, 7, entries), pair);
    at += ROW_BYTES;
  } while (at < end);
}

// @noinline
function sweep1(first: usize, end: usize, pairs: usize, cells: usize, entries: usize): void {
  sweep(first, end, pairs, cells, entries, 1);
}

// @noinline
function sweep2(first: usize, end: usize, pairs: usize, cells: usize, entries: usize): void {
  sweep(first, end, pairs, cells, entries, 2);
}

// @noinline
function sweep3(first: usize, end: usize, pairs: usize, cells: usize, entries: usize): void {
  sweep(first, end, pairs, cells, entries, 3);
}

// @noinline
function sweep4(first: usize, end: usize, pairs: usize, cells: usize, entries: usize): void {
  sweep(first, end, pairs, cells, entries, 4);
}

// @noinline
function sweep5(first: usize, end: usize, pairs: usize, cells: usize, entries: usize): void {
  sweep(first, end, pairs, cells, entries, 5);
}

// @noinline
function sweep6(first: usize, end: usize, pairs: usize, cells: usize, entries: usize): void {
  sweep(first, end, pairs, cells, entries, 6);
}

// @noinline
function sweep7(first: usize, end: usize, pairs: usize, cells: usize, entries: usize): void {
  sweep(first, end, pairs, cells, entries, 7);
}

// @noinline
function sweep8(first: usize, end: usize, pairs: usize, cells: usize, entries: usize): void {
  sweep(first, end, pairs, cells, entries, 8);
}

// @noinline
function sweepWide(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  lanes: usize,
  entries: usize,
): void {
  const scales = scalesOfTree();
  const rounder = f64x2.splat(ROUNDER);
  const stride = lanes << 1;
  let at = first;
  do {
    const row = usize(load<u16>(at));
    const pair = widened(pairs + (row << 3), scales, rounder);
    const cell = cells + row * stride;
    accumulate(entries + usize(load<u16>(cell)) * ENTRY_BYTES, pair);
    if (lanes > 1) accumulate(entries + usize(load<u16>(cell, 2)) * ENTRY_BYTES, pair);
    if (lanes > 2) accumulate(entries + usize(load<u16>(cell, 4)) * ENTRY_BYTES, pair);
    if (lanes > 3) accumulate(entries + usize(load<u16>(cell, 6)) * ENTRY_BYTES, pair);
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
