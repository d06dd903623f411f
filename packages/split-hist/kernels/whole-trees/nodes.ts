// A tree's nodes and their weights, as the booster's GrowingTree has them.

import {
  floatWord,
  getFloat,
  setWord,
  word,
  wordAddress,
} from "../../node_modules/@gbt/split-core/kernels/records";
import {
  hessUnit,
  leafWeight,
  monotone,
  setExtraLambda,
} from "../../node_modules/@gbt/split-core/kernels/scoring/best-split";
import {
  RESULT_CODES,
  RESULT_COUNT,
  RESULT_EXTRA_LAMBDA,
  RESULT_FEATURE,
  RESULT_GAIN,
  RESULT_LEFT_SUMS,
  RESULT_LISTED_RIGHT,
} from "../../node_modules/@gbt/split-core/src/scoring/layout";
import {
  COLUMN_CATEGORICAL,
  GROWN_COUNT,
  GROWN_COVER,
  GROWN_FEATURE,
  GROWN_GAIN,
  GROWN_LEFT,
  GROWN_LISTED_RIGHT,
  GROWN_MISSING_LEFT,
  GROWN_RIGHT,
  GROWN_VALUE,
  GROWN_WORDS,
  NODE_DEPTH,
  NODE_DIVIDED,
  NODE_LEFT,
  NODE_LIST,
  NODE_LOWER,
  NODE_PARENT,
  NODE_SEARCHED,
  NODE_SPLIT,
  NODE_UPPER,
  NODE_WEIGHT,
  TREE_CODES,
  TREE_ETA,
  TREE_GROWN,
  TREE_NODE_COUNT,
  WORK_NODE_COUNT,
} from "../../src/whole-trees/layout";
import { sendsMissingLeft } from "./sides";
import { columnOf, idOf, nodeAt, rightOf, tree, work } from "./workspace";

// @inline
function setFloatWord(record: usize, field: i32, value: f32): void {
  store<f32>(wordAddress(record, field), value);
}

/** Completes the next node, whose sums are in place. `parent` is 0 for the root. */
export function addNode(parent: usize): usize {
  const node = nodeAt(word(work, WORK_NODE_COUNT));
  setWord(work, WORK_NODE_COUNT, word(work, WORK_NODE_COUNT) + 1);
  const lower = parent ? floatWord(parent, NODE_LOWER) : f32.NEGATIVE_INFINITY;
  const upper = parent ? floatWord(parent, NODE_UPPER) : f32.POSITIVE_INFINITY;
  const weight = f32(leafWeight(load<i64>(node), load<i64>(node, 8)));
  setFloatWord(node, NODE_LOWER, lower);
  setFloatWord(node, NODE_UPPER, upper);
  setFloatWord(node, NODE_WEIGHT, min(upper, max(lower, weight)));
  setWord(node, NODE_DEPTH, parent ? word(parent, NODE_DEPTH) + 1 : 0);
  setWord(node, NODE_PARENT, parent);
  setWord(node, NODE_LEFT, 0);
  setWord(node, NODE_LIST, 0);
  setWord(node, NODE_SEARCHED, 0);
  setWord(node, NODE_DIVIDED, 0);
  return node;
}

/** Gives a node the children that its split makes. They take the next two numbers. */
export function addChildren(node: usize): void {
  const split = word(node, NODE_SPLIT);
  const left = nodeAt(word(work, WORK_NODE_COUNT));
  const right = rightOf(left);
  const sums = v128.load(split, RESULT_LEFT_SUMS * 8);
  v128.store(left, sums);
  v128.store(right, i64x2.sub(v128.load(node), sums));
  setExtraLambda(getFloat(split, RESULT_EXTRA_LAMBDA));
  setWord(node, NODE_LEFT, addNode(node));
  addNode(node);
  setExtraLambda(0);
  const direction = monotone ? load<i8>(monotone + usize(getFloat(split, RESULT_FEATURE))) : 0;
  if (direction === 0) return;
  const middle = f32((f64(floatWord(left, NODE_WEIGHT)) + f64(floatWord(right, NODE_WEIGHT))) / 2);
  setFloatWord(direction > 0 ? left : right, NODE_UPPER, middle);
  setFloatWord(direction > 0 ? right : left, NODE_LOWER, middle);
}

/** Never −0, which a file cannot hold. */
// @inline
export function leafValue(node: usize): f32 {
  const value = floatWord(node, NODE_WEIGHT) * floatWord(tree, TREE_ETA);
  return select<f32>(0, value, value === 0);
}

/** Writes the finished tree where its record says. */
export function writeTree(): void {
  const count = word(work, WORK_NODE_COUNT);
  let grown = word(tree, TREE_GROWN);
  let codes = word(tree, TREE_CODES);
  for (let id: usize = 0; id < count; id++, grown += 4 * GROWN_WORDS) {
    const node = nodeAt(id);
    const left = word(node, NODE_LEFT);
    store<f64>(wordAddress(grown, GROWN_COVER), f64(load<i64>(node, 8)) * hessUnit);
    setFloatWord(grown, GROWN_VALUE, leafValue(node));
    setWord(grown, GROWN_LEFT, left ? idOf(left) : -1);
    setWord(grown, GROWN_RIGHT, left ? idOf(left) + 1 : -1);
    setWord(grown, GROWN_FEATURE, -1);
    setWord(grown, GROWN_MISSING_LEFT, 0);
    store<f64>(wordAddress(grown, GROWN_GAIN), 0);
    if (!left) continue;
    const split = word(node, NODE_SPLIT);
    const feature = usize(getFloat(split, RESULT_FEATURE));
    const listed = usize(getFloat(split, RESULT_COUNT));
    store<f64>(wordAddress(grown, GROWN_GAIN), getFloat(split, RESULT_GAIN));
    setWord(grown, GROWN_FEATURE, feature);
    setWord(grown, GROWN_MISSING_LEFT, usize(sendsMissingLeft(split)));
    setWord(grown, GROWN_COUNT, listed);
    if (!word(columnOf(feature), COLUMN_CATEGORICAL)) continue;
    setWord(grown, GROWN_LISTED_RIGHT, usize(getFloat(split, RESULT_LISTED_RIGHT)));
    for (let at: usize = 0; at < listed << 1; at += 16)
      v128.store(codes + at, v128.load(split + at, RESULT_CODES * 8));
    codes += listed << 1;
  }
  setWord(tree, TREE_NODE_COUNT, count);
}
