// AssemblyScript. Exact path-dependent TreeSHAP, in time linear in a tree's size.
//
// Take one leaf of value v. For each feature j on its path, let z be the share of cover that follows
// the path at j's splits, and o be 1 if the row follows it too, or else 0. With f_j(t) = z + (o − z) t,
// the leaf gives feature i the Shapley value
//
//     ∫ v Π_j f_j(t) × s_i(t) dt   over [0, 1],   where s_i = (o − z) / f_i(t),
//
// and two features the interaction ½ ∫ v Π_j f_j × s_i s_k dt. The integrand is a polynomial, so a few
// Gauss–Legendre points give it exactly; a vector holds four. One pass down the tree multiplies up the
// products, and one pass back sums them over the leaves. Each edge adds its change in s times that sum.
//
// Work area: [tables: 3 cases a split][two vectors a split, by edge: products][a vector a slot: sums]
//            [a word a split: the table in use][a byte an edge: o]
import { childOf, featureOf, rightOf, word } from "../node_modules/@gbt/model/kernels/splits";
import {
  GROUP_POINTS,
  SPLIT_EDGE,
  SPLIT_FACTORS,
  SPLIT_NODE,
  SPLIT_SAME,
  SPLIT_SHARE_ABOVE,
  SPLIT_SHARES,
  SPLIT_SLOT,
  SPLIT_WORDS,
  TREE_COUNT,
  TREE_FEATURE_COUNT,
  TREE_FEATURES,
  TREE_GROUPS,
  TREE_OUTPUT,
  TREE_POINTS,
  TREE_SPLITS,
  TREE_WORDS,
} from "../src/shap/layout";

const SPLIT_BYTES: usize = SPLIT_WORDS * 4;
/** A table holds each edge's factor on the product, then each edge's change in s. */
const TABLE_BYTES: usize = 64;
const CHANGES: usize = 32;
/** The row left this feature's path further up; or it had not, and goes left; or right. */
const CASES: usize = 3;

// These belong to the calling thread.
let splits: usize = 0;
let count: usize = 0;
let tables: usize = 0;
let products: usize = 0;
let sums: usize = 0;
let chosen: usize = 0;
let follows: usize = 0;

/**
 * Adds some trees' contributions for dense rows to float64 at `out`: for each row and output,
 * `columns` + 1 values, or with `interactions` as many rows of those. The last is left alone.
 * Interactions are added above or below the diagonal only, and whole contributions on it.
 */
export function explainRows(
  _scratch: usize,
  nodes: usize,
  numbers: usize,
  sets: usize,
  unseen: i32,
  trees: usize,
  treeCount: usize,
  work: usize,
  values: usize,
  columns: usize,
  rows: usize,
  out: usize,
  outputs: usize,
  interactions: bool,
): void {
  const side = columns + 1;
  const size = (interactions ? side * side : side) << 3;
  for (let tree = trees; tree < trees + treeCount * TREE_WORDS * 4; tree += TREE_WORDS * 4) {
    openTree(tree, work);
    for (let group: usize = 0; group < word(tree, TREE_GROUPS); group++) {
      const points = word(tree, TREE_POINTS) + group * GROUP_POINTS * 8;
      fillTables(v128.load(points));
      for (let row: usize = 0; row < rows; row++) {
        const own = out + (row * outputs + word(tree, TREE_OUTPUT)) * size;
        v128.store(products, v128.load(points, 16));
        descend(values + ((row * columns) << 2), nodes, numbers, sets, unseen);
        ascend();
        addSums(tree, own, interactions ? side + 1 : 1);
        if (interactions) addPairs(tree, own, side);
      }
    }
  }
}

function openTree(tree: usize, work: usize): void {
  splits = word(tree, TREE_SPLITS);
  count = word(tree, TREE_COUNT);
  tables = work;
  products = tables + count * CASES * TABLE_BYTES;
  sums = products + ((2 * count + 1) << 4);
  chosen = sums + (count << 4);
  follows = chosen + (count << 2);
  for (let at = sums; at < chosen; at += 16) v128.store(at, f32x4.splat(0));
  store<u8>(follows, 1);
}

function fillTables(t: v128): void {
  const one = f32x4.splat(1);
  const rest = f32x4.sub(one, t);
  for (let index: usize = 0; index < count; index++) {
    const split = splits + index * SPLIT_BYTES;
    const above = v128.load32_splat(split, SPLIT_SHARE_ABOVE * 4);
    const before = f32x4.add(f32x4.mul(above, rest), t);
    const sBefore = f32x4.div(f32x4.sub(one, above), before);
    for (let edge: usize = 0; edge < 2; edge++) {
      const share = v128.load32_splat(split + (edge << 2), SPLIT_SHARES * 4);
      const factor = v128.load32_splat(split + (edge << 2), SPLIT_FACTORS * 4);
      const z = f32x4.mul(above, share);
      const left = f32x4.mul(z, rest);
      const followed = f32x4.add(left, t);
      const table = tables + index * CASES * TABLE_BYTES + (edge << 4);
      const taken = table + (1 + edge) * TABLE_BYTES;
      const other = table + (2 - edge) * TABLE_BYTES;
      v128.store(table, f32x4.mul(factor, share));
      v128.store(table, f32x4.splat(0), CHANGES);
      v128.store(taken, f32x4.mul(factor, f32x4.div(followed, before)));
      v128.store(taken, f32x4.sub(f32x4.div(f32x4.sub(one, z), followed), sBefore), CHANGES);
      v128.store(other, f32x4.mul(factor, f32x4.div(left, before)));
      v128.store(other, f32x4.sub(f32x4.neg(f32x4.div(one, rest)), sBefore), CHANGES);
    }
  }
}

