// Finds nodes' best splits among the workspace's features.
import { extendKey } from "../../node_modules/@gbt/core/kernels/random";
import {
  floatWord,
  getFloat,
  setWord,
  word,
} from "../../node_modules/@gbt/split-core/kernels/records";
import {
  leastHess,
  startNode,
} from "../../node_modules/@gbt/split-core/kernels/scoring/best-split";
import {
  searchCategories,
  sortListedCodes,
} from "../../node_modules/@gbt/split-core/kernels/scoring/categorical";
import { searchNumeric } from "../../node_modules/@gbt/split-core/kernels/scoring/numeric";
import { RESULT_FEATURE, RESULT_GAIN } from "../../node_modules/@gbt/split-core/src/scoring/layout";
import {
  CODE_BYTES,
  COLUMN_BINS,
  COLUMN_CATEGORICAL,
  NODE_DEPTH,
  NODE_LEFT,
  NODE_LIST,
  NODE_LOWER,
  NODE_SEARCHED,
  NODE_UPPER,
  RUN_MAX_DEPTH,
  RUN_RESULT_BYTES,
  SLOT_FEATURE,
  TREE_THRESHOLD_KEY,
  WORK_BINS,
  WORK_CHOSEN,
  WORK_CHOSEN_COUNT,
  WORK_DIVIDES_LISTS,
  WORK_FETCHED,
  WORK_RESULTS,
  WORK_WORKSPACE_COUNT,
} from "../../src/whole-trees/layout";
import { isIn, maskOf } from "./features";
import { divideList, entryAt, keepList, lengthOf, listHistogram, takeList } from "./lists";
import { drawnRows } from "./rows";
import { sumRows } from "./sums";
import { columnOf, idOf, rightOf, run, tree, work, workspaceAt } from "./workspace";

const CACHE_LINE: usize = 64;

/** Whether a node is shallow enough, and heavy enough, to have children. */
export function maySplit(node: usize): bool {
  return word(node, NODE_DEPTH) < word(run, RUN_MAX_DEPTH) && load<i64>(node, 8) >> 1 >= leastHess;
}

/** Lists a node's bins from its own rows. */
export function listAlone(scratch: usize, node: usize): usize {
  sumRows(scratch, node);
  const list = takeList(word(work, WORK_BINS));
  listHistogram(list);
  return list;
}

/** Searches a node whose list was taken last, and keeps that if its children can use it. */
export function searchAndKeep(scratch: usize, node: usize, list: usize): void {
  const splits = maySplit(node);
  if (splits) searchList(scratch, node, list);
  const childrenSplit = splits && word(node, NODE_DEPTH) + 1 < word(run, RUN_MAX_DEPTH);
  setWord(node, NODE_LIST, keepList(list, childrenSplit && word(work, WORK_DIVIDES_LISTS) !== 0));
}

/** Searches a split node's children. Only the smaller is summed, if the node's list was kept. */
export function searchChildren(scratch: usize, node: usize): void {
  const left = word(node, NODE_LEFT);
  const right = rightOf(left);
  const list = word(node, NODE_LIST);
  if (!list) {
    if (maySplit(left)) searchAndKeep(scratch, left, listAlone(scratch, left));
    if (maySplit(right)) searchAndKeep(scratch, right, listAlone(scratch, right));
    return;
  }
  const leftRows = drawnRows(left);
  const rightRows = drawnRows(right);
  const smaller = leftRows <= rightRows ? left : right;
  const larger = left + right - smaller;
  sumRows(scratch, smaller);
  const fromRows = u64(word(work, WORK_CHOSEN_COUNT)) * u64(min(leftRows, rightRows) + 1);
  const most = u64(lengthOf(list));
  const own = takeList(usize(min(most, fromRows)));
  divideList(list, own, min(leftRows, rightRows), max(leftRows, rightRows));
  searchAndKeep(scratch, smaller, own);
  if (maySplit(larger)) searchList(scratch, larger, list);
  setWord(larger, NODE_LIST, list);
}

// @inline
function resultOf(workspace: usize, node: usize): usize {
  return word(workspace, WORK_RESULTS) + idOf(node) * word(run, RUN_RESULT_BYTES);
}

function searchList(scratch: usize, node: usize, list: usize): void {
  const mask = maskOf(node);
  const result = resultOf(work, node);
  const key = extendKey(u32(word(tree, TREE_THRESHOLD_KEY)), idOf(node));
  startNode(v128.load(node), floatWord(node, NODE_LOWER), floatWord(node, NODE_UPPER), key, result);
  let before = list;
  for (let i = 0; i < i32(word(work, WORK_CHOSEN_COUNT)); i++) {
    const feature = word(word(word(work, WORK_CHOSEN), i), SLOT_FEATURE);
    const count = usize(load<u16>(before));
    const codes = before + CODE_BYTES;
    const entries = entryAt(codes);
    const column = columnOf(feature);
    if (isIn(mask, feature)) {
      if (word(column, COLUMN_CATEGORICAL))
        searchCategories(scratch, feature, entries, count, codes, word(column, COLUMN_BINS));
      else searchNumeric(scratch, feature, entries, count, codes);
    }
    before = codes + count * CODE_BYTES;
  }
  const best = getFloat(result, RESULT_FEATURE);
  if (best >= 0 && word(columnOf(usize(best)), COLUMN_CATEGORICAL)) sortListedCodes(scratch);
  setWord(node, NODE_SEARCHED, 1);
}

/** Reads the other workspaces' results for some nodes all at once, so that their trips from other cores overlap. */
export function fetchResults(first: usize, end: usize): void {
  const bytes = word(run, RUN_RESULT_BYTES);
  let read: u32 = 0;
  for (let place: usize = 0; place < word(work, WORK_WORKSPACE_COUNT); place++) {
    const other = workspaceAt(place);
    if (other === work) continue;
    const results = word(other, WORK_RESULTS);
    for (let at = first * bytes; at < end * bytes; at += CACHE_LINE)
      read |= load<u32>(results + at);
  }
  setWord(work, WORK_FETCHED, read);
}

/** The best of all workspaces' results for a node, or 0: of equals, that of the lowest feature. */
export function bestOfWorkspaces(node: usize): usize {
  let best: usize = 0;
  for (let place: usize = 0; place < word(work, WORK_WORKSPACE_COUNT); place++) {
    const result = resultOf(workspaceAt(place), node);
    const feature = getFloat(result, RESULT_FEATURE);
    if (feature < 0) continue;
    const lead = best ? getFloat(result, RESULT_GAIN) - getFloat(best, RESULT_GAIN) : 1;
    if (lead > 0 || (lead === 0 && feature < getFloat(best, RESULT_FEATURE))) best = result;
  }
  return best;
}
