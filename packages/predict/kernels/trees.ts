// Scratch: [PARTS frontier indices a row, a byte each][BLOCK_ROWS margins per output][the columns of ranks]
// Lanes past the last row hold any rank. Every rank leads to a leaf, and their margins are not read.
import { word } from "../node_modules/@gbt/model/kernels/splits";
import {
  BLOCK_ROWS,
  FOREST_TREE_COUNT,
  FOREST_TREES,
  FOREST_WIDE,
  FRONTIER,
  LOOKUP_WORDS,
  NODE_BYTES,
  PARTS,
  TREE_LOOKUP_COUNT,
  TREE_LOOKUPS,
  TREE_NODES,
  TREE_OUTPUT,
  TREE_STEPS,
  TREE_VALUES,
  TREE_WIDTH,
  TREE_WORDS,
} from "../src/ranked/layout";
import { lookUp } from "./lookups";
import { completeRanks, rankDense, rankSparse } from "./ranks";

const PLANE_BYTES: usize = BLOCK_ROWS * 8;
/** In a deeper tree than this, most rows reach their leaf long before the last step. */
const FEW_STEPS: usize = 4;

/** Like `walkRows`, for at most BLOCK_ROWS rows and a ranked forest. */
export function walkRanked(
  scratch: usize,
  forest: usize,
  values: usize,
  columns: usize,
  offsets: usize,
  indices: usize,
  absent: f32,
  rows: usize,
  out: usize,
  outputs: usize,
): void {
  const planes = scratch + PARTS * BLOCK_ROWS;
  const ranks = planes + outputs * PLANE_BYTES;
  const wide = word(forest, FOREST_WIDE) !== 0;
  if (offsets) rankSparse(ranks, forest, values, offsets, indices, absent, rows);
  else rankDense(ranks, forest, values, columns, rows);
  completeRanks(ranks, forest, rows);
  copyMargins(planes, out, rows, outputs, wide, false);

  let tree = forest + word(forest, FOREST_TREES);
  for (let left = word(forest, FOREST_TREE_COUNT); left > 0; left--, tree += TREE_WORDS * 4) {
    for (let index: usize = 0; index < word(tree, TREE_LOOKUP_COUNT); index++)
      lookUp(forest, forest + word(tree, TREE_LOOKUPS) + index * LOOKUP_WORDS * 4, ranks, rows);
    const top = forest + word(tree, TREE_NODES);
    reachFrontier(scratch, top, ranks, rows);
    const plane = planes + word(tree, TREE_OUTPUT) * PLANE_BYTES;
    const frontier = top + FRONTIER * NODE_BYTES;
    if (wide || word(tree, TREE_WIDTH) > 1)
      addAnyLeaves(scratch, frontier, tree, ranks, rows, plane, wide);
    else addSingleLeaves(scratch, frontier, tree, ranks, rows, plane);
  }
  copyMargins(planes, out, rows, outputs, wide, true);
}

function copyMargins(
  planes: usize,
  out: usize,
  rows: usize,
  outputs: usize,
  wide: bool,
  back: bool,
): void {
  for (let output: usize = 0; output < outputs; output++) {
    const plane = planes + output * PLANE_BYTES;
    for (let row: usize = 0, at = out + (output << 3); row < rows; row++, at += outputs << 3) {
      if (back)
        store<f64>(at, wide ? load<f64>(plane + (row << 3)) : load<f32>(plane + (row << 2)));
      else if (wide) store<f64>(plane + (row << 3), load<f64>(at));
      else store<f32>(plane + (row << 2), f32(load<f64>(at)));
    }
  }
}

// @inline
function columnOf(top: usize, node: usize, ranks: usize): usize {
  return ranks + load<usize>(top + node * NODE_BYTES);
}

// @inline
function limitOf(top: usize, node: usize): v128 {
  return v128.load8_splat(top + node * NODE_BYTES, 4);
}

/** All ones in the lanes whose row goes right. */
// @inline
function goesRight(ranks: usize, limit: v128): v128 {
  return i8x16.gt_s(v128.load(ranks), limit);
}

/** Every frontier index on the right is above every one on the left. */
// @inline
function either(isRight: v128, left: v128, right: v128): v128 {
  return i8x16.max_u(left, v128.and(right, isRight));
}

/**
 * Writes the frontier index that each row would reach from a node three levels above it. Taking
 * seven splits at a time lets all their columns and limits stay in registers.
 */
