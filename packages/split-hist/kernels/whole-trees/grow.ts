// The booster's growing loop, in steps after which a tree's workspaces exchange what they have done. In
// even steps each divides the rows of its pages, and in odd ones it searches its features in all
// pages. src/whole-trees/layout.ts describes the records.
import {
  floatWord,
  getFloat,
  recordAt,
  setWord,
  word,
} from "../../node_modules/@gbt/split-core/kernels/records";
import { RESULT_GAIN } from "../../node_modules/@gbt/split-core/src/scoring/layout";
import {
  NODE_DIVIDED,
  NODE_LEFT,
  NODE_PARENT,
  NODE_SEARCHED,
  NODE_SPLIT,
  RUN_GAMMA,
  RUN_LEAF_WISE,
  RUN_MAX_LEAVES,
  RUN_SMALL_TREES,
  TREE_WORDS,
  WORK_FIRST_FRESH,
  WORK_LISTS,
  WORK_LISTS_TOP,
  WORK_NODE_COUNT,
  WORK_WAITING,
  WORK_WAITING_COUNT,
  WORK_WORKSPACES,
} from "../../src/whole-trees/layout";
import { startFeatures } from "./features";
import { addLeaves } from "./leaves";
import { totalOf } from "./lists";
import { addChildren, addNode, writeTree } from "./nodes";
import { choosePairs, divideRows, fetchRanges, startRows } from "./rows";
import {
  bestOfWorkspaces,
  fetchResults,
  listAlone,
  maySplit,
  searchAndKeep,
  searchChildren,
} from "./search";
import { addSmallTree } from "./small-trees";
import { enter, nodeAt, rightOf, run, work } from "./workspace";

/** Grows whole trees in a workspace that is alone, as long as the word at `claimed` leaves any. */
export function growTrees(
  scratch: usize,
  workspace: usize,
  trees: usize,
  count: u32,
  claimed: usize,
): void {
  for (let next = atomic.add<u32>(claimed, 1); next < count; next = atomic.add<u32>(claimed, 1)) {
    const request = recordAt(trees, next, TREE_WORDS);
    for (let step: u32 = 0; takeStep(scratch, workspace, request, step); ) step++;
  }
}

/** One workspace's share of a step. False if that completed the tree. */
export function takeStep(scratch: usize, workspace: usize, request: usize, step: u32): bool {
  enter(workspace, request);
  if (step === 0) startTree();
  else if (step === 1) searchRoot(scratch);
  else if (step % 2) searchFresh(scratch);
  else if (!expand(scratch)) {
    finishTree(scratch);
    return false;
  }
  return true;
}

function startTree(): void {
  setWord(work, WORK_NODE_COUNT, 0);
  setWord(work, WORK_FIRST_FRESH, 0);
  setWord(work, WORK_WAITING_COUNT, 0);
  setWord(work, WORK_LISTS_TOP, word(work, WORK_LISTS));
  startFeatures();
  startRows(nodeAt(0));
}

function searchRoot(scratch: usize): void {
  const root = nodeAt(0);
  fetchRanges(0, 1);
  choosePairs();
  const list = listAlone(scratch, root);
  v128.store(root, totalOf(list));
  addNode(0);
  if (leavesLeft() > 0) searchAndKeep(scratch, root, list);
}

function searchFresh(scratch: usize): void {
  fetchRanges(word(work, WORK_FIRST_FRESH), word(work, WORK_NODE_COUNT));
  for (let id = word(work, WORK_FIRST_FRESH); id < word(work, WORK_NODE_COUNT); id += 2) {
    const parent = word(nodeAt(id), NODE_PARENT);
    if (word(parent, NODE_DIVIDED)) searchChildren(scratch, parent);
  }
}

function finishTree(scratch: usize): void {
  if (word(run, RUN_SMALL_TREES)) addSmallTree(scratch);
  else addLeaves(scratch);
  if (work === word(work, WORK_WORKSPACES)) writeTree();
}

// @inline
function leavesLeft(): usize {
  return word(run, RUN_MAX_LEAVES) - (word(work, WORK_NODE_COUNT) + 1) / 2;
}

/** Makes splits until there are children to search, and divides their rows. False if the tree is complete. */
function expand(scratch: usize): bool {
  const waiting = word(work, WORK_WAITING);
  fetchResults(word(work, WORK_FIRST_FRESH), word(work, WORK_NODE_COUNT));
  for (let id = word(work, WORK_FIRST_FRESH); id < word(work, WORK_NODE_COUNT); id++)
    if (word(nodeAt(id), NODE_SEARCHED)) addWaiting(waiting, nodeAt(id));
  setWord(work, WORK_FIRST_FRESH, word(work, WORK_NODE_COUNT));

  let divided = false;
  while (!divided && leavesLeft() > 0 && word(work, WORK_WAITING_COUNT) > 0) {
    const count = i32(word(work, WORK_WAITING_COUNT));
    const first = word(run, RUN_LEAF_WISE) ? count - 1 : 0;
    const end = min(count, first + i32(leavesLeft()));
    setWord(work, WORK_WAITING_COUNT, first);
    for (let i = first; i < end; i++) addChildren(word(waiting, i));
    for (let i = first; i < end && leavesLeft() > 0; i++) {
      const left = word(word(waiting, i), NODE_LEFT);
      if (!maySplit(left) && !maySplit(rightOf(left))) continue;
      divideRows(scratch, word(waiting, i));
      divided = true;
    }
  }
  return divided;
}

/** Depthwise, nodes wait in their order. Leaf-wise, the best is last: the highest gain, then the lowest number. */
function addWaiting(waiting: usize, node: usize): void {
  const split = bestOfWorkspaces(node);
  if (!split || getFloat(split, RESULT_GAIN) < f64(floatWord(run, RUN_GAMMA))) return;
  setWord(node, NODE_SPLIT, split);
  let place = i32(word(work, WORK_WAITING_COUNT));
  setWord(work, WORK_WAITING_COUNT, place + 1);
  for (; word(run, RUN_LEAF_WISE) && place > 0; place--) {
    const other = word(waiting, place - 1);
    if (getFloat(word(other, NODE_SPLIT), RESULT_GAIN) < getFloat(split, RESULT_GAIN)) break;
    setWord(waiting, place, other);
  }
  setWord(waiting, place, node);
}
