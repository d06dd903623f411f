import { CANDIDATES } from "./candidates.js";
import { floatLiteral } from "./float64.js";
import { SCORING, SCORING_BUFFERS, SEARCH_LANES } from "./search-layout.js";
import { reads, shader, writes } from "./shader.js";

/**
 * An invocation finds the best split of one node on one feature. Exact gains are slow, so it bounds
 * them first in the GPU's own floats, scores the candidate of the highest bound, and then only those
 * others whose bounds reach the node's bar. The floats decide what is scored, and never what wins.
 */
export const scanShader = shader(
  "scan",
  SEARCH_LANES,
  {
    ...SCORING_BUFFERS,
    lists: reads("array<u32>"),
    bars: writes("array<atomic<u32>>"),
    bests: writes("array<Best>"),
  },
  /* wgsl */ `
${SCORING}
${CANDIDATES}
// Covers the float32 roundings in a gain, under 1e-6, and those that WGSL allows in a bound, under 2e-6.
const ALLOWANCE = 1.000005;
// A larger λ is taken as this, which only loosens a bound and keeps it from being subnormal.
const LARGEST_LAMBDA = ${floatLiteral(2 ** 100)};
// A float64 gain below this share of the score is only rounding.
const PRECISE_NOISE = ${floatLiteral(1e-14)};

fn roughly(a: vec2u) -> f32 {
  return f32(a.y) * 4294967296.0 + f32(a.x);
}

// No less than the two children's scores, in integer units: α and the clamps only lower those.
// It is a float32's bits, which order as the values do.
fn boundOf(left: vec4u, lambda: f32) -> u32 {
  let right = minus(total, left);
  let grads = vec2f(roughly(abs64(left.xy)), roughly(abs64(right.xy)));
  let scores = grads * grads / (vec2f(roughly(left.zw), roughly(right.zw)) + lambda);
  return bitcast<u32>((scores.x + scores.y) * ALLOWANCE);
}

// What a candidate's bound must reach for it to gain so much.
fn barFor(parentScore: Float, gain: Float) -> u32 {
  let score = add(parentScore, gain);
  let powers = scalePowers();
  return select(0u, toFloat32(scaled(score, 2 * powers.x - powers.y)), isPositive(score));
}

struct Leaf {
  weight: Float,
  // Twice the loss that it removes.
  score: Float,
}

fn leafOf(entry: vec4u, lambda: Float, query: Query) -> Leaf {
  let grad = gradOf(entry);
  let curvature = curvatureOf(entry, lambda);
  let free = asXGBoost(weightOf(entry, grad, curvature, rules.alpha, rules.maxDeltaStep));
  let lower = fromFloat32(query.lower);
  let upper = fromFloat32(query.upper);
  let weight = either(either(free, upper, isLess(upper, free)), lower, isLess(free, lower));
  // 2Gw + (H + λ)w² + 2α|w|, in a loop that keeps the shader short.
  let square = asXGBoost(multiply(weight, weight));
  var loss = ZERO;
  for (var term = 0u; term < 2u + u32(!isZero(rules.alpha)); term++) {
    let factor = either(scaled(either(grad, rules.alpha, term == 2u), 1), curvature, term == 1u);
    loss = add(loss, multiply(factor, either(either(weight, square, term == 1u), magnitude(weight), term == 2u)));
  }
  return Leaf(weight, asXGBoost(negated(loss)));
}

fn work(group: u32, lane: u32) {
  let number = group * LANES + lane;
  let node = number / rules.featureCount;
  if (node >= table.count) {
    return;
  }
  bests[number].candidate.place = NONE;
  let query = table.queries[node];
  if (!mayUse(query, number % rules.featureCount)) {
    return;
  }
  startFeature(node, number % rules.featureCount);
  let unitLambda = scaled(rules.lambda, scalePowers().y);
  let roughLambda = bitcast<f32>(toFloat32(either(unitLambda, LARGEST_LAMBDA, isSmaller(LARGEST_LAMBDA, unitLambda))));
  let childLambda = either(rules.lambda, rules.divisionLambda, feature.kind == DIVIDED);
  let steps = stepCount();

  // The two highest bounds, and the candidate to score next.
  var highest = 0u;
  var runnerUp = 0u;
  var hopeful = Candidate(vec4u(), 0u, 0u, NONE);
  var likeliest = NONE;
  var bar = 0u;
  var parentScore = ZERO;
  var best = Best(rules.minGain, hopeful);
  // Each turn scores one candidate: the likeliest first, which takes a pass to find, then the rest in a second pass.
  for (var first = true; ; first = false) {
    hopeful.place = NONE;
    while (nextStep < steps && (first || hopeful.place == NONE)) {
      if (!takeStep()) {
        continue;
      }
      let bound = boundOf(candidate.left, roughLambda);
      if (select((bound >= bar) & (candidate.place != likeliest), (bound > highest) | (hopeful.place == NONE), first)) {
        hopeful = candidate;
      }
      if (first) {
        runnerUp = max(runnerUp, min(bound, highest));
        highest = max(bound, highest);
      }
    }
    if (hopeful.place == NONE || highest < atomicLoad(&bars[node])) {
      break;
    }

    // The node itself, if this is the first turn; then the left child; then the right.
    var left = Leaf(ZERO, ZERO);
    var right = left;
    for (var which = u32(!first); which < 3u; which++) {
      let entry = select(select(total, hopeful.left, which == 1u), minus(total, hopeful.left), which == 2u);
      left = right;
      right = leafOf(entry, either(childLambda, rules.lambda, which == 0u), query);
      parentScore = either(parentScore, right.score, which == 0u);
    }
    if (first) {
      let noise = multiply(PRECISE_NOISE, parentScore);
      best.gain = either(best.gain, noise, (rules.preciseGains == 1u) & isLess(best.gain, noise));
      likeliest = hopeful.place;
      nextStep = 0u;
    }
    let gain = asXGBoost(add(asXGBoost(add(left.score, right.score)), negated(parentScore)));
    let breaksOrder = ((feature.direction > 0) & isLess(right.weight, left.weight))
      | ((feature.direction < 0) & isLess(left.weight, right.weight));
    let comesFirst = (best.candidate.place != NONE) & (hopeful.place < best.candidate.place);
    if (!breaksOrder & select(isLess(best.gain, gain), !isLess(gain, best.gain), comesFirst)) {
      best = Best(gain, hopeful);
    }
    // The node's features share their bar, which saves time and cannot change the winner.
    bar = barFor(parentScore, best.gain);
    bar = max(bar, atomicMax(&bars[node], bar));
    if (runnerUp < bar) {
      break;
    }
  }
  best.candidate.flags |= select(0u, MET_MISSING, isOccupied(missing));
  bests[number] = best;
}`,
);
