// Keeps each page's rows arranged by node.
// Scratch: [the sides of a split, a byte for each code][a bit for each row of a range]

import { setWord, word } from "../../node_modules/@gbt/split-core/kernels/records";
import { hessUnit } from "../../node_modules/@gbt/split-core/kernels/scoring/best-split";
import {
  NODE_DEPTH,
  NODE_DIVIDED,
  NODE_LEAST_HESS,
  NODE_LEFT,
  NODE_SPLIT,
  RANGE_DRAWN,
  RANGE_REST,
  RANGE_WORDS,
  ROW_BYTES,
  RUN_PAGE_ROWS,
  RUN_ROWS,
  RUN_SHUFFLES,
  RUN_SMALL_TREES,
  TREE_PAIRS,
  WORK_DIVIDES_LISTS,
  WORK_END_PAGE,
  WORK_FIRST_PAGE,
  WORK_NODES,
  WORK_PAIRS,
  WORK_RAISED_PAIRS,
  WORK_WORKSPACE_COUNT,
} from "../../src/whole-trees/layout";
import { codesIn, loadSplit, markSides, sideOf, wideCodes } from "./sides";
import {
  firstRowOf,
  nodeAt,
  orderOf,
  pagesOfRun,
  rangesOf,
  rightOf,
  run,
  tree,
  work,
  workspaceAt,
} from "./workspace";

const PAIR_BYTES: usize = 8;
const MARKS: usize = 65536 + 64;

/** Puts the rows of the workspace's pages in the root: as drawn, unless their pair is zero. */
export function startRows(root: usize): void {
  const rows = word(run, RUN_ROWS);
  const pairs = word(tree, TREE_PAIRS);
  let least = i32x4.splat(i32.MAX_VALUE);
  for (let page = word(work, WORK_FIRST_PAGE); page < word(work, WORK_END_PAGE); page++) {
    const first = firstRowOf(page);
    const count = min<usize>(word(run, RUN_PAGE_ROWS), rows - first);
    const own = startPage(
      pairs + first * PAIR_BYTES,
      count,
      orderOf(0, page),
      rangesOf(root, page),
    );
    least = i32x4.min_s(least, own);
  }
  least = i32x4.min_s(least, v128.shuffle<u32>(least, least, 2, 3, 0, 1));
  setWord(root, NODE_DEPTH, 0);
  setWord(root, NODE_LEAST_HESS, min(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1)));
}

/** Once every workspace has started its rows: chooses the pairs to be summed, and whether lists can be divided. */
export function choosePairs(): void {
  let least = i32.MAX_VALUE;
  for (let place: usize = 0; place < word(work, WORK_WORKSPACE_COUNT); place++)
    least = min(least, i32(word(word(workspaceAt(place), WORK_NODES), NODE_LEAST_HESS)));
  const unit = f32(hessUnit);
  const pairs = word(tree, TREE_PAIRS);
  const anyTiny = least < reinterpret<i32>(unit);
  setWord(work, WORK_PAIRS, anyTiny ? raiseHessians(pairs, word(run, RUN_ROWS), unit) : pairs);
  setWord(work, WORK_DIVIDES_LISTS, usize(least > 0));
}

/** Copies some nodes' ranges in the other workspaces' pages. */
export function fetchRanges(first: usize, end: usize): void {
  for (let place: usize = 0; place < word(work, WORK_WORKSPACE_COUNT); place++) {
    const other = workspaceAt(place);
    if (other === work) continue;
    const distance = word(other, WORK_NODES) - word(work, WORK_NODES);
    for (let id = first; id < end; id++) {
      const stop = rangesOf(nodeAt(id), word(other, WORK_END_PAGE));
      for (
        let at = rangesOf(nodeAt(id), word(other, WORK_FIRST_PAGE));
        at < stop;
        at += 4 * RANGE_WORDS
      )
        v128.store(at, v128.load(at + distance));
    }
  }
}

/** Returns the least hessians of the drawn rows by their bits, which order as positive floats do. */
// @noinline
function startPage(pairs: usize, rows: usize, order: usize, ranges: usize): v128 {
  const shuffles = word(run, RUN_SHUFFLES);
  let drawn = order;
  let rest = order + rows * ROW_BYTES;
  let least = i32x4.splat(i32.MAX_VALUE);
  let row: usize = 0;
  for (; (rows - row) % 8; row++) {
    const pair = pairs + row * PAIR_BYTES;
    if (load<u64>(pair) === 0) {
      rest -= ROW_BYTES;
      store<u16>(rest, row);
    } else {
      store<u16>(drawn, row);
      drawn += ROW_BYTES;
      least = i32x4.min_s(least, v128.load32_splat(pair, 4));
    }
  }
  const eight = i16x8.splat(8);
  let numbers = i16x8.add(i16x8.splat(i16(row)), i16x8(0, 1, 2, 3, 4, 5, 6, 7));
  let at = pairs + row * PAIR_BYTES;
  if (drawn !== rest) {
    do {
      const low = zeroPairs(at);
      const high = zeroPairs(at + 32);
      least = i32x4.min_s(least, i32x4.min_s(drawnHessians(at, low), drawnHessians(at + 32, high)));
      const bits = i16x8.bitmask(i16x8.narrow_i32x4_s(low, high));
      const step = partitionEight(numbers, bits, shuffles, drawn, rest);
      drawn += 16 - step;
      rest -= step;
      numbers = i16x8.add(numbers, eight);
      at += 8 * PAIR_BYTES;
    } while (drawn !== rest);
  }
  setWord(ranges, RANGE_DRAWN, 0);
  setWord(ranges, RANGE_DRAWN + 1, drawn - order);
  setWord(ranges, RANGE_REST, drawn - order);
  setWord(ranges, RANGE_REST + 1, word(run, RUN_SMALL_TREES) ? drawn - order : rows * ROW_BYTES);
  return least;
}

