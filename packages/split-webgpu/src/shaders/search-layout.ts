// What the search for splits adds to layout.ts. It takes a batch of nodes through three shaders:
//
//   rank  For each feature whose categories divide freely, lists the lightest and the heaviest.
//   scan  Finds each feature's best split.
//   pick  Takes each node's best of those, and writes its answer, which alone leaves the device.
//
// A node has `listWords` of the lists. There, each such feature has: how many categories it listed
// from each end; room for the codes of both ends; and a 64-bit key for each category.
import { FLOAT_WORDS, FLOAT64 } from "./float64.js";
import { INTEGERS } from "./integers.js";
import { NONE, SCALES } from "./layout.js";
import { reads, uniform } from "./shader.js";

/** These invocations are few and long, so small workgroups spread them better. */
export const SEARCH_LANES = 32;

/** How a feature is split: at a cut, one category from the rest, or between two sets of categories. */
export const KIND = { numeric: 0, oneHot: 1, divided: 2 } as const;

/** The words of a `Best`. */
export const BEST_WORDS = FLOAT_WORDS + 8;

/** An answer's words. Sums and the gain, a float64, are 64 bits each. */
export const ANSWER = {
  total: 0,
  left: 4,
  right: 8,
  gain: 12,
  /** `NONE` if the node has no split. */
  feature: 14,
  flags: 15,
  /** How many bins go left, or how many codes follow. */
  count: 16,
  codes: 17,
} as const;
export const FLAG = { missingLeft: 1, metMissing: 2, listedRight: 4 } as const;

export const NODE_BUFFERS = {
  rules: reads("Rules"),
  table: reads("Table"),
  sums: reads("array<vec4u>"),
};
export const SCORING_BUFFERS = {
  ...NODE_BUFFERS,
  masks: reads("array<u32>"),
  scales: uniform("vec2i"),
};

/** For a shader that has `NODE_BUFFERS`. */
export const NODES = /* wgsl */ `
${INTEGERS}
${FLOAT64}
const NONE = ${NONE}u;
const NUMERIC = ${KIND.numeric}u;
const ONE_HOT = ${KIND.oneHot}u;
const DIVIDED = ${KIND.divided}u;
const MISSING_LEFT = ${FLAG.missingLeft}u;
const MET_MISSING = ${FLAG.metMissing}u;
const LISTED_RIGHT = ${FLAG.listedRight}u;

struct Feature {
  firstEntry: u32,
  bins: u32,
  kind: u32,
  // Its monotone direction.
  direction: i32,
  // Its first word among a node's lists, and the most categories that it may list from one end.
  lists: u32,
  room: u32,
}
// What holds for a whole run.
struct Rules {
  lambda: Float,
  // With catL2, for the children of a division; and for the weights that order its categories.
  divisionLambda: Float,
  rankLambda: Float,
  alpha: Float,
  maxDeltaStep: Float,
  minChildWeight: Float,
  minGain: Float,
  enoughRows: vec2u,
  countMask: u32,
  // The least rows in a leaf, in a group of categories, and in a category that is ranked.
  leafRows: u32,
  groupRows: u32,
  rankedRows: u32,
  preciseGains: u32,
  extraTrees: u32,
  // 1 if categories are ranked as LightGBM ranks them, and 0 if as XGBoost does.
  plainRanks: u32,
  featureCount: u32,
  listWords: u32,
  answerWords: u32,
  features: array<Feature>,
}
struct Query {
  // Its histogram's first entry in the sums, and its first word in masks: a bit per feature that it may use.
  histogram: u32,
  mask: u32,
  key: u32,
  // The bounds on its weights, as float32.
  lower: u32,
  upper: u32,
}
struct Table {
  count: u32,
  // One of the tree's features, whose entries so add up to a node.
  anyFeature: u32,
  queries: array<Query>,
}
// A way to split a node on one feature.
struct Candidate {
  left: vec4u,
  // How many bins go left, which category goes right, or how many are listed.
  detail: u32,
  flags: u32,
  // Of equal gains, the one that comes first wins. NONE for no candidate.
  place: u32,
}
struct Best {
  gain: Float,
  candidate: Candidate,
}

// These are of entries, or of sums of them.
fn plus(a: vec4u, b: vec4u) -> vec4u {
  return vec4u(add64(a.xy, b.xy), add64(a.zw, b.zw));
}

fn minus(a: vec4u, b: vec4u) -> vec4u {
  return vec4u(subtract64(a.xy, b.xy), subtract64(a.zw, b.zw));
}

fn isOccupied(entry: vec4u) -> bool {
  return any(entry != vec4u());
}

// Where a feature's codes start for one end: 0 for the lightest, 1 for the heaviest.
fn listOf(node: u32, feature: Feature, end: u32) -> u32 {
  return node * rules.listWords + feature.lists + 1u + end * feature.room;
}
`;

/** For a shader that has `SCORING_BUFFERS`. The twin of split-core's `best-split.ts`, rounding for rounding. */
export const SCORING = /* wgsl */ `
${NODES}
${SCALES}
fn mayUse(query: Query, feature: u32) -> bool {
  return ((masks[query.mask + feature / 32u] >> (feature % 32u)) & 1u) == 1u;
}

fn hasRows(hess: vec2u, least: u32) -> bool {
  return ((hess.x & rules.countMask) >= least) | !less64(hess, rules.enoughRows);
}

fn asXGBoost(a: Float) -> Float {
  return either(round24(a), a, rules.preciseGains == 1u);
}

fn gradOf(entry: vec4u) -> Float {
  return fromInteger(entry.xy, -scalePowers().x);
}

// H + λ.
fn curvatureOf(entry: vec4u, lambda: Float) -> Float {
  return add(fromInteger(entry.zw, -scalePowers().y), lambda);
}

// −G / (H + λ), with G first shrunk by α, and clamped to the largest step unless that is 0.
fn weightOf(entry: vec4u, grad: Float, curvature: Float, alpha: Float, largest: Float) -> Float {
  let shrunk = add(magnitude(grad), negated(alpha));
  let size = divide(shrunk, curvature, QUOTIENT_BITS);
  let clamped = either(size, largest, isPositive(largest) & isSmaller(largest, size));
  let moves = less64(vec2u(), entry.zw) & isPositive(shrunk);
  return either(ZERO, Float(clamped.digits, clamped.exponent, grad.negative ^ 1u), moves);
}
`;
