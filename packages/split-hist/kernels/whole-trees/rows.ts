// Keeps the rows arranged by node, and adds leaf values to their margins.
// Scratch holds a byte for each code of the feature that is split on: 1 if it goes right.
import { getFloat, setWord, word } from "../../node_modules/@gbt/split-core/kernels/records";
import { hessUnit } from "../../node_modules/@gbt/split-core/kernels/best-split";
import { RESULT_CODES, RESULT_COUNT, RESULT_FEATURE, RESULT_LEFT_HESS, RESULT_LISTED_RIGHT, RESULT_MET_MISSING, RESULT_MISSING_LEFT, RESULT_RIGHT_HESS } from "../../node_modules/@gbt/split-core/src/layout";
import { COLUMN_BINS, COLUMN_CATEGORICAL, COLUMN_CODES, COLUMN_WIDE, NODE_DEPTH, NODE_DIVIDED, NODE_DRAWN, NODE_DRAWN_END, NODE_LEFT, NODE_REST, NODE_REST_END, NODE_SPLIT, RUN_HEAVIER, RUN_MARGIN_STRIDE, RUN_ROWS, RUN_SHUFFLES, TREE_MARGINS, TREE_PAIRS, WORK_DIVIDES_LISTS, WORK_PAIRS, WORK_RAISED_PAIRS } from "../../src/whole-trees/layout";
import { columnOf, orderAt, rightOf, run, tree, work } from "./workspace";

const ROW_BYTES: usize = 4;
const PAIR_BYTES: usize = 8;

/**
 * Puts every row in the root: as drawn, unless its pair is zero. Chooses the pairs to be summed,
 * and notes whether lists can be divided.
 */
