// Which way one value goes at one split of the flat forest.
import {
  CATEGORICAL,
  DETAIL,
  FLAG_BITS,
  LISTED_RIGHT,
  MISSING_RIGHT,
  NODE_WORDS,
  RIGHT,
  RULE,
  SET_CODES,
  SET_LENGTH,
  SET_LEVELS,
  UNSEEN_MISSING,
  UNSEEN_TRUNCATED,
  ZERO_BAND,
  ZERO_IS_MISSING,
} from "../src/trees/layout";

export { UNSEEN_MISSING, UNSEEN_TRUNCATED };

// @inline
export function word(record: usize, field: i32): usize {
  return load<u32>(record + (usize(field) << 2));
}

/** 1 if the value goes right. */
// @inline
export function thresholdSide(value: f64, threshold: f64, rule: i32): i32 {
  // A missing value fails both comparisons. Testing for it outright would compile to a branch.
  return i32(value >= threshold) | ((i32(value < threshold) ^ 1) & rule & MISSING_RIGHT);
}

/** A split's right child. */
// @inline
export function rightOf(nodes: usize, node: usize): usize {
  return word(nodes + node * NODE_WORDS * 4, RIGHT);
}

// @inline
export function featureOf(nodes: usize, node: usize): usize {
  return word(nodes + node * NODE_WORDS * 4, RULE) >> FLAG_BITS;
}

// @inline
export function childOf(
  node: usize,
  value: f64,
  nodes: usize,
  numbers: usize,
  sets: usize,
  unseen: i32,
): usize {
  const record = nodes + node * NODE_WORDS * 4;
  const rule = i32(word(record, RULE));
  let right = thresholdSide(value, load<f64>(numbers + (node << 3)), rule);
  if (rule & (CATEGORICAL | ZERO_IS_MISSING) && !Number.isNaN(value)) {
    if (rule & CATEGORICAL)
      right = categorySide(sets + (word(record, DETAIL) << 2), rule, value, unseen);
    else if (abs(value) <= ZERO_BAND) right = rule & MISSING_RIGHT;
  }
  return word(record, right);
}

/** 1 if the category goes right. */
function categorySide(set: usize, rule: i32, value: f64, unseen: i32): i32 {
  const code = trunc(value);
  const known =
    (unseen === UNSEEN_TRUNCATED ? code : value) >= 0 && code < f64(word(set, SET_LEVELS));
  if (unseen === UNSEEN_MISSING && !(known && code === value)) return rule & MISSING_RIGHT;
  let listed = false;
  if (known && word(set, SET_LENGTH) > 0) {
    // A binary search with no branch to mispredict.
    const wanted = usize(code);
    let last = SET_CODES;
    for (let length = i32(word(set, SET_LENGTH)); length > 1; length -= length >> 1)
      last += (length >> 1) & -i32(word(set, last + (length >> 1)) <= wanted);
    listed = word(set, last) === wanted;
  }
  return i32(listed === ((rule & LISTED_RIGHT) !== 0));
}