// @inline
function hessiansOfFour(pairs: usize): v128 {
  return v128.shuffle<u32>(v128.load(pairs), v128.load(pairs, 16), 1, 3, 5, 7);
}

// @inline
function zeroPairs(pairs: usize): v128 {
  const grads = v128.shuffle<u32>(v128.load(pairs), v128.load(pairs, 16), 0, 2, 4, 6);
  return i32x4.eq(v128.or(grads, hessiansOfFour(pairs)), i32x4.splat(0));
}

/** With i32.MAX_VALUE for the rows that are not drawn. */
// @inline
function drawnHessians(pairs: usize, isZero: v128): v128 {
  return v128.or(hessiansOfFour(pairs), i32x4.shr_u(isZero, 1));
}

/** Returns a copy of the pairs in which a positive hessian is at least one unit. */
function raiseHessians(pairs: usize, rows: usize, unit: f32): usize {
  const copy = word(work, WORK_RAISED_PAIRS);
  for (let at: usize = 0; at < rows * PAIR_BYTES; at += PAIR_BYTES) {
    const hess = load<f32>(pairs + at, 4);
    store<f32>(copy + at, load<f32>(pairs + at));
    store<f32>(copy + at, hess > 0 && hess < unit ? unit : hess, 4);
  }
  return copy;
}

/**
 * Writes eight rows at both ends of a gap: those whose bit is set belong at the right. The gap is a
 * multiple of eight rows, so neither write spoils the other. Returns the bytes that the right gains.
 */
// @inline
function partitionEight(rows: v128, bits: i32, shuffles: usize, left: usize, right: usize): usize {
  const arranged = i8x16.swizzle(rows, v128.load(shuffles + (bits << 4)));
  v128.store(left, arranged);
  v128.store(right - 16, arranged);
  return popcnt(bits) * ROW_BYTES;
}

export function drawnRows(node: usize): usize {
  let bytes: usize = 0;
  for (let page: usize = 0; page < pagesOfRun(); page++)
    bytes += word(rangesOf(node, page), RANGE_DRAWN + 1) - word(rangesOf(node, page), RANGE_DRAWN);
  return bytes / ROW_BYTES;
}

/** Moves a split node's rows in the workspace's pages to its children's ranges, in the next depth's array. */
export function divideRows(scratch: usize, node: usize): void {
  loadSplit(scratch, word(node, NODE_SPLIT));
  const depth = word(node, NODE_DEPTH);
  const left = word(node, NODE_LEFT);
  for (let page = word(work, WORK_FIRST_PAGE); page < word(work, WORK_END_PAGE); page++) {
    for (let range = RANGE_DRAWN; range <= RANGE_REST; range += RANGE_REST - RANGE_DRAWN) {
      const start = word(rangesOf(node, page), range);
      const end = word(rangesOf(node, page), range + 1);
      const from = orderOf(depth, page) + start;
      const to = orderOf(depth + 1, page) + start;
      const middle =
        start + (start < end ? partition(scratch, from, to, end - start, codesIn(page)) : 0);
      setWord(rangesOf(left, page), range, start);
      setWord(rangesOf(left, page), range + 1, middle);
      setWord(rangesOf(rightOf(left), page), range, middle);
      setWord(rangesOf(rightOf(left), page), range + 1, end);
    }
  }
  setWord(node, NODE_DIVIDED, 1);
}

/** Fills the target from both ends, and returns the bytes at its left. */
// @noinline
function partition(scratch: usize, from: usize, to: usize, bytes: usize, codes: usize): usize {
  let left = to;
  let right = to + bytes;
  let at = from;
  for (; (right - left) % 16; at += ROW_BYTES) {
    const row = usize(load<u16>(at));
    const step =
      (wideCodes ? sideOf<u16>(row, codes, scratch) : sideOf<u8>(row, codes, scratch)) * ROW_BYTES;
    store<u16>(left, row);
    store<u16>(right - ROW_BYTES, row);
    left += usize(ROW_BYTES) - step;
    right -= step;
  }
  if (left === right) return left - to;
  // Two short loops are faster than one that does both.
  let mark = scratch + MARKS;
  markSides(at, from + bytes, codes, scratch, mark);
  const shuffles = word(run, RUN_SHUFFLES);
  do {
    const step = partitionEight(v128.load(at), load<u8>(mark++), shuffles, left, right);
    left += 16 - step;
    right -= step;
    at += 16;
  } while (left !== right);
  return left - to;
}
