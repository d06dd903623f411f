// AssemblyScript. Walks the flat forest that src/trees/layout.ts describes. It lives beside that layout,
// but @gbt/predict and @gbt/booster compile it: this package ships no WebAssembly.
// Scratch holds one word per row: the node that the row has reached. Room for dividing them follows.
import {
  DEPTH,
  DETAIL,
  FLAG_BITS,
  NODE_WORDS,
  OUTPUT,
  ROOT,
  RULE,
  TREE_WORDS,
  WIDTH,
} from "../src/trees/layout";
import { partitionTree, startPartitions } from "./partition";
import { childOf, featureOf, thresholdSide, word } from "./splits";

/** From this many dense rows on, trees that are not plain divide them instead of walking each. */
const MANY_ROWS: usize = 32;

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
  const divides = sets !== 0 && offsets === 0 && rows >= MANY_ROWS;
  if (divides) startPartitions(end, scratch, nodes, numbers, sets, unseen, values, columns);
  for (let index: usize = 0; index < count; index++) {
    const tree = trees + index * TREE_WORDS * 4;
    let walked = rows;
    if (divides) partitionTree(word(tree, ROOT), rows);
    else {
      walked = sets || offsets ? 0 : rows - (rows % 4);
      walkFours(scratch, scratch + (walked << 2), tree, nodes, numbers, values, columns << 2);
    }
    const first = scratch + (walked << 2);
    const rest = values + walked * (columns << 2);
    for (let at = first; at < end; at += 4) store<u32>(at, word(tree, ROOT));
    // The other rows all take one step at a time, so their loads overlap.
    for (let steps = word(tree, DEPTH); steps > 0 && first < end; steps--) {
      if (offsets)
        descendSparse(first, end, nodes, numbers, sets, unseen, values, offsets, indices, absent);
      else descend(first, end, nodes, numbers, sets, unseen, rest, columns << 2);
    }
    for (let row: usize = 0; outputs === 0 && row < rows; row++) {
      const node = load<usize>(scratch + (row << 2));
      store<f32>(out + ((row * count + index) << 2), f32(node - word(tree, ROOT)));
    }
    for (let k: usize = 0; outputs > 0 && k < word(tree, WIDTH); k++) {
      const margins = out + ((word(tree, OUTPUT) + k) << 3);
      addLeaves(scratch, end, nodes, leaves + (k << 3), margins, outputs << 3, float32);
    }
  }
}

// @noinline
function addLeaves(
  first: usize,
  end: usize,
  nodes: usize,
  leaves: usize,
  margins: usize,
  stride: usize,
  float32: bool,
): void {
  for (let at = first, margin = margins; at < end; at += 4, margin += stride) {
    const leaf = leaves + (word(nodes + load<usize>(at) * NODE_WORDS * 4, DETAIL) << 3);
    const sum = load<f64>(margin) + load<f64>(leaf);
    store<f64>(margin, float32 ? f64(f32(sum)) : sum);
  }
}

/** Takes dense rows down a tree of plain thresholds, four together. */
// @noinline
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