// @noinline
function reachFrom(reached: usize, top: usize, node: usize, ranks: usize, rows: usize): void {
  const column = columnOf(top, node, ranks);
  const limit = limitOf(top, node);
  const columnL = columnOf(top, 2 * node, ranks);
  const limitL = limitOf(top, 2 * node);
  const columnR = columnOf(top, 2 * node + 1, ranks);
  const limitR = limitOf(top, 2 * node + 1);
  const columnLL = columnOf(top, 4 * node, ranks);
  const limitLL = limitOf(top, 4 * node);
  const columnLR = columnOf(top, 4 * node + 1, ranks);
  const limitLR = limitOf(top, 4 * node + 1);
  const columnRL = columnOf(top, 4 * node + 2, ranks);
  const limitRL = limitOf(top, 4 * node + 2);
  const columnRR = columnOf(top, 4 * node + 3, ranks);
  const limitRR = limitOf(top, 4 * node + 3);
  const first = i8x16.splat(i8(8 * node - FRONTIER));
  const third = i8x16.splat(i8(8 * node - FRONTIER + 2));
  const four = i8x16.splat(4);
  for (let row: usize = 0; row < rows; row += 16) {
    const left = either(
      goesRight(columnL + row, limitL),
      i8x16.sub(first, goesRight(columnLL + row, limitLL)),
      i8x16.sub(third, goesRight(columnLR + row, limitLR)),
    );
    const right = either(
      goesRight(columnR + row, limitR),
      i8x16.sub(first, goesRight(columnRL + row, limitRL)),
      i8x16.sub(third, goesRight(columnRR + row, limitRR)),
    );
    v128.store(reached + row, either(goesRight(column + row, limit), left, i8x16.add(right, four)));
  }
}

/** Works out the four lower parts of the top, then chooses among them by its first three splits. */
// @noinline
function reachFrontier(reached: usize, top: usize, ranks: usize, rows: usize): void {
  for (let part: usize = 0; part < usize(PARTS); part++)
    reachFrom(reached + part * BLOCK_ROWS, top, usize(PARTS) + part, ranks, rows);
  const column = columnOf(top, 1, ranks);
  const limit = limitOf(top, 1);
  const columnL = columnOf(top, 2, ranks);
  const limitL = limitOf(top, 2);
  const columnR = columnOf(top, 3, ranks);
  const limitR = limitOf(top, 3);
  for (let row: usize = 0; row < rows; row += 16) {
    const at = reached + row;
    const left = either(goesRight(columnL + row, limitL), v128.load(at), v128.load(at, BLOCK_ROWS));
    const right = either(
      goesRight(columnR + row, limitR),
      v128.load(at, 2 * BLOCK_ROWS),
      v128.load(at, 3 * BLOCK_ROWS),
    );
    v128.store(at, either(goesRight(column + row, limit), left, right));
  }
}

/** `ranks` is the address of the row's rank in column 0. */
// @inline
function step(node: usize, ranks: usize): usize {
  return (
    node + usize((load<i32>(node, 4) + i32(load<i8>(ranks + load<usize>(node)))) >> 8) * NODE_BYTES
  );
}

/** The usual case has a loop of its own, which keeps all its values in registers. */
// @noinline
function addSingleLeaves(
  reached: usize,
  frontier: usize,
  tree: usize,
  ranks: usize,
  rows: usize,
  plane: usize,
): void {
  addLeaves(reached, frontier, tree, ranks, rows, plane, false, true);
}

// @noinline
function addAnyLeaves(
  reached: usize,
  frontier: usize,
  tree: usize,
  ranks: usize,
  rows: usize,
  plane: usize,
  wide: bool,
): void {
  addLeaves(reached, frontier, tree, ranks, rows, plane, wide, false);
}

/** Walks four rows at a time, so that their loads overlap. */
// @inline
function addLeaves(
  reached: usize,
  frontier: usize,
  tree: usize,
  ranks: usize,
  rows: usize,
  plane: usize,
  wide: bool,
  single: bool,
): void {
  const steps = word(tree, TREE_STEPS);
  const values = word(tree, TREE_VALUES);
  for (let row: usize = 0; row < rows; row += 4) {
    const at = ranks + row;
    let a = frontier + usize(load<u8>(reached + row, 0)) * NODE_BYTES;
    let b = frontier + usize(load<u8>(reached + row, 1)) * NODE_BYTES;
    let c = frontier + usize(load<u8>(reached + row, 2)) * NODE_BYTES;
    let d = frontier + usize(load<u8>(reached + row, 3)) * NODE_BYTES;
    for (let left = steps; left > 0; left--) {
      // Nodes only lead onward, so an unchanged sum means four leaves.
      const before = a + b + c + d;
      a = step(a, at);
      b = step(b, at + 1);
      c = step(c, at + 2);
      d = step(d, at + 3);
      if (left > FEW_STEPS && a + b + c + d === before) break;
    }
    if (single) addFour(plane, row, a + values, b + values, c + values, d + values, false);
    else {
      for (let k: usize = 0, beyond = values; k < word(tree, TREE_WIDTH); k++, beyond += values)
        addFour(plane + k * PLANE_BYTES, row, a + beyond, b + beyond, c + beyond, d + beyond, wide);
    }
  }
}

/** Adds the values at four addresses to the margins of four rows. */
// @inline
function addFour(
  plane: usize,
  row: usize,
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  wide: bool,
): void {
  if (wide) {
    const margins = plane + (row << 3);
    v128.store(margins, f64x2.add(v128.load(margins), v128.load64_lane(b, v128.load64_zero(a), 1)));
    const high = v128.load64_lane(d, v128.load64_zero(c), 1);
    v128.store(margins, f64x2.add(v128.load(margins, 16), high), 16);
  } else {
    const two = v128.load32_lane(b, v128.load32_zero(a), 1);
    const four = v128.load32_lane(d, v128.load32_lane(c, two, 2), 3);
    v128.store(plane + (row << 2), f32x4.add(v128.load(plane + (row << 2)), four));
  }
}
