// The workspace and the tree that this thread is busy with. Each thread has its own instance of the module.

import { recordAt, word, wordAddress } from "../../node_modules/@gbt/split-core/kernels/records";
import { loadRulesInUnits } from "../../node_modules/@gbt/split-core/kernels/scoring/best-split";
import {
  COLUMN_WORDS,
  NODE_RANGES,
  RANGE_WORDS,
  ROW_BYTES,
  RUN_COLUMNS,
  RUN_NODE_BITS,
  RUN_PAGE_ROWS,
  RUN_PAGES,
  RUN_RULES,
  TREE_GRAD_SCALE,
  WORK_NODES,
  WORK_ORDERS,
  WORK_RUN,
  WORK_WORDS,
  WORK_WORKSPACES,
} from "../../src/whole-trees/layout";

export let run: usize = 0;
export let work: usize = 0;
export let tree: usize = 0;

export function enter(workspace: usize, request: usize): void {
  work = workspace;
  tree = request;
  run = word(workspace, WORK_RUN);
  const scales = scalesOfTree();
  loadRulesInUnits(
    word(run, RUN_RULES),
    1 / f64x2.extract_lane(scales, 0),
    1 / f64x2.extract_lane(scales, 1),
  );
}

// @inline
export function scalesOfTree(): v128 {
  return v128.load(wordAddress(tree, TREE_GRAD_SCALE));
}

// @inline
export function nodeAt(id: usize): usize {
  return word(work, WORK_NODES) + (id << word(run, RUN_NODE_BITS));
}

// @inline
export function idOf(node: usize): usize {
  return (node - word(work, WORK_NODES)) >> word(run, RUN_NODE_BITS);
}

// @inline
export function rightOf(left: usize): usize {
  return left + (1 << word(run, RUN_NODE_BITS));
}

// @inline
export function pagesOfRun(): usize {
  return word(run, RUN_PAGES);
}

// @inline
export function firstRowOf(page: usize): usize {
  return page * word(run, RUN_PAGE_ROWS);
}

// @inline
export function rangesOf(node: usize, page: usize): usize {
  return recordAt(wordAddress(node, NODE_RANGES), page, RANGE_WORDS);
}

// @inline
export function columnOf(feature: usize): usize {
  return recordAt(word(run, RUN_COLUMNS), feature, COLUMN_WORDS);
}

/** The address of a page's row numbers, in the array for the nodes of some depth. */
// @inline
export function orderOf(depth: usize, page: usize): usize {
  return word(work, WORK_ORDERS + i32(depth & 1)) + firstRowOf(page) * ROW_BYTES;
}

// @inline
export function workspaceAt(place: usize): usize {
  return recordAt(word(work, WORK_WORKSPACES), place, WORK_WORDS);
}
