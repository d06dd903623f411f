import { SCORING, SCORING_BUFFERS, SEARCH_LANES } from "./search-layout.js";
import { reads, shader, writes } from "./shader.js";

/**
 * A workgroup takes one node and one of the `divided` features. It gives each category a key that
 * orders as its weight does, and then lists the first few from each end. Equal keys go by code.
 */
export const rankShader = shader(
  "rank",
  SEARCH_LANES,
  { ...SCORING_BUFFERS, divided: reads("array<u32>"), lists: writes("array<u32>") },
  /* wgsl */ `
${SCORING}
const UNRANKED = vec2u();

// Where the keys and this invocation's list start, and whether that is of the heaviest.
var<private> keys: u32;
var<private> heap: u32;
var<private> mirrored: bool;

fn keyFor(entry: vec4u) -> vec2u {
  let plain = rules.plainRanks == 1u;
  if (plain && !(isOccupied(entry) && hasRows(entry.zw, rules.rankedRows))) {
    return UNRANKED;
  }
  let curvature = curvatureOf(entry, rules.rankLambda);
  let alpha = either(rules.alpha, ZERO, plain);
  let weight = weightOf(entry, gradOf(entry), curvature, alpha, either(rules.maxDeltaStep, ZERO, plain));
  let size = select(vec2u(0u, toFloat32(magnitude(asXGBoost(weight)))), magnitudeBits(weight), plain);
  let middle = vec2u(0u, SIGN);
  return select(add64(middle, size), subtract64(middle, size), weight.negative == 1u);
}

fn keyOf(code: u32) -> vec2u {
  return vec2u(lists[keys + 2u * code], lists[keys + 2u * code + 1u]);
}

// NONE comes after every category.
fn comesAfter(a: u32, b: u32) -> bool {
  if (a == NONE || b == NONE) {
    return b != NONE;
  }
  let first = keyOf(a);
  let second = keyOf(b);
  return select(below64(second, first), a > b, all(first == second)) != mirrored;
}

// Puts a category in place of the heap's top, or as far below as it belongs.
fn sink(size: u32, code: u32) {
  var hole = 0u;
  for (var child = 1u; child < size; child = 2u * hole + 1u) {
    child += u32(child + 1u < size && comesAfter(lists[heap + child + 1u], lists[heap + child]));
    if (!comesAfter(lists[heap + child], code)) {
      break;
    }
    lists[heap + hole] = lists[heap + child];
    hole = child;
  }
  lists[heap + hole] = code;
}

fn listFirst(wanted: u32, levels: u32) {
  for (var rank = 0u; rank < wanted; rank++) {
    lists[heap + rank] = NONE;
  }
  for (var code = 0u; code < levels; code++) {
    if (any(keyOf(code) != UNRANKED) && comesAfter(lists[heap], code)) {
      sink(wanted, code);
    }
  }
  for (var last = wanted - 1u; last > 0u; last--) {
    let latest = lists[heap];
    sink(last, lists[heap + last]);
    lists[heap + last] = latest;
  }
}

fn work(group: u32, lane: u32) {
  let node = group / arrayLength(&divided);
  let index = divided[group % arrayLength(&divided)];
  if (node >= table.count || !mayUse(table.queries[node], index)) {
    return;
  }
  let feature = rules.features[index];
  keys = listOf(node, feature, 2u);
  for (var code = lane; code < feature.bins; code += LANES) {
    let key = keyFor(sums[table.queries[node].histogram + feature.firstEntry + code]);
    lists[keys + 2u * code] = key.x;
    lists[keys + 2u * code + 1u] = key.y;
  }
  storageBarrier();
  if (lane >= 2u) {
    return;
  }

  var ranked = 0u;
  for (var code = 0u; code < feature.bins; code++) {
    ranked += u32(any(keyOf(code) != UNRANKED));
  }
  let wanted = min(feature.room, select(ranked - 1u, (ranked + 1u) / 2u, rules.plainRanks == 1u));
  heap = listOf(node, feature, lane);
  mirrored = lane == 1u;
  if (!mirrored) {
    lists[heap - 1u] = wanted;
  }
  if (wanted > 0u) {
    listFirst(wanted, feature.bins);
  }
}`,
);
