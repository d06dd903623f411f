// Takes many dense rows down one tree by dividing a list of them at each split. Each loop then knows
// its kind of split, and has no branch that depends on a row.
//
// Room: [a byte for each code of a split: 1 if it goes right][two lists of row numbers, a word each]
import {
  CATEGORICAL,
  DETAIL,
  LEFT,
  LISTED_RIGHT,
  MISSING_RIGHT,
  NODE_WORDS,
  RIGHT,
  RULE,
  SET_CODES,
  SET_LENGTH,
  SET_LEVELS,
  UNSEEN_MISSING,
  ZERO_IS_MISSING,
} from "../src/trees/layout";
import { childOf, featureOf, thresholdSide, word } from "./splits";

/** Splits on more categories than this take no table. */
const MOST_LEVELS: usize = 65536;
const LISTS: usize = MOST_LEVELS + 64;
/** Fewer rows than this, or than one for so many categories, go on one by one. So do all below this depth. */
const FEW_ROWS: usize = 6;
const LEVELS_PER_ROW: usize = 512;
const MOST_DEPTH: usize = 64;

let sides: usize = 0;
let reached: usize = 0;
let nodes: usize = 0;
let numbers: usize = 0;
let sets: usize = 0;
let unseen: i32 = 0;
let values: usize = 0;
let stride: usize = 0;

/** Says where the forest and the rows are, and where to write the node that each row reaches. */
export function startPartitions(
  room: usize,
  out: usize,
  forestNodes: usize,
  forestNumbers: usize,
  forestSets: usize,
  unseenRule: i32,
  rowValues: usize,
  columns: usize,
): void {
  sides = room;
  reached = out;
  nodes = forestNodes;
  numbers = forestNumbers;
  sets = forestSets;
  unseen = unseenRule;
  values = rowValues;
  stride = columns << 2;
}

export function partitionTree(root: usize, rows: usize): void {
  const list = sides + LISTS;
  for (let row: usize = 0; row < rows; row++) store<u32>(list + (row << 2), row);
  divide(root, list, list + (rows << 2), rows << 2, 0);
}

/** The node's rows are listed at `from`, and `to` has room for as many. */
function divide(node: usize, from: usize, to: usize, bytes: usize, depth: usize): void {
  const record = nodes + node * NODE_WORDS * 4;
  const end = from + bytes;
  if (word(record, LEFT) === node) {
    const out = reached;
    for (let at = from; at < end; at += 4) store<u32>(out + (load<usize>(at) << 2), node);
    return;
  }
  if (bytes < 4 * FEW_ROWS || depth === MOST_DEPTH) {
    for (let at = from; at < end; at += 4) walkAlone(node, load<usize>(at));
    return;
  }
  const rule = i32(word(record, RULE));
  const column = values + (featureOf(nodes, node) << 2);
  const set = sets + (word(record, DETAIL) << 2);
  let middle: usize;
  if (!(rule & (CATEGORICAL | ZERO_IS_MISSING)))
    middle = byThreshold(from, end, to, column, load<f64>(numbers + (node << 3)), rule);
  else if (rule & CATEGORICAL && suitsTable(word(set, SET_LEVELS), bytes >> 2))
    middle = byCategory(from, end, to, column, writeSides(set, rule));
  else middle = byAnyRule(from, end, to, column, node);
  const leftBytes = middle - to;
  divide(word(record, LEFT), to, from, leftBytes, depth + 1);
  divide(word(record, RIGHT), middle, from + leftBytes, bytes - leftBytes, depth + 1);
}

// @inline
function suitsTable(levels: usize, rows: usize): bool {
  return unseen === UNSEEN_MISSING && levels <= min(MOST_LEVELS, rows * LEVELS_PER_ROW);
}

function walkAlone(first: usize, row: usize): void {
  const own = values + row * stride;
  let node = first;
  while (word(nodes + node * NODE_WORDS * 4, LEFT) !== node)
    node = childOf(
      node,
      load<f32>(own + (featureOf(nodes, node) << 2)),
      nodes,
      numbers,
      sets,
      unseen,
    );
  store<u32>(reached + (row << 2), node);
}

/** Returns the levels. The byte after theirs is for missing and unseen values. */
function writeSides(set: usize, rule: i32): usize {
  const table = sides;
  const levels = word(set, SET_LEVELS);
  const listed = i32((rule & LISTED_RIGHT) !== 0);
  for (let code: usize = 0; code < levels; code += 16)
    v128.store(table + code, i8x16.splat(i8(1 - listed)));
  for (let i = 0; i < i32(word(set, SET_LENGTH)); i++)
    store<u8>(table + min(levels, word(set, SET_CODES + i)), listed);
  store<u8>(table + levels, rule & MISSING_RIGHT);
  return levels;
}

// The three below fill `to` from both ends, and return where those meet. A row is written at both,
// and kept by moving on.

// @noinline
function byThreshold(
  first: usize,
  end: usize,
  to: usize,
  column: usize,
  threshold: f64,
  rule: i32,
): usize {
  const step = stride;
  let left = to;
  let right = to + (end - first) - 4;
  for (let at = first; at < end; at += 4) {
    const row = load<usize>(at);
    const moved = usize(thresholdSide(load<f32>(column + row * step), threshold, rule)) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += 4 - moved;
    right -= moved;
  }
  return left;
}

/** Added to a whole number below it, 2²³ leaves that number in a float32's mantissa. */
const CARRIER: f32 = 8388608;

// @noinline
function byCategory(first: usize, end: usize, to: usize, column: usize, levels: usize): usize {
  const step = stride;
  const table = sides;
  const carrier = f32x4.splat(CARRIER);
  const missing = i32x4.splat(i32(levels));
  let left = to;
  let right = to + (end - first) - 4;
  let at = first;
  do {
    const row = load<usize>(at);
    const value = v128.load32_zero(column + row * step);
    const carried = f32x4.add(value, carrier);
    const notWhole = f32x4.ne(f32x4.sub(carried, carrier), value);
    const code = i32x4.min_u(v128.or(i32x4.sub(carried, carrier), notWhole), missing);
    const moved = usize(load<u8>(table + i32x4.extract_lane(code, 0))) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += 4 - moved;
    right -= moved;
    at += 4;
  } while (at < end);
  return left;
}

function byAnyRule(first: usize, end: usize, to: usize, column: usize, node: usize): usize {
  const leftChild = word(nodes + node * NODE_WORDS * 4, LEFT);
  let left = to;
  let right = to + (end - first) - 4;
  for (let at = first; at < end; at += 4) {
    const row = load<usize>(at);
    const child = childOf(node, load<f32>(column + row * stride), nodes, numbers, sets, unseen);
    const moved = usize(child !== leftChild) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    left += 4 - moved;
    right -= moved;
  }
  return left;
}