// @noinline
export function startRows(root: usize): void {
  const rows = word(run, RUN_ROWS);
  const order = orderAt(0);
  const pairs = word(tree, TREE_PAIRS);
  const shuffles = word(run, RUN_SHUFFLES);
  let drawn = order;
  let rest = order + rows * ROW_BYTES;
  // Hessians are compared by their bits, which order as positive floats do.
  let least = i32x4.splat(i32.MAX_VALUE);
  let row: usize = 0;
  for (; (rows - row) % 4; row++) {
    const pair = pairs + row * PAIR_BYTES;
    if (load<u64>(pair) === 0) {
      rest -= ROW_BYTES;
      store<u32>(rest, row);
    } else {
      store<u32>(drawn, row);
      drawn += ROW_BYTES;
      least = i32x4.min_s(least, v128.load32_splat(pair, 4));
    }
  }
  const four = i32x4.splat(4);
  let numbers = i32x4.add(i32x4.splat(i32(row)), i32x4(0, 1, 2, 3));
  for (let at = pairs + row * PAIR_BYTES; drawn !== rest; at += 4 * PAIR_BYTES) {
    const hess = v128.shuffle<u32>(v128.load(at), v128.load(at, 16), 1, 3, 5, 7);
    const grads = v128.shuffle<u32>(v128.load(at), v128.load(at, 16), 0, 2, 4, 6);
    const isZero = i32x4.eq(v128.or(grads, hess), i32x4.splat(0));
    least = i32x4.min_s(least, v128.or(hess, i32x4.shr_u(isZero, 1)));
    const bits = i32x4.bitmask(isZero);
    const arranged = i8x16.swizzle(numbers, v128.load(shuffles + (bits << 4)));
    v128.store(drawn, arranged);
    v128.store(rest - 16, arranged);
    const step = popcnt(bits) << 2;
    drawn += 16 - step;
    rest -= step;
    numbers = i32x4.add(numbers, four);
  }
  setWord(root, NODE_DRAWN, 0);
  setWord(root, NODE_DRAWN_END, drawn - order);
  setWord(root, NODE_REST, drawn - order);
  setWord(root, NODE_REST_END, rows * ROW_BYTES);

  const unit = f32(hessUnit);
  const anyTiny = v128.any_true(i32x4.lt_s(least, f32x4.splat(unit)));
  setWord(work, WORK_PAIRS, anyTiny ? raiseHessians(pairs, rows, unit) : pairs);
  setWord(work, WORK_DIVIDES_LISTS, usize(i32x4.all_true(i32x4.gt_s(least, i32x4.splat(0)))));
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

// @inline
export function drawnRows(node: usize): usize {
  return (word(node, NODE_DRAWN_END) - word(node, NODE_DRAWN)) / ROW_BYTES;
}

export function sendsMissingLeft(split: usize): bool {
  return word(run, RUN_HEAVIER) && getFloat(split, RESULT_MET_MISSING) === 0
    ? getFloat(split, RESULT_LEFT_HESS) > getFloat(split, RESULT_RIGHT_HESS)
    : getFloat(split, RESULT_MISSING_LEFT) !== 0;
}

/** Returns the record of the split's column. */
function writeSides(sides: usize, split: usize): usize {
  const column = columnOf(usize(getFloat(split, RESULT_FEATURE)));
  const bins = word(column, COLUMN_BINS);
  const count = usize(getFloat(split, RESULT_COUNT));
  if (word(column, COLUMN_CATEGORICAL)) {
    const listed = i32(getFloat(split, RESULT_LISTED_RIGHT));
    fill(sides, sides + bins, 1 - listed);
    for (let i: usize = 0; i < count; i++)
      store<u8>(sides + load<u16>(split + (i << 1), RESULT_CODES * 8), listed);
  } else {
    fill(sides, sides + count, 0);
    fill(sides + count, sides + bins, 1);
  }
  store<u8>(sides + bins, !sendsMissingLeft(split));
  return column;
}

// @inline
function fill(first: usize, end: usize, byte: i32): void {
  for (let at = first; at < end; at += 16) v128.store(at, i8x16.splat(i8(byte)));
}

// @inline
function sideOf<Code>(row: usize, codes: usize, sides: usize): usize {
  return load<u8>(sides + usize(load<Code>(codes + row * sizeof<Code>())));
}

/** Moves a split node's rows to its children's ranges, in the next depth's array. */
export function divideRows(scratch: usize, node: usize): void {
  const column = writeSides(scratch, word(node, NODE_SPLIT));
  divideRange(scratch, node, column, NODE_DRAWN);
  divideRange(scratch, node, column, NODE_REST);
  setWord(node, NODE_DIVIDED, 1);
}

function divideRange(sides: usize, node: usize, column: usize, range: i32): void {
  const start = word(node, range);
  const end = word(node, range + 1);
  const from = orderAt(word(node, NODE_DEPTH)) + start;
  const to = orderAt(word(node, NODE_DEPTH) + 1) + start;
  const codes = word(column, COLUMN_CODES);
  const leftBytes = word(column, COLUMN_WIDE)
    ? partition<u16>(from, to, end - start, codes, sides)
    : partition<u8>(from, to, end - start, codes, sides);
  const left = word(node, NODE_LEFT);
  setWord(left, range, start);
  setWord(left, range + 1, start + leftBytes);
  setWord(rightOf(left), range, start + leftBytes);
  setWord(rightOf(left), range + 1, end);
}

/**
 * Fills the target from both ends, and returns the bytes at its left. Rows are written at both, and
 * kept by moving on. The gap is a multiple of four rows, so neither write spoils the other.
 */
// @noinline
function partition<Code>(from: usize, to: usize, bytes: usize, codes: usize, sides: usize): usize {
  const shuffles = word(run, RUN_SHUFFLES);
  const end = from + bytes;
  let left = to;
  let right = to + bytes;
  let at = from;
  for (; (end - at) & 15; at += ROW_BYTES) {
    const row = load<usize>(at);
    const step = sideOf<Code>(row, codes, sides) * ROW_BYTES;
    store<u32>(left, row);
    store<u32>(right - ROW_BYTES, row);
    left += ROW_BYTES - step;
    right -= step;
  }
  for (; at < end; at += 16) {
    const bits =
      sideOf<Code>(load<usize>(at), codes, sides) +
      2 * sideOf<Code>(load<usize>(at, 4), codes, sides) +
      4 *
        (sideOf<Code>(load<usize>(at, 8), codes, sides) +
          2 * sideOf<Code>(load<usize>(at, 12), codes, sides));
    const rows = i8x16.swizzle(v128.load(at), v128.load(shuffles + (bits << 4)));
    v128.store(left, rows);
    v128.store(right - 16, rows);
    const step = popcnt(bits) * ROW_BYTES;
    left += 16 - step;
    right -= step;
  }
  return left - to;
}

export function addLeaf(node: usize, value: f32): void {
  const order = orderAt(word(node, NODE_DEPTH));
  addToAll(order + word(node, NODE_DRAWN), order + word(node, NODE_DRAWN_END), value);
  addToAll(order + word(node, NODE_REST), order + word(node, NODE_REST_END), value);
}

// @noinline
function addToAll(first: usize, end: usize, value: f32): void {
  const margins = word(tree, TREE_MARGINS);
  const stride = word(run, RUN_MARGIN_STRIDE);
  for (let at = first; at < end; at += ROW_BYTES) {
    const margin = margins + load<usize>(at) * stride;
    store<f32>(margin, load<f32>(margin) + value);
  }
}

/** For a node whose children are leaves, and whose rows were never divided. */
export function addLeafPair(scratch: usize, node: usize, left: f32, right: f32): void {
  const sides = scratch + 8;
  store<f32>(scratch, left);
  store<f32>(scratch, right, 4);
  const column = writeSides(sides, word(node, NODE_SPLIT));
  const order = orderAt(word(node, NODE_DEPTH));
  const codes = word(column, COLUMN_CODES);
  for (let range = NODE_DRAWN; range <= NODE_REST; range += NODE_REST - NODE_DRAWN) {
    const first = order + word(node, range);
    const end = order + word(node, range + 1);
    if (word(column, COLUMN_WIDE)) addBySide<u16>(first, end, codes, sides, scratch);
    else addBySide<u8>(first, end, codes, sides, scratch);
  }
}

// @noinline
function addBySide<Code>(
  first: usize,
  end: usize,
  codes: usize,
  sides: usize,
  values: usize,
): void {
  const margins = word(tree, TREE_MARGINS);
  const stride = word(run, RUN_MARGIN_STRIDE);
  for (let at = first; at < end; at += ROW_BYTES) {
    const row = load<usize>(at);
    const value = load<f32>(values + (sideOf<Code>(row, codes, sides) << 2));
    store<f32>(margins + row * stride, load<f32>(margins + row * stride) + value);
  }
}
