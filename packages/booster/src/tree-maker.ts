import { type FinderContext, GbtError } from "@gbt/core";
import {
  type GrownNodes,
  type GrowsWholeTrees,
  type GrowthRules,
  showOption,
  type TreeGrower,
  type TreeRequest,
} from "@gbt/core/internal";
import type { Tree } from "@gbt/model";
import type { LabelRange } from "./check-rows.js";
import { featureCountsOf, featureKeysOf } from "./feature-sampler.js";
import type { Gradients } from "./gradients.js";
import { nodeByNode } from "./grow.js";
import type { LeafFitter } from "./leaf-fitter.js";
import type { Run } from "./rounds.js";
import { rowSamplerOf } from "./row-sampler.js";

const { fround } = Math;

const TINY_LABEL_SPAN = 1 / 32;
/** About what labels of unit variance span. */
const USUAL_LABEL_SPAN = 8;

/** Grows each round's trees with the run's split finder, and adds them to the training margins. */
export interface TreeMaker {
  /** By output, then by place in its forest. All are fitted to the gradients at the present margins. */
  round(round: number, eta: number): Promise<Tree[]>;
  close(): Promise<void>;
}

export async function treeMakerOf(run: Run, gradients: Gradients): Promise<TreeMaker> {
  const { plan } = run;
  const { numParallelTree, seed } = plan.settings;
  // These allocate first, since the finder may take all the memory that is left.
  const leaves = plan.method.leafFitter(run, gradients);
  const sampler = rowSamplerOf(run, gradients);
  const grower = await growerOf(run, leaves);
  const keysOf = featureKeysOf(seed);
  const count = plan.outputs * numParallelTree;
  // A forest's trees add to one margin, and must do so in their order.
  const batchSize = numParallelTree > 1 ? 1 : grower.batchSize;

  return {
    async round(round, rate) {
      await gradients.derive(round);
      const eta = fround(fround(rate) / numParallelTree);
      const trees: Tree[] = [];
      let requests: TreeRequest[] = [];
      for (let index = 0; index < count; index++) {
        const output = Math.floor(index / numParallelTree);
        const drawn = await sampler.sample(await leaves.gradientsFor(output), round, index);
        requests.push({ gradients: drawn, output, eta, featureKeys: keysOf(round, index) });
        if (requests.length < batchSize && index + 1 < count) continue;
        addTrees(trees, round, requests, await grower.grow(requests, gradients.margins));
        requests = [];
      }
      return trees;
    },
    close: async () => grower.close?.(),
  };
}

function addTrees(
  trees: Tree[],
  round: number,
  requests: readonly TreeRequest[],
  grown: readonly GrownNodes[],
): void {
  for (let i = 0; i < grown.length; i++)
    trees.push(checkFinite(Object.assign({ round, output: requests[i].output }, grown[i])));
}

async function growerOf(run: Run, leaves: LeafFitter): Promise<TreeGrower> {
  const { rows, position, constraints, plan } = run;
  const { settings, splitFinder, method, outputs } = plan;
  const { features, weights, sparse, batches } = rows;
  const data = { features, rows: rows.rows, weights, sparse, batches, ...position };
  const context = contextOf(run);
  const rules: GrowthRules = {
    maxDepth: settings.maxDepth || Infinity,
    maxLeaves: settings.maxLeaves || Infinity,
    leafWise: settings.growPolicy === "lossguide",
    gamma: fround(settings.gamma),
    featureCounts: featureCountsOf(features.length, settings),
    interactions: constraints.interactions,
  };
  const { prunesAfterGrowth = false } = splitFinder;
  const { wholeTrees } = splitFinder.prepare as GrowsWholeTrees;
  const own =
    !method.refitsLeaves && !prunesAfterGrowth && wholeTrees?.(data, context, rules, outputs);
  return (
    own ||
    nodeByNode(
      await splitFinder.prepare(data, context),
      features.length,
      rules,
      context,
      leaves,
      prunesAfterGrowth,
    )
  );
}

function contextOf({ ranges, constraints, plan, executor }: Run): FinderContext {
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

function checkFinite(tree: Tree): Tree {
  if (allFinite(tree.value)) return tree;
  throw new GbtError(
    "INVALID_GRADIENT",
    `In round ${tree.round}, a leaf's value overflowed: training has diverged. ` +
      `Lower ${showOption("eta")}, raise ${showOption("lambda")}, or set ${showOption("maxDeltaStep")}.`,
  );
}

function allFinite(values: readonly number[]): boolean {
  let zero = 0;
  for (let i = 0; i < values.length; i++) zero *= values[i];
  return zero === 0;
}
