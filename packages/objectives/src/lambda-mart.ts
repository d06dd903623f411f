// LambdaMART: a logistic loss on pairs of a group's rows, each weighted by how much swapping the two
// would change a ranking metric. The roundings to float32 are XGBoost's.
import { type Derivatives, exp, type Objective, random, randomKey } from "@gbt/core";
import { type Declarations, log1p, type Resolved, rankOrder } from "@gbt/core/internal";
import { type KernelMeasure, topPairsKernel } from "./top-pairs.js";
import { MIN_CURVATURE, SCORE_FLOOR } from "./top-pairs-layout.js";

const { fround } = Math;

const DEFAULT_PAIRS = { topk: 32, mean: 1 };

export const pairParameters = {
  lambdarankPairMethod: {
    type: "choice",
    choices: ["topk", "mean"],
    default: "topk",
    help: "For ranking: pair each of the best-scored rows with all below it, or each row with random others.",
  },
  lambdarankNumPairPerSample: {
    type: "integer",
    min: 1,
    help: "How many best-scored rows (default 32), or how many partners for each row (default 1).",
  },
  lambdarankNormalization: {
    type: "boolean",
    default: true,
    help: "Shrink the gradients of groups with many pairs.",
  },
  lambdarankScoreNormalization: {
    type: "boolean",
    default: true,
    help: "Divide each pair's weight by the difference of its scores.",
  },
} as const satisfies Declarations;

type PairSettings = Resolved<typeof pairParameters>;

/**
 * From a group's labels in order of score, and how many ranks count, makes a function that gives the
 * change in the metric if two ranks, the better first, swap their rows.
 */
export type SwapMeasure = (
  ranked: Float32Array,
  top: number,
) => (upper: number, lower: number) => number;

/** `inKernel` is the same measure, for the kernel that takes the "topk" pairs. */
export function lambdaMart(
  { name, metric }: { readonly name: string; readonly metric: "ndcg" | "map" },
  settings: PairSettings,
  measure: SwapMeasure,
  inKernel: KernelMeasure,
): Objective {
  const pairs = settings.lambdarankNumPairPerSample ?? DEFAULT_PAIRS[settings.lambdarankPairMethod];
  const parameters = { ...settings, lambdarankNumPairPerSample: pairs };
  const objective: Objective = {
    name,
    // It looks as far down each group as the pairs do.
    metric: settings.lambdarankPairMethod === "topk" ? `${metric}@${pairs}` : metric,
    link: "identity",
    parameters,
    scope: "group",
    appliesWeights: true,
    hessianFactor: 2,
    gradients(block, out) {
      const { margins, labels, weights, meanGroupWeight = 1, groups = [0, labels.length] } = block;
      for (let group = 0; group + 1 < groups.length; group++) {
        const [first, end] = [groups[group], groups[group + 1]];
        const own = { grad: out.grad.subarray(first, end), hess: out.hess.subarray(first, end) };
        const rows = { scores: margins.subarray(first, end), labels: labels.subarray(first, end) };
        const key = randomKey(block.key, "pairs", block.offset + first);
        const norm = deriveGroup(rows, key, parameters, measure, own);
        for (const factor of [norm, weights?.[first] ?? 1, 1 / meanGroupWeight])
          scale(own, fround(factor));
      }
    },
  };
  if (settings.lambdarankPairMethod === "topk")
    Object.assign(objective.gradients, topPairsKernel(parameters, inKernel));
  return objective;
}

function scale({ grad, hess }: Derivatives, factor: number): void {
  for (let row = 0; factor !== 1 && row < grad.length; row++) {
    grad[row] *= factor;
    hess[row] *= factor;
  }
}

/** Sums the pairs' derivatives, and returns the factor that normalises them. */
function deriveGroup(
  { scores, labels }: Record<"scores" | "labels", Float32Array>,
  key: number,
  settings: PairSettings & { readonly lambdarankNumPairPerSample: number },
  measure: SwapMeasure,
  { grad, hess }: Derivatives,
): number {
  const pairs = settings.lambdarankNumPairPerSample;
  const topk = settings.lambdarankPairMethod === "topk";
  const order = rankOrder(scores);
  const ranked = Float32Array.from(order, (row) => labels[row]);
  const change = measure(ranked, topk ? pairs : Infinity);
  const byScore =
    settings.lambdarankScoreNormalization && scores[order[0]] !== scores[order[order.length - 1]];
  let total = 0;

  function addPair(upper: number, lower: number): void {
    const inOrder = ranked[upper] > ranked[lower];
    const better = order[inOrder ? upper : lower];
    const worse = order[inOrder ? lower : upper];
    const lead = fround(scores[better] - scores[worse]);
    const p = fround(1 / fround(1 + fround(exp(-lead))));
    const weight = Math.abs(change(upper, lower)) / (byScore ? Math.abs(lead) + SCORE_FLOOR : 1);
    const pull = fround((1 - p) * weight);
    const curvature = fround(2 * Math.max(p * (1 - p), MIN_CURVATURE) * weight);
    grad[better] -= pull;
    grad[worse] += pull;
    hess[better] += curvature;
    hess[worse] += curvature;
    total += 2 * pull;
  }

  grad.fill(0);
  hess.fill(0);
  if (topk) topPairs(ranked, pairs, addPair);
  else randomPairs(ranked, pairs, key, addPair);
  if (!settings.lambdarankNormalization || total === 0) return 1;
  return topk ? log1p(total) / Math.LN2 / total : 1 / pairs;
}

type PairVisitor = (upper: number, lower: number) => void;

function topPairs(ranked: Float32Array, top: number, visit: PairVisitor): void {
  for (let upper = 0; upper < Math.min(top, ranked.length); upper++) {
    for (let lower = upper + 1; lower < ranked.length; lower++)
      if (ranked[upper] !== ranked[lower]) visit(upper, lower);
  }
}

/** Gives each rank so many partners, drawn from those with another label. */
function randomPairs(
  ranked: Float32Array,
  partners: number,
  key: number,
  visit: PairVisitor,
): void {
  const byLabel = rankOrder(ranked);
  let draws = 0;
  for (let first = 0, end = 0; first < ranked.length; first = end) {
    while (ranked[byLabel[end]] === ranked[byLabel[first]]) end++;
    const alike = end - first;
    for (let i = 0; alike < ranked.length && i < alike * partners; i++) {
      const own = byLabel[first + (i % alike)];
      const drawn = Math.floor(random(key, draws++) * (ranked.length - alike));
      const other = byLabel[drawn < first ? drawn : drawn + alike];
      visit(Math.min(own, other), Math.max(own, other));
    }
  }
}
