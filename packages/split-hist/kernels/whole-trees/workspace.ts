// The workspace and the tree that this thread is busy with. Each thread has its own instance of the module.
import { loadRulesInUnits } from "../../node_modules/@gbt/split-core/kernels/best-split";
import { recordAt, word, wordAddress } from "../../node_modules/@gbt/split-core/kernels/records";
import { COLUMN_WORDS, NODE_WORDS, RUN_COLUMNS, RUN_RULES, TREE_GRAD_SCALE, WORK_NODES, WORK_ORDERS, WORK_RUN } from "../../src/whole-trees/layout";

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
  return recordAt(word(work, WORK_NODES), id, NODE_WORDS);
}

// @inline
export function idOf(node: usize): usize {
  return (node - word(work, WORK_NODES)) / (4 * NODE_WORDS);
}

// @inline
export function rightOf(left: usize): usize {
  return left + 4 * NODE_WORDS;
}

// @inline
export function columnOf(feature: usize): usize {
  return recordAt(word(run, RUN_COLUMNS), feature, COLUMN_WORDS);
}

/** The address of the array that holds a node's row numbers. */
// @inline
export function orderAt(depth: usize): usize {
  return word(work, WORK_ORDERS + i32(depth & 1));
}
