import { type FinderContext, GbtError, type SplitSearch } from "@gbt/core";
import { showOption } from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import type { Tree } from "@gbt/model";
import type { LabelRange } from "./check-rows.js";
import { FeatureSampler } from "./feature-sampler.js";
import { FirstOrderLeaves } from "./first-order.js";
import type { Gradients } from "./gradients.js";
import { grow } from "./grow.js";
import { GrowingTree } from "./growing-tree.js";
import type { Run } from "./rounds.js";

const { fround } = Math;

/** XGBoost's least gain for a split. Classic GBDT has none, but rounding errors need no splits. */
const MIN_GAIN = { newton: fround(1e-6), gradient: 1e-12 };
const TINY_LABEL_SPAN = 1 / 32;
/** About what labels of unit variance span. */
const USUAL_LABEL_SPAN = 8;

/** Grows each round's trees with the run's split finder, and adds them to the training margins. */
export class TreeMaker {
  readonly #run: Run;
  readonly #gradients: Gradients;
  readonly #context: FinderContext;
  readonly #search: SplitSearch;
  readonly #firstOrder?: FirstOrderLeaves;

  static async prepare(run: Run, gradients: Gradients): Promise<TreeMaker> {
    const { rows, position, ranges, constraints, plan, executor } = run;
    const { settings, collective, storage } = plan;
    const regularisation = {
      lambda: fround(settings.lambda),
      alpha: fround(settings.alpha),
      maxDeltaStep: fround(settings.maxDeltaStep),
      minChildWeight: fround(settings.minChildWeight),
    };
    const minGain = MIN_GAIN[settings.boosting] * gainScale(ranges);
    const context = {
      executor,
      collective,
      storage,
      regularisation,
      minGain,
      preciseGains: settings.boosting === "gradient",
      monotone: constraints.monotone,
      unseenMissing: settings.unseenMissing,
    };
    const { features, weights, sparse, batches }: KeptRows = rows;
    const data = { features, rows: rows.rows, weights, sparse, batches, ...position };
    // Allocated first, since the finder may take all the memory that is left.
    const firstOrder =
      settings.boosting === "gradient"
        ? new FirstOrderLeaves(rows.rows, gradients, plan, executor)
        : undefined;
    const search = await plan.splitFinder.prepare(data, context);
    return new TreeMaker(run, gradients, context, search, firstOrder);
  }

  private constructor(
    run: Run,
    gradients: Gradients,
    context: FinderContext,
    search: SplitSearch,
    firstOrder?: FirstOrderLeaves,
  ) {
    this.#run = run;
    this.#gradients = gradients;
    this.#context = context;
    this.#search = search;
    this.#firstOrder = firstOrder;
  }

  /** By output, then by place in its forest. All are fitted to the gradients at the present margins. */
  async round(round: number, eta: number): Promise<Tree[]> {
    const { outputs, settings } = this.#run.plan;
    const { numParallelTree } = settings;
    await this.#gradients.derive(round);
    const trees: Tree[] = [];
    for (let index = 0; index < outputs * numParallelTree; index++) {
      const output = Math.floor(index / numParallelTree);
      trees.push(await this.#tree(round, output, index, fround(eta) / numParallelTree));
      await this.#run.executor.breathe();
    }
    return trees;
  }

  async close(): Promise<void> {
    await this.#search.close?.();
  }

  async #tree(round: number, output: number, index: number, eta: number): Promise<Tree> {
    const { rows, constraints, plan } = this.#run;
    const { settings, splitFinder, outputs } = plan;
    const search = this.#search;
    const sampler = new FeatureSampler(rows.features.length, settings, round, index);
    const sampled = await this.#gradients.forTree(round, output, index);
    const root = await search.startTree(sampled, sampler.tree);
    const tree = new GrowingTree(root, eta, this.#context.regularisation, constraints.monotone);
    const featuresOf = (node: number): readonly number[] =>
      constraints.allowed(sampler.forNode(node, tree.depthOf(node)), () => tree.pathTo(node));
    await grow(tree, search, featuresOf, settings, splitFinder.prunesAfterGrowth ?? false);

    if (this.#firstOrder) await this.#firstOrder.finish(tree, search, output, sampled);
    else await search.finishTree(tree.leaves(), this.#gradients.margins, output, outputs);
    return checkFinite(tree.finish(round, output));
  }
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
  if (tree.value.every(Number.isFinite)) return tree;
  throw new GbtError(
    "INVALID_GRADIENT",
    `In round ${tree.round}, a leaf's value overflowed: training has diverged. ` +
      `Lower ${showOption("eta")}, raise ${showOption("lambda")}, or set ${showOption("maxDeltaStep")}.`,
  );
}