function descend(row: usize, nodes: usize, numbers: usize, sets: usize, unseen: i32): void {
  const all = products;
  const flags = follows;
  let table = tables;
  let slot = chosen;
  let edge: usize = 1;
  for (let split = splits, end = splits + count * SPLIT_BYTES; split < end; split += SPLIT_BYTES) {
    const node = word(split, SPLIT_NODE);
    const child = childOf(
      node,
      load<f32>(row + (featureOf(nodes, node) << 2)),
      nodes,
      numbers,
      sets,
      unseen,
    );
    const right = usize(child === rightOf(nodes, node));
    const which = usize(load<u8>(flags + word(split, SPLIT_SAME))) << right;
    const used = table + which * TABLE_BYTES;
    const product = v128.load(all + (word(split, SPLIT_EDGE) << 4));
    v128.store(all + (edge << 4), f32x4.mul(product, v128.load(used)));
    v128.store(all + (edge << 4), f32x4.mul(product, v128.load(used, 16)), 16);
    store<u8>(flags + edge, which & 1);
    store<u8>(flags + edge, which >> 1, 1);
    store<u32>(slot, used);
    table += CASES * TABLE_BYTES;
    slot += 4;
    edge += 2;
  }
}

/** Leaves at each edge the sum of the products of the leaves below it. */
function ascend(): void {
  const all = products;
  const bySlot = sums;
  let slot = chosen + (count << 2);
  let edges = all + ((2 * count + 1) << 4);
  for (let split = splits + count * SPLIT_BYTES, first = splits; split > first; ) {
    split -= SPLIT_BYTES;
    slot -= 4;
    edges -= 32;
    const used = load<usize>(slot);
    const left = v128.load(edges);
    const right = v128.load(edges, 16);
    const sum = bySlot + (word(split, SPLIT_SLOT) << 4);
    const change = f32x4.add(
      f32x4.mul(left, v128.load(used, CHANGES)),
      f32x4.mul(right, v128.load(used, CHANGES + 16)),
    );
    v128.store(sum, f32x4.add(v128.load(sum), change));
    v128.store(all + (word(split, SPLIT_EDGE) << 4), f32x4.add(left, right));
  }
}

// @inline
function addLanes(target: usize, lanes: v128): void {
  const halves = f32x4.add(lanes, v128.shuffle<u64>(lanes, lanes, 1, 1));
  store<f64>(
    target,
    load<f64>(target) + f64(f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1)),
  );
}

function addSums(tree: usize, out: usize, stride: usize): void {
  const features = word(tree, TREE_FEATURES);
  for (
    let slot = 0, end = i32(word(tree, TREE_FEATURE_COUNT)), sum = sums;
    slot < end;
    slot++, sum += 16
  ) {
    addLanes(out + ((word(features, slot) * stride) << 3), v128.load(sum));
    v128.store(sum, f32x4.splat(0));
  }
}

/** Pairs each split with every edge above it. The sum is twice the interaction. */
function addPairs(tree: usize, out: usize, side: usize): void {
  const features = word(tree, TREE_FEATURES);
  for (let index: usize = 1; index < count; index++) {
    const split = splits + index * SPLIT_BYTES;
    const used = word(chosen, i32(index));
    if (used === tables + index * CASES * TABLE_BYTES) continue;
    const edges = products + ((2 * index + 1) << 4);
    const below = f32x4.add(
      f32x4.mul(v128.load(edges), v128.load(used, CHANGES)),
      f32x4.mul(v128.load(edges, 16), v128.load(used, CHANGES + 16)),
    );
    const slot = word(split, SPLIT_SLOT);
    const line = out + ((word(features, i32(slot)) * side) << 3);
    for (let edge = word(split, SPLIT_EDGE); edge > 0; ) {
      const upper = (edge - 1) >> 1;
      const above = splits + upper * SPLIT_BYTES;
      const change = v128.load(word(chosen, i32(upper)) + (((edge - 1) & 1) << 4), CHANGES);
      if (word(above, SPLIT_SLOT) !== slot)
        addLanes(
          line + (word(features, i32(word(above, SPLIT_SLOT))) << 3),
          f32x4.mul(below, change),
        );
      edge = word(above, SPLIT_EDGE);
    }
  }
}
