// LambdaMART: a logistic loss on pairs of a group's rows, each weighted by how much swapping the two
// would change a ranking metric. The roundings to float32 are XGBoost's.
import {
  canonicalOptions,
  checkType,
  type Declarations,
  type Derivatives,
  exp,
  groupWeight,
  log1p,
  type Objective,
  type Resolved,
  random,
  randomKey,
  resolveParameters,
  type Settings,
} from "@gbt/core";
import { type Grading, rankOrder } from "@gbt/metrics/internal";
import { learnPropensities, relativePropensities, slotsOf } from "./position-bias.js";
import {
  type KernelMeasure,
  type PairedRows,
  type PairInputs,
  type PairInputsOf,
  topPairsKernel,
} from "./top-pairs.js";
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
    help: "Divide each pair's weight by the difference of its scores. Under a correction for position bias, the default is false.",
  },
  position: {
    type: "structure",
    shape: "the name of a column",
    help: "For ranking from clicks: where each row was shown. Its bias is corrected for, and it is no feature.",
  },
  lambdarankUnbiased: {
    type: "boolean",
    default: false,
    help: "The same correction without such a column: each group's rows are in the order shown.",
  },
} as const satisfies Declarations;

type PairSettings = Resolved<typeof pairParameters>;

/** Checks the options of a ranking objective. */
export function rankingSettings<Declared extends Declarations>(
  declared: Declared,
  options: unknown,
): Resolved<Declared> {
  const named = canonicalOptions(options, declared);
  checkType("position", named.position, "string");
  const corrects = named.position !== undefined || !!named.lambdarankUnbiased;
  // The closest pairs would count the most, and in clicks their order is mostly chance.
  return resolveParameters(declared, { lambdarankScoreNormalization: !corrects, ...named });
}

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
  given: PairSettings,
  { labels: rule, grade }: Grading,
  measure: SwapMeasure,
  inKernel: KernelMeasure,
): Objective {
  const position = given.position as string | undefined;
  const corrects = position !== undefined || given.lambdarankUnbiased;
  const pairs = given.lambdarankNumPairPerSample ?? DEFAULT_PAIRS[given.lambdarankPairMethod];
  const settings = { ...given, lambdarankNumPairPerSample: pairs };
  const recorded = { ...settings, lambdarankUnbiased: given.lambdarankUnbiased || undefined };
  const parameters = Object.fromEntries(
    Object.entries(recorded).filter(([, value]) => value !== undefined),
  ) as Settings;

  /** `propensities` are by slot. */
  function gradientsUnder(propensities?: readonly number[]): Objective["gradients"] {
    const inputsOf: PairInputsOf = (rows) => ({
      labels: grade ? rows.labels.map(grade) : rows.labels,
      shares: sharesOf(rows),
      rowPropensities:
        propensities && new Float32Array(slotsOf(rows, position)).map((slot) => propensities[slot]),
    });
    const gradients: Objective["gradients"] = (block, out) => {
      const {
        margins,
        weights,
        meanGroupWeight = 1,
        groups = Uint32Array.of(0, margins.length),
      } = block;
      const { labels, shares, rowPropensities } = inputsOf({ ...block, groups });
      for (let at = 0; at + 1 < groups.length; at++) {
        const [first, end] = [groups[at], groups[at + 1]];
        const own = { grad: out.grad.subarray(first, end), hess: out.hess.subarray(first, end) };
        const group = {
          scores: margins.subarray(first, end),
          labels: labels.subarray(first, end),
          shares: shares?.subarray(first, end),
          rowPropensities: rowPropensities?.subarray(first, end),
        };
        const key = randomKey(block.key, "pairs", block.offset + first);
        const norm = deriveGroup(group, key, settings, measure, own);
        for (const factor of [norm, groupWeight(weights, first, end), 1 / meanGroupWeight])
          scale(own, fround(factor));
      }
    };
    return settings.lambdarankPairMethod === "topk"
      ? Object.assign(gradients, topPairsKernel(settings, inKernel, inputsOf))
      : gradients;
  }

  const objective: Objective = {
    name,
    // It looks as far down each group as the pairs do.
    metric: settings.lambdarankPairMethod === "topk" ? `${metric}@${pairs}` : metric,
    link: "identity",
    parameters,
    ...(rule && { labels: rule }),
    ...(position !== undefined && { side: [position] }),
    scope: "group",
    appliesWeights: true,
    hessianFactor: 2,
    gradients: gradientsUnder(),
  };
  if (!corrects) return objective;
  return {
    ...objective,
    async prepare(pilot) {
      const read = grade ?? ((label: number): number => label);
      const unclicked = read(pilot.leastLabel);
      const propensities = await learnPropensities(
        pilot,
        position,
        (label) => read(label) > unclicked,
      );
      return {
        ...objective,
        parameters: { ...parameters, positionBias: relativePropensities(propensities) },
        gradients: gradientsUnder(propensities),
      };
    },
  };
}

/** Undefined if every group's rows weigh the same. */
function sharesOf({ weights, groups }: PairedRows): Float32Array | undefined {
  let shares: Float32Array | undefined;
  for (let group = 0; weights && group + 1 < groups.length; group++) {
    const mean = groupWeight(weights, groups[group], groups[group + 1]);
    for (let row = groups[group]; row < groups[group + 1]; row++) {
      if (weights[row] === mean) continue;
      shares ??= new Float32Array(weights.length).fill(1);
      shares[row] = weights[row] / mean;
    }
  }
  return shares;
}

function scale({ grad, hess }: Derivatives, factor: number): void {
  for (let row = 0; factor !== 1 && row < grad.length; row++) {
    grad[row] *= factor;
    hess[row] *= factor;
  }
}

/** Sums the pairs' derivatives, and returns the factor that normalises them. */
function deriveGroup(
  { scores, labels, shares, rowPropensities }: PairInputs & { readonly scores: Float32Array },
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
    let weight = Math.abs(change(upper, lower));
    if (shares) weight *= shares[better] * shares[worse];
    // A win over a row that was seldom looked at says little. Either order of the two is then as likely to count.
    if (rowPropensities)
      weight *= (2 * rowPropensities[worse]) / (rowPropensities[better] + rowPropensities[worse]);
    if (byScore) weight /= Math.abs(lead) + SCORE_FLOOR;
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
