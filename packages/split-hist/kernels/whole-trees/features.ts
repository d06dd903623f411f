// Which features a tree and its nodes may use: the booster's samples and interaction constraints.

import {
  getFloat,
  recordAt,
  setWord,
  word,
} from "../../node_modules/@gbt/split-core/kernels/records";
import {
  keepLowestDraws,
  keepLowestWeighted,
} from "../../node_modules/@gbt/split-core/kernels/sample";
import { RESULT_FEATURE } from "../../node_modules/@gbt/split-core/src/scoring/layout";
import {
  MASK_IN,
  NODE_DEPTH,
  NODE_PARENT,
  NODE_SPLIT,
  RUN_FEATURE_WEIGHTS,
  RUN_FEATURES,
  RUN_INTERACTION_COUNT,
  RUN_INTERACTIONS,
  RUN_LEVEL_FEATURES,
  RUN_MASK_BYTES,
  RUN_NODE_FEATURES,
  RUN_TREE_FEATURES,
  SLOT_FEATURE,
  SLOT_GROUP,
  SLOT_WORDS,
  TREE_LEVEL_KEY,
  TREE_NODE_KEY,
  TREE_TREE_KEY,
  WORK_CHOSEN,
  WORK_CHOSEN_COUNT,
  WORK_GROUP_COUNT,
  WORK_GROUPS_USED,
  WORK_HISTOGRAM,
  WORK_HISTOGRAM_BYTES,
  WORK_MASKS,
  WORK_SAMPLED_LEVEL,
  WORK_SLOT_COUNT,
  WORK_SLOTS,
} from "../../src/whole-trees/layout";
import { clearEntries } from "../nodes/histogram";
import { idOf, run, tree, work } from "./workspace";

const TREE_MASK: usize = 0;
const LEVEL_MASK: usize = 1;
const NODE_MASK: usize = 2;
const ALLOWED_MASK: usize = 3;
const DRAWS: usize = 4;

// @inline
function maskAt(index: usize): usize {
  return word(work, WORK_MASKS) + index * word(run, RUN_MASK_BYTES);
}

/** `from` is 0 for all features. Returns the mask of the sample. */
function sample(from: usize, to: usize, count: usize, key: u32, index: usize): usize {
  const mask = maskAt(to);
  const features = word(run, RUN_FEATURES);
  const weights = word(run, RUN_FEATURE_WEIGHTS);
  if (weights)
    keepLowestWeighted(from, mask, features, count, key, u32(index), maskAt(DRAWS), weights);
  else keepLowestDraws(from, mask, features, count, key, u32(index), maskAt(DRAWS));
  return mask;
}

// @inline
function samplesTree(): bool {
  return word(run, RUN_TREE_FEATURES) < word(run, RUN_FEATURES);
}

/** Chooses the tree's features among the workspace's, and the groups that hold them. */
export function startFeatures(): void {
  const used = word(work, WORK_GROUPS_USED);
  let mask: usize = 0;
  if (samplesTree()) {
    mask = sample(0, TREE_MASK, word(run, RUN_TREE_FEATURES), u32(word(tree, TREE_TREE_KEY)), 0);
    // The last tree summed features that it did not list, and so left their sums behind.
    const histogram = word(work, WORK_HISTOGRAM);
    clearEntries(histogram, histogram + word(work, WORK_HISTOGRAM_BYTES));
    for (let group = 0; group < i32(word(work, WORK_GROUP_COUNT)); group++) setWord(used, group, 0);
  }
  let chosen = 0;
  for (let index: usize = 0; index < word(work, WORK_SLOT_COUNT); index++) {
    const slot = recordAt(word(work, WORK_SLOTS), index, SLOT_WORDS);
    // Some feature must be listed, to give the root's sums.
    const needed = chosen === 0 && index + 1 === word(work, WORK_SLOT_COUNT);
    if (!needed && !isIn(mask, word(slot, SLOT_FEATURE))) continue;
    setWord(word(work, WORK_CHOSEN), chosen++, slot);
    setWord(used, i32(word(slot, SLOT_GROUP)), 1);
  }
  setWord(work, WORK_CHOSEN_COUNT, chosen);
  setWord(work, WORK_SAMPLED_LEVEL, 0);
}

// @inline
export function isIn(mask: usize, feature: usize): bool {
  return mask === 0 || load<u8>(mask + feature) !== 0;
}

/** The features that a node may use, or 0 for all. */
export function maskOf(node: usize): usize {
  let mask = samplesTree() ? maskAt(TREE_MASK) : 0;
  const forLevel = word(run, RUN_LEVEL_FEATURES);
  const forNode = word(run, RUN_NODE_FEATURES);
  if (forLevel < word(run, RUN_TREE_FEATURES)) {
    const depth = word(node, NODE_DEPTH);
    if (word(work, WORK_SAMPLED_LEVEL) !== depth + 1)
      sample(mask, LEVEL_MASK, forLevel, u32(word(tree, TREE_LEVEL_KEY)), depth);
    setWord(work, WORK_SAMPLED_LEVEL, depth + 1);
    mask = maskAt(LEVEL_MASK);
  }
  if (forNode < forLevel)
    mask = sample(mask, NODE_MASK, forNode, u32(word(tree, TREE_NODE_KEY)), idOf(node));
  return word(run, RUN_INTERACTION_COUNT) && word(node, NODE_PARENT) ? constrain(mask, node) : mask;
}

function constrain(mask: usize, node: usize): usize {
  const bytes = word(run, RUN_MASK_BYTES);
  const allowed = maskAt(ALLOWED_MASK);
  clearEntries(allowed, allowed + bytes);
  for (let above = word(node, NODE_PARENT); above; above = word(above, NODE_PARENT))
    store<u8>(allowed + featureAt(above), MASK_IN);
  for (let index: usize = 0; index < word(run, RUN_INTERACTION_COUNT); index++) {
    const group = word(run, RUN_INTERACTIONS) + index * bytes;
    let above = word(node, NODE_PARENT);
    while (above && load<u8>(group + featureAt(above))) above = word(above, NODE_PARENT);
    for (let at: usize = 0; !above && at < bytes; at += 16)
      v128.store(allowed + at, v128.or(v128.load(allowed + at), v128.load(group + at)));
  }
  for (let at: usize = 0; mask && at < bytes; at += 16)
    v128.store(allowed + at, v128.and(v128.load(allowed + at), v128.load(mask + at)));
  return allowed;
}

// @inline
function featureAt(node: usize): usize {
  return usize(getFloat(word(node, NODE_SPLIT), RESULT_FEATURE));
}
