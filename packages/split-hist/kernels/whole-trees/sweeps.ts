// The innermost loops: each adds some rows' pairs to the entries of one group's lanes.

import { word } from "../../node_modules/@gbt/split-core/kernels/records";
import { countMask } from "../../node_modules/@gbt/split-core/kernels/scoring/best-split";
import { originOf, ROUNDER } from "../../node_modules/@gbt/split-core/kernels/widen";
import { ENTRY_BYTES } from "../../node_modules/@gbt/split-core/src/scoring/layout";
import {
  GROUP_CELL,
  GROUP_ENTRIES,
  GROUP_LANES,
  GROUP_WIDE,
  LANE_BYTES,
  ROW_BYTES,
  WORK_HISTOGRAM,
} from "../../src/whole-trees/layout";
import { accumulate } from "../nodes/sweeps";
import { scalesOfTree, work } from "./workspace";

/** The rows' numbers lie from `first` to `end`, and count from `pairs` and from `slab`. */
export function sweepGroup(
  group: usize,
  first: usize,
  end: usize,
  pairs: usize,
  slab: usize,
  stride: usize,
): void {
  const lanes = word(group, GROUP_LANES);
  const cells = slab + word(group, GROUP_CELL);
  const entries = word(work, WORK_HISTOGRAM) + word(group, GROUP_ENTRIES);
  if (word(group, GROUP_WIDE)) sweepWide(first, end, pairs, cells, stride, lanes, entries);
  else if (lanes === 1) sweep1(first, end, pairs, cells, stride, entries);
  else if (lanes === 2) sweep2(first, end, pairs, cells, stride, entries);
  else if (lanes === 3) sweep3(first, end, pairs, cells, stride, entries);
  else if (lanes === 4) sweep4(first, end, pairs, cells, stride, entries);
  else if (lanes === 5) sweep5(first, end, pairs, cells, stride, entries);
  else if (lanes === 6) sweep6(first, end, pairs, cells, stride, entries);
  else if (lanes === 7) sweep7(first, end, pairs, cells, stride, entries);
  else sweep8(first, end, pairs, cells, stride, entries);
}

/** `widen` of @gbt/split-core, for pairs in which no hessian needs raising. */
// @inline
function widenPlain(pair: usize, scales: v128, rounder: v128, origin: v128): v128 {
  const scaled = f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(pair)), scales);
  return i64x2.sub(f64x2.add(scaled, rounder), origin);
}

// @inline
function entryOf(cell: usize, lane: usize, entries: usize): usize {
  return entries + usize(load<u8>(cell + lane)) * ENTRY_BYTES + lane * LANE_BYTES;
}

// @inline
function wideEntryOf(cell: usize, lane: usize, entries: usize): usize {
  return entries + usize(load<u16>(cell + 2 * lane)) * ENTRY_BYTES;
}

/** `lanes` is a constant wherever this is inlined. */
// @inline
function sweep(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  entries: usize,
  lanes: usize,
): void {
  const scales = scalesOfTree();
  const rounder = f64x2.splat(ROUNDER);
  const origin = originOf(countMask !== 0);
  let at = first;
  if ((end - first) & ROW_BYTES) {
    const row = usize(load<u16>(at));
    addRow(
      cells + row * stride,
      widenPlain(pairs + (row << 3), scales, rounder, origin),
      entries,
      lanes,
    );
    at += ROW_BYTES;
  }
  if (at === end) return;
  do {
    const row = usize(load<u16>(at));
    const next = usize(load<u16>(at, ROW_BYTES));
    const pair = widenPlain(pairs + (row << 3), scales, rounder, origin);
    const nextPair = widenPlain(pairs + (next << 3), scales, rounder, origin);
    addRow(cells + row * stride, pair, entries, lanes);
    addRow(cells + next * stride, nextPair, entries, lanes);
    at += 2 * ROW_BYTES;
  } while (at < end);
}

// @inline
function addRow(cell: usize, pair: v128, entries: usize, lanes: usize): void {
  accumulate(entryOf(cell, 0, entries), pair);
  if (lanes > 1) accumulate(entryOf(cell, 1, entries), pair);
  if (lanes > 2) accumulate(entryOf(cell, 2, entries), pair);
  if (lanes > 3) accumulate(entryOf(cell, 3, entries), pair);
  if (lanes > 4) accumulate(entryOf(cell, 4, entries), pair);
  if (lanes > 5) accumulate(entryOf(cell, 5, entries), pair);
  if (lanes > 6) accumulate(entryOf(cell, 6, entries), pair);
  if (lanes > 7) accumulate(entryOf(cell, 7, entries), pair);
}

// @noinline
function sweep1(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  entries: usize,
): void {
  sweep(first, end, pairs, cells, stride, entries, 1);
}

// @noinline
function sweep2(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  entries: usize,
): void {
  sweep(first, end, pairs, cells, stride, entries, 2);
}

// @noinline
function sweep3(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  entries: usize,
): void {
  sweep(first, end, pairs, cells, stride, entries, 3);
}

// @noinline
function sweep4(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  entries: usize,
): void {
  sweep(first, end, pairs, cells, stride, entries, 4);
}

// @noinline
function sweep5(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  entries: usize,
): void {
  sweep(first, end, pairs, cells, stride, entries, 5);
}

// @noinline
function sweep6(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  entries: usize,
): void {
  sweep(first, end, pairs, cells, stride, entries, 6);
}

// @noinline
function sweep7(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  entries: usize,
): void {
  sweep(first, end, pairs, cells, stride, entries, 7);
}

// @noinline
function sweep8(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  entries: usize,
): void {
  sweep(first, end, pairs, cells, stride, entries, 8);
}

// @noinline
function sweepWide(
  first: usize,
  end: usize,
  pairs: usize,
  cells: usize,
  stride: usize,
  lanes: usize,
  entries: usize,
): void {
  const scales = scalesOfTree();
  const rounder = f64x2.splat(ROUNDER);
  const origin = originOf(countMask !== 0);
  let at = first;
  do {
    const row = usize(load<u16>(at));
    const pair = widenPlain(pairs + (row << 3), scales, rounder, origin);
    const cell = cells + row * stride;
    accumulate(wideEntryOf(cell, 0, entries), pair);
    if (lanes > 1) accumulate(wideEntryOf(cell, 1, entries), pair);
    if (lanes > 2) accumulate(wideEntryOf(cell, 2, entries), pair);
    if (lanes > 3) accumulate(wideEntryOf(cell, 3, entries), pair);
    if (lanes > 4) {
      accumulate(wideEntryOf(cell, 4, entries), pair);
      if (lanes > 5) accumulate(wideEntryOf(cell, 5, entries), pair);
      if (lanes > 6) accumulate(wideEntryOf(cell, 6, entries), pair);
      if (lanes > 7) accumulate(wideEntryOf(cell, 7, entries), pair);
    }
    at += ROW_BYTES;
  } while (at < end);
}
