// Adds a small tree's leaves to the margins by trying each of its splits on every row, sixteen rows
// at a time. So the rows that were not drawn need not follow the splits while the tree grows.
// A row's leaf is known by its slot: the root's is 0, a left child has its parent's, and a right child half its number.
// Scratch: [a float32 for each slot][the sides of a split][a slot for each row of a page]
import { word } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  NODE_LEFT,
  NODE_PARENT,
  NODE_SPLIT,
  RUN_MARGIN_STRIDE,
  RUN_PAGE_ROWS,
  RUN_ROWS,
  SMALL_TREE_LEAVES,
  TREE_MARGINS,
  WORK_END_PAGE,
  WORK_FIRST_PAGE,
  WORK_NODE_COUNT,
} from "../../src/whole-trees/layout";
import { addedBy } from "./leaves";
import { codesIn, firstRight, lastRight, loadSplit } from "./sides";
import { firstRowOf, idOf, nodeAt, run, tree, work } from "./workspace";

const SIDES: usize = 4 * SMALL_TREE_LEAVES;
const SLOTS: usize = SIDES + 512;
const LARGEST_CODE: usize = 255;

/** In the workspace's own pages. Every split is numeric, with codes of one byte. */
export function addSmallTree(scratch: usize): void {
  const nodes = word(work, WORK_NODE_COUNT);
  for (let id: usize = 0; id < nodes; id++)
    if (!word(nodeAt(id), NODE_LEFT)) store<f32>(scratch + 4 * slotOf(id), addedBy(nodeAt(id)));
  const stride = word(run, RUN_MARGIN_STRIDE);
  const slots = scratch + SLOTS;
  for (let page = word(work, WORK_FIRST_PAGE); page < word(work, WORK_END_PAGE); page++) {
    const rows = min<usize>(word(run, RUN_PAGE_ROWS), word(run, RUN_ROWS) - firstRowOf(page));
    for (let row: usize = 0; row < rows; row += 16) v128.store(slots + row, i8x16.splat(0));
    for (let right: usize = 2; right < nodes; right += 2) {
      const parent = word(nodeAt(right), NODE_PARENT);
      loadSplit(scratch + SIDES, word(parent, NODE_SPLIT));
      moveRight(slots, codesIn(page), rows, slotOf(idOf(parent)), slotOf(right));
    }
    addBySlot(word(tree, TREE_MARGINS) + firstRowOf(page) * stride, stride, slots, rows, scratch);
  }
}

/** Left children have odd numbers. */
function slotOf(id: usize): usize {
  let own = id;
  while (own % 2) own = idOf(word(nodeAt(own), NODE_PARENT));
  return own / 2;
}

// @noinline
function moveRight(slots: usize, codes: usize, rows: usize, from: usize, to: usize): void {
  const firsts = i8x16.splat(i8(firstRight));
  const lasts = i8x16.splat(i8(min(lastRight, LARGEST_CODE)));
  const parents = i8x16.splat(i8(from));
  const steps = i8x16.splat(i8(to - from));
  for (let row: usize = 0; row < rows; row += 16) {
    const found = v128.load(codes + row);
    const own = v128.load(slots + row);
    const goesRight = i8x16.eq(found, i8x16.min_u(i8x16.max_u(found, firsts), lasts));
    const moves = v128.and(goesRight, i8x16.eq(own, parents));
    v128.store(slots + row, i8x16.add(own, v128.and(moves, steps)));
  }
}

// @noinline
function addBySlot(margins: usize, stride: usize, slots: usize, rows: usize, values: usize): void {
  let margin = margins;
  for (let at = slots; at < slots + rows; at++, margin += stride)
    store<f32>(margin, load<f32>(margin) + load<f32>(values + (usize(load<u8>(at)) << 2)));
}
