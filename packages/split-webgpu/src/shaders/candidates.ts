import { RANDOM } from "./random.js";

/**
 * Goes through one feature's candidates in the order that split-core's kernels try them. Each kind of
 * feature makes two runs of steps, one from each end, and a step gives at most one candidate. Needs `SCORING`.
 */
export const CANDIDATES = /* wgsl */ `
${RANDOM}
// Set by startFeature.
var<private> feature: Feature;
var<private> entries: u32;
var<private> firstList: u32;
var<private> total: vec4u;
var<private> missing: vec4u;
// The least hessian sum of a child.
var<private> leastHess: vec2u;
var<private> runSteps: u32;
// Under extraTrees, the one step of each run that is tried; NONE if there is none.
var<private> drawnSteps: vec2u;

// Where the runs have got to: the next step of both, the sum of this run's, and its hessian at the last group of categories.
var<private> nextStep: u32;
var<private> passed: vec4u;
var<private> triedHess: vec2u;
var<private> candidate: Candidate;

// Rounds up, to at most 2⁶².
fn ceiling(a: Float) -> vec2u {
  let halves = shiftRightSticky(a.digits, u32(62 - min(a.exponent, 61)));
  let whole = shiftRightSticky(add64(halves, vec2u(halves.x & 1u, 0u)), 1u);
  return select(whole, vec2u(0u, 1u << 30u), a.exponent >= 62);
}

// The bin that has so many occupied ones before it, and is one.
fn findOccupied(before: u32) -> u32 {
  var bin = 0u;
  for (var left = before + 1u; left > 0u && bin < feature.bins; bin++) {
    left -= u32(isOccupied(sums[entries + bin]));
  }
  return bin - 1u;
}

fn drawSteps(draw: u32, occupied: u32) -> vec2u {
  if (feature.kind == DIVIDED) {
    return vec2u(fullProduct(draw, runSteps).y);
  }
  let onlyBetween = u32(feature.kind == NUMERIC && !isOccupied(missing));
  if (occupied <= onlyBetween) {
    return vec2u(NONE);
  }
  let drawn = fullProduct(draw, occupied - onlyBetween).y;
  let bin = findOccupied(drawn);
  if (feature.kind == ONE_HOT) {
    return vec2u(bin);
  }
  // The same cut, from above.
  return vec2u(bin, select(feature.bins - 1u - findOccupied(drawn + 1u), NONE, drawn + 1u == occupied));
}

fn startFeature(node: u32, index: u32) {
  let query = table.queries[node];
  feature = rules.features[index];
  entries = query.histogram + feature.firstEntry;
  firstList = listOf(node, feature, 0u);
  missing = sums[entries + feature.bins];
  total = missing;
  var occupied = 0u;
  for (var bin = 0u; bin < feature.bins; bin++) {
    total = plus(total, sums[entries + bin]);
    occupied += u32(isOccupied(sums[entries + bin]));
  }
  let least = ceiling(scaled(rules.minChildWeight, scalePowers().y));
  let oneRow = vec2u(rules.countMask + 1u, 0u);
  leastHess = select(least, oneRow, below64(least, oneRow));
  runSteps = feature.bins;
  if (feature.kind == DIVIDED) {
    runSteps = lists[firstList - 1u];
  }
  if (rules.extraTrees == 1u) {
    drawnSteps = drawSteps(extendKey(query.key, index), occupied);
  }
}

fn fillsLeaves(hess: vec2u, otherHess: vec2u) -> bool {
  return hasRows(hess, rules.leafRows) & hasRows(otherHess, rules.leafRows);
}

// Whether a run of categories has gained a group's worth of rows since it was last tried.
fn completesGroup() -> bool {
  let rest = subtract64(total.zw, passed.zw);
  let enough = hasRows(subtract64(passed.zw, triedHess), rules.groupRows) & hasRows(rest, rules.groupRows);
  let completes = enough & fillsLeaves(passed.zw, rest) & !less64(passed.zw, leastHess);
  triedHess = select(triedHess, passed.zw, completes);
  return completes;
}

// Takes a step, and says whether that has set a candidate that the limits on a child allow.
fn takeStep() -> bool {
  let place = nextStep;
  let second = place >= runSteps;
  let step = select(place, place - runSteps, second);
  nextStep++;
  if (step == 0u) {
    passed = vec4u();
    triedHess = vec2u();
  }
  var bin = select(step, feature.bins - 1u - step, second & (feature.kind == NUMERIC));
  if (feature.kind == DIVIDED) {
    bin = lists[firstList + select(0u, feature.room, second) + step];
  }
  let entry = sums[entries + bin];
  passed = plus(passed, entry);
  // An empty entry repeats the last candidate, and the first of equals wins.
  let repeats = !isOccupied(entry) & (feature.kind != ONE_HOT);
  if (repeats | ((rules.extraTrees == 1u) & (step != select(drawnSteps.x, drawnSteps.y, second)))) {
    return false;
  }

  if (feature.kind == NUMERIC) {
    // Ascending with missing values on the right, then descending with them on the left.
    candidate = Candidate(select(passed, minus(total, passed), second), bin + u32(!second), select(0u, MISSING_LEFT, second), place);
  } else if (feature.kind == ONE_HOT) {
    // A category alone on the right, or with the missing values. Both come before the next category.
    let right = select(entry, plus(entry, missing), second);
    candidate = Candidate(minus(total, right), bin, select(MISSING_LEFT, 0u, second) | LISTED_RIGHT, 2u * bin + u32(second));
  } else {
    // The lightest on the right, then the heaviest on the left. Missing values go with the rest.
    if (rules.groupRows > 0u && !completesGroup()) {
      return false;
    }
    candidate = Candidate(select(minus(total, passed), passed, second), step + 1u, select(MISSING_LEFT | LISTED_RIGHT, 0u, second), place);
  }
  let hess = candidate.left.zw;
  let otherHess = subtract64(total.zw, hess);
  return !less64(hess, leastHess) & !less64(otherHess, leastHess) & fillsLeaves(hess, otherHess);
}

// Without missing values, only a division's second run has anything new.
fn stepCount() -> u32 {
  return select(runSteps, 2u * runSteps, isOccupied(missing) | (feature.kind == DIVIDED));
}
`;
