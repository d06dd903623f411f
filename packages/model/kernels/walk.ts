// AssemblyScript. Walks the flat forest that forest-layout.ts describes. It lives beside that layout,
// but @gbt/predict and @gbt/booster compile it: this package ships no WebAssembly.
// Scratch holds one word per row: the node that the row has reached.
import {
  CATEGORICAL,
  DEPTH,
  DETAIL,
  FLAG_BITS,
  LISTED_RIGHT,
  MISSING_RIGHT,
  NODE_WORDS,
  OUTPUT,
  ROOT,
  RULE,
  SET_CODES,
  SET_LENGTH,
  SET_LEVELS,
  TREE_WORDS,
  UNSEEN_MISSING,
  UNSEEN_TRUNCATED,
  WIDTH,
  ZERO_BAND,
  ZERO_IS_MISSING,
} from "../src/forest-layout";

// @inline
export function word(record: usize, field: i32): usize {
  return load<u32>(record + (usize(field) << 2));
}

/**
 * Takes float32 rows through the first `count` trees. With `outputs` above 0, adds their
 * leaves to the float64 margins at `out`, rounding each sum if `float32`. With 0, writes each row's
 * leaf in each tree there instead, as float32.
 *
 * With `offsets` 0, `values` is row-major. Otherwise the rows are sparse: `offsets` and `indices`
 * hold words, and a feature that a row does not store has the value `absent`.
 * `sets` is 0 if every split is a plain threshold.
 */
export function walkRows(
  scratch: usize,
  trees: usize,
  count: usize,
  nodes: usize,
  numbers: usize,
  leaves: usize,
  sets: usize,
  unseen: i32,
  float32: bool,
  values: usize,
  columns: usize,
  offsets: usize,
  indices: usize,
  absent: f32,
  rows: usize,
  out: usize,
  outputs: usize,
): void {
  const end = scratch + (rows << 2);
  for (let index: usize = 0; index < count; index++) {
    const tree = trees + index * TREE_WORDS * 4;
    const walked: usize = sets || offsets ? 0 : rows - (rows % 4);
    walkFours(scratch, scratch + (walked << 2), tree, nodes, numbers, values, columns << 2);
    const first = scratch + (walked << 2);
    const rest = values + walked * (columns << 2);
    for (let at = first; at < end; at += 4) store<u32>(at, word(tree, ROOT));
    // The other rows all take one step at a time, so their loads overlap.
    for (let steps = word(tree, DEPTH); steps > 0; steps--) {
      if (offsets)
        descendSparse(first, end, nodes, numbers, sets, unseen, values, offsets, indices, absent);
      else descend(first, end, nodes, numbers, sets, unseen, rest, columns << 2);
    }
    for (let row: usize = 0; row < rows; row++) {
      const node = load<usize>(scratch + (row << 2));
      if (outputs === 0) {
        store<f32>(out + ((row * count + index) << 2), f32(node - word(tree, ROOT)));
        continue;
      }
      const leaf = leaves + (word(nodes + node * NODE_WORDS * 4, DETAIL) << 3);
      const margin = out + ((row * outputs + word(tree, OUTPUT)) << 3);
      for (let k: usize = 0; k < word(tree, WIDTH) << 3; k += 8) {
        const sum = load<f64>(margin + k) + load<f64>(leaf + k);
        store<f64>(margin + k, float32 ? f64(f32(sum)) : sum);
      }
    }
  }
}

/** Takes dense rows down a tree of plain thresholds, four together. */
function walkFours(
  first: usize,
  end: usize,
  tree: usize,
  nodes: usize,
  numbers: usize,
  values: usize,
  stride: usize,
): void {
  for (let at = first, row = values; at < end; at += 16, row += 4 * stride) {
    let a = word(tree, ROOT);
    let b = a;
    let c = a;
    let d = a;
    for (let steps = word(tree, DEPTH); steps > 0; steps--) {
      a = plainChildOf(a, row, nodes, numbers);
      b = plainChildOf(b, row + stride, nodes, numbers);
      c = plainChildOf(c, row + 2 * stride, nodes, numbers);
      d = plainChildOf(d, row + 3 * stride, nodes, numbers);
    }
    store<u32>(at, a);
    store<u32>(at, b, 4);
    store<u32>(at, c, 8);
    store<u32>(at, d, 12);
  }
}

// @inline
function plainChildOf(node: usize, row: usize, nodes: usize, numbers: usize): usize {
  const record = nodes + node * NODE_WORDS * 4;
  const rule = i32(word(record, RULE));
  const value = f64(load<f32>(row + (usize(rule >>> FLAG_BITS) << 2)));
  return word(record, thresholdSide(value, load<f64>(numbers + (node << 3)), rule));
}

/** 1 if the value goes right. */
// @inline
function thresholdSide(value: f64, threshold: f64, rule: i32): i32 {
  // A missing value fails both comparisons. Testing for it outright would compile to a branch.
  return i32(value >= threshold) | ((i32(value < threshold) ^ 1) & rule & MISSING_RIGHT);
}

function descend(
  first: usize,
  end: usize,
  nodes: usize,
  numbers: usize,
  sets: usize,
  unseen: i32,
  values: usize,
  stride: usize,
): void {
  for (let at = first, row = values; at < end; at += 4, row += stride) {
    const node = load<usize>(at);
    const value = load<f32>(row + (featureOf(nodes, node) << 2));
    store<u32>(at, childOf(node, value, nodes, numbers, sets, unseen));
  }
}

function descendSparse(
  first: usize,
  end: usize,
  nodes: usize,
  numbers: usize,
  sets: usize,
  unseen: i32,
  values: usize,
  offsets: usize,
  indices: usize,
  absent: f32,
): void {
  for (let at = first, row = offsets; at < end; at += 4, row += 4) {
    const node = load<usize>(at);
    const feature = featureOf(nodes, node);
    // Ends on the row's last entry at or before the feature, or else on its first.
    let entry = word(row, 0);
    let count = word(row, 1) - entry;
    for (; count > 1; count -= count >> 1) {
      const middle = entry + (count >> 1);
      entry = select(middle, entry, load<usize>(indices + (middle << 2)) <= feature);
    }
    const stored = count > 0 && load<usize>(indices + (entry << 2)) === feature;
    const value = stored ? load<f32>(values + (entry << 2)) : absent;
    store<u32>(at, childOf(node, value, nodes, numbers, sets, unseen));
  }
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
