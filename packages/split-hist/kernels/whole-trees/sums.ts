// Adds a node's drawn rows to the workspace's histogram.
import { recordAt, word } from "../../node_modules/@gbt/split-core/kernels/records";
import { ENTRY_BYTES } from "../../node_modules/@gbt/split-core/src/layout";
import { GROUP_CELLS, GROUP_ENTRIES, GROUP_LANES, GROUP_WIDE, GROUP_WORDS, LANE_BYTES, NODE_DEPTH, NODE_DRAWN, NODE_DRAWN_END, SPREAD_FIRST, SPREAD_FROM, SPREAD_SECOND, SPREAD_WORDS, WORK_GROUPS, WORK_GROUPS_USED, WORK_GROUP_COUNT, WORK_HISTOGRAM, WORK_PAIRS, WORK_SPREADS, WORK_SPREAD_COUNT } from "../../src/whole-trees/layout";
import { ROUNDER } from "../../node_modules/@gbt/split-core/kernels/widen";
import { accumulate } from "../sweeps";
import { orderAt, scalesOfTree, work } from "./workspace";

export function sumRows(node: usize): void {
  const order = orderAt(word(node, NODE_DEPTH));
  const first = order + word(node, NODE_DRAWN);
  const end = order + word(node, NODE_DRAWN_END);
  if (first === end) return;
  const histogram = word(work, WORK_HISTOGRAM);
  for (let index: usize = 0; index < word(work, WORK_GROUP_COUNT); index++) {
    if (!word(word(work, WORK_GROUPS_USED), i32(index))) continue;
    const group = recordAt(word(work, WORK_GROUPS), index, GROUP_WORDS);
    const cells = word(group, GROUP_CELLS);
    const lanes = word(group, GROUP_LANES);
    const entries = histogram + word(group, GROUP_ENTRIES);
    if (word(group, GROUP_WIDE)) sweepWide(first, end, cells, lanes, entries);
    else if (lanes === 1) sweep1(first, end, cells, entries);
    else if (lanes === 2) sweep2(first, end, cells, entries);
    else if (lanes === 3) sweep3(first, end, cells, entries);
    else if (lanes === 4) sweep4(first, end, cells, entries);
    else if (lanes === 5) sweep5(first, end, cells, entries);
    else if (lanes === 6) sweep6(first, end, cells, entries);
    else if (lanes === 7) sweep7(first, end, cells, entries);
    else sweep8(first, end, cells, entries);
  }
  spread(histogram, word(work, WORK_SPREADS), word(work, WORK_SPREAD_COUNT));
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
function sweep(first: usize, end: usize, cells: usize, entries: usize, lanes: usize): void {
  const pairs = word(work, WORK_PAIRS);
  const scales = scalesOfTree();
  const rounder = f64x2.splat(ROUNDER);
  let at = first;
  do {
    const row = load<usize>(at);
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
    at += 4;
  } while (at < end);
}

// @noinline
function sweep1(first: usize, end: usize, cells: usize, entries: usize): void {
  sweep(first, end, cells, entries, 1);
}

// @noinline
function sweep2(first: usize, end: usize, cells: usize, entries: usize): void {
  sweep(first, end, cells, entries, 2);
}

// @noinline
function sweep3(first: usize, end: usize, cells: usize, entries: usize): void {
  sweep(first, end, cells, entries, 3);
}

// @noinline
function sweep4(first: usize, end: usize, cells: usize, entries: usize): void {
  sweep(first, end, cells, entries, 4);
}

// @noinline
function sweep5(first: usize, end: usize, cells: usize, entries: usize): void {
  sweep(first, end, cells, entries, 5);
}

// @noinline
function sweep6(first: usize, end: usize, cells: usize, entries: usize): void {
  sweep(first, end, cells, entries, 6);
}

// @noinline
function sweep7(first: usize, end: usize, cells: usize, entries: usize): void {
  sweep(first, end, cells, entries, 7);
}

// @noinline
function sweep8(first: usize, end: usize, cells: usize, entries: usize): void {
  sweep(first, end, cells, entries, 8);
}

// @noinline
function sweepWide(first: usize, end: usize, cells: usize, lanes: usize, entries: usize): void {
  const pairs = word(work, WORK_PAIRS);
  const scales = scalesOfTree();
  const rounder = f64x2.splat(ROUNDER);
  const stride = lanes << 1;
  let at = first;
  do {
    const row = load<usize>(at);
    const pair = widened(pairs + (row << 3), scales, rounder);
    const cell = cells + row * stride;
    accumulate(entries + usize(load<u16>(cell)) * ENTRY_BYTES, pair);
    if (lanes > 1) accumulate(entries + usize(load<u16>(cell, 2)) * ENTRY_BYTES, pair);
    if (lanes > 2) accumulate(entries + usize(load<u16>(cell, 4)) * ENTRY_BYTES, pair);
    if (lanes > 3) accumulate(entries + usize(load<u16>(cell, 6)) * ENTRY_BYTES, pair);
    at += 4;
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
