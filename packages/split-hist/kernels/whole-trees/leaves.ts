// Adds a finished tree's leaves to the margins.
// Scratch: [two leaves' values][the sides of the split between them]
import { word } from "../../node_modules/@gbt/split-core/kernels/records";
import {
  NODE_DEPTH,
  NODE_DIVIDED,
  NODE_LEFT,
  NODE_PARENT,
  NODE_SPLIT,
  RANGE_DRAWN,
  RANGE_REST,
  ROW_BYTES,
  RUN_MARGIN_STRIDE,
  RUN_NUMBERS_LEAVES,
  TREE_MARGINS,
  WORK_END_PAGE,
  WORK_FIRST_PAGE,
  WORK_NODE_COUNT,
} from "../../src/whole-trees/layout";
import { addToAll } from "../nodes/rows";
import { leafValue } from "./nodes";
import { codesIn, loadSplit, sideOf, wideCodes } from "./sides";
import { firstRowOf, idOf, nodeAt, orderOf, rangesOf, rightOf, run, tree, work } from "./workspace";

const SIDES: usize = 8;

/** In the workspace's own pages. */
export function addLeaves(scratch: usize): void {
  const stride = word(run, RUN_MARGIN_STRIDE);
  for (let page = word(work, WORK_FIRST_PAGE); page < word(work, WORK_END_PAGE); page++) {
    const margins = word(tree, TREE_MARGINS) + firstRowOf(page) * stride;
    for (let id: usize = 0; id < word(work, WORK_NODE_COUNT); id++) {
      const node = nodeAt(id);
      const holdsRows = id === 0 || word(word(node, NODE_PARENT), NODE_DIVIDED) !== 0;
      if (holdsRows && !word(node, NODE_DIVIDED)) addToNode(scratch, node, page, margins, stride);
    }
  }
}

// @inline
export function addedBy(leaf: usize): f32 {
  return word(run, RUN_NUMBERS_LEAVES) ? f32(idOf(leaf)) : leafValue(leaf);
}

/** The node is a leaf, or else the parent of two, between which its rows were never divided. */
function addToNode(scratch: usize, node: usize, page: usize, margins: usize, stride: usize): void {
  const left = word(node, NODE_LEFT);
  if (left) {
    store<f32>(scratch, addedBy(left));
    store<f32>(scratch, addedBy(rightOf(left)), 4);
    loadSplit(scratch + SIDES, word(node, NODE_SPLIT));
  }
  const order = orderOf(word(node, NODE_DEPTH), page);
  for (let range = RANGE_DRAWN; range <= RANGE_REST; range += RANGE_REST - RANGE_DRAWN) {
    const first = order + word(rangesOf(node, page), range);
    const end = order + word(rangesOf(node, page), range + 1);
    if (first === end) continue;
    if (!left) addToAll(first, end, margins, stride, addedBy(node));
    else if (wideCodes) addBySide<u16>(first, end, margins, stride, codesIn(page), scratch);
    else addBySide<u8>(first, end, margins, stride, codesIn(page), scratch);
  }
}

// @noinline
function addBySide<Code>(
  first: usize,
  end: usize,
  margins: usize,
  stride: usize,
  codes: usize,
  scratch: usize,
): void {
  for (let at = first; at < end; at += ROW_BYTES) {
    const row = usize(load<u16>(at));
    const value = load<f32>(scratch + (sideOf<Code>(row, codes, scratch + SIDES) << 2));
    store<f32>(margins + row * stride, load<f32>(margins + row * stride) + value);
  }
}
