// Turns a run's settings into a finder's context and the rules of growth, and chooses who grows its trees.
import type {
  FinderContext,
  GrowsWholeTrees,
  GrowthRules,
  TrainingRows,
  TreeGrower,
} from "@gbt/core";
import type { Gradients } from "../gradients/gradients.js";
import type { LabelRange } from "../rows/check-rows.js";
import type { Run } from "../rows/run.js";
import { featureCountsOf, relativeWeights } from "../sampling/feature-sampler.js";
import { nodeByNode, treeGrowth } from "./grow.js";
import type { LeafFitter } from "./leaf-fitter.js";
import { rowRulesOf, withRowCounts } from "./row-counts.js";

const { fround } = Math;

const TINY_LABEL_SPAN = 1 / 32;
/** About what labels of unit variance span. */
const USUAL_LABEL_SPAN = 8;

/** What becomes of a grown tree's leaves. */
export interface LeafUse extends Pick<GrowthRules, "numbersLeaves"> {
  /** How many margins a row has, in the array that they are added to. */
  readonly margins: number;
  /** For the growing loop. */
  readonly finish: LeafFitter["finish"];
}

export async function growerOf(
  run: Run,
  gradients: Gradients,
  context: FinderContext,
  use: LeafUse,
): Promise<TreeGrower> {
  const { splitFinder, method } = run.plan;
  const data = trainingRowsOf(run);
  const rules = rulesOf(run, use.numbersLeaves);
  const { prunesAfterGrowth = false } = splitFinder;
  const { wholeTrees } = splitFinder.prepare as GrowsWholeTrees;
  const own =
    !method.refitsLeaves && !prunesAfterGrowth && wholeTrees?.(data, context, rules, use.margins);
  const grower = own
    ? await own
    : nodeByNode(
        await splitFinder.prepare(data, context),
        // Refitting has room for one tree's rows.
        method.refitsLeaves ? 1 : use.margins,
        treeGrowth(data.features.length, rules, context, prunesAfterGrowth),
        use.finish,
        context,
      );
  return context.counting ? withRowCounts(grower, context.counting, run, gradients) : grower;
}

export function trainingRowsOf({ rows, position }: Run): TrainingRows {
  const { features, weights, sparse, batches } = rows;
  return { features, rows: rows.rows, weights, sparse, batches, ...position };
}

export function rulesOf(
  { rows, constraints, plan: { settings } }: Run,
  numbersLeaves: boolean,
): GrowthRules {
  return {
    maxDepth: settings.maxDepth || Infinity,
    maxLeaves: settings.maxLeaves || Infinity,
    leafWise: settings.growPolicy === "lossguide",
    gamma: fround(settings.gamma),
    featureCounts: featureCountsOf(rows.features.length, settings),
    featureWeights: constraints.featureWeights && relativeWeights(constraints.featureWeights),
    numbersLeaves,
    interactions: constraints.interactions,
  };
}

export function contextOf(run: Run): FinderContext {
  const { ranges, constraints, plan, executor } = run;
  const { settings, method, collective, storage } = plan;
  return {
    executor,
    collective,
    storage,
    regularisation: {
      lambda: fround(settings.lambda),
      alpha: fround(settings.alpha),
      maxDeltaStep: fround(settings.maxDeltaStep),
      minChildWeight: fround(settings.minChildWeight),
    },
    minGain: method.minGain * gainScale(ranges),
    preciseGains: method.preciseGains,
    monotone: constraints.monotone,
    unseenMissing: settings.unseenMissing,
    outputs: plan.searchedOutputs,
    extraTrees: settings.extraTrees,
    ...rowRulesOf(run),
  };
}

/** Gains go with the square of the labels' scale, so a fixed floor would stop tiny labels from fitting. */
function gainScale(ranges: readonly LabelRange[]): number {
  const spans = ranges.map(([least, greatest]) => greatest - least);
  const scale = spans.reduce(
    (least, span) =>
      span > 0 && span < TINY_LABEL_SPAN ? Math.min(least, span / USUAL_LABEL_SPAN) : least,
    1,
  );
  return scale * scale;
}
