// The settings that `fit` starts from. docs/fit.md lists them. docs/performance.md has, under "fit",
// the accuracy that they reach on the tables on which they were chosen.
import { inheritedSettings, isTinyWeight, PENALTIES } from "@gbt/booster/internal";
import { isSparse } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { valueCount } from "../folds/fold-data.js";
import type { Setup } from "../held-out/setup.js";
import type { Options } from "../learner.js";
import type { Stopping } from "../training/trial.js";

const MOST_ROUNDS = 1500;
const DEPTHWISE = { subsample: 0.8, colsampleBynode: 0.4 };

/**
 * By the most rows that each applies to. More rows carry larger trees, need less sampling against
 * overfitting, and take fewer, longer steps. Trees grow leaf by leaf where there is a `leafWise`.
 */
const SIZES: readonly Size[] = [
  { rows: 2000, eta: 0.04, maxDepth: 4 },
  { rows: 10_000, eta: 0.05, maxDepth: 5 },
  { rows: 15_000, eta: 0.055, maxDepth: 6, colsampleBynode: 0.6 },
  {
    rows: 30_000,
    eta: 0.06,
    maxDepth: 6,
    leafWise: { maxLeaves: 48, subsample: 0.8, colsampleBynode: 0.7 },
  },
  {
    rows: 100_000,
    eta: 0.07,
    maxDepth: 7,
    leafWise: { maxLeaves: 64, subsample: 0.8, colsampleBynode: 0.7 },
  },
  {
    rows: Infinity,
    eta: 0.15,
    maxDepth: 8,
    rounds: 1000,
    leafWise: { maxLeaves: 128, subsample: 1, colsampleBynode: 0.8 },
  },
];
/** About so many rounds at those rates get most of what there is to gain. */
const USUAL_ROUNDS = 250;
/** With more classes than this, each round costs so many trees that it takes a longer step. */
const FEW_CLASSES = 3;
/**
 * With those and so many features, searching splits is nearly all the work, so the classes share a
 * tree. It sees a sample of about so many features, and there are so many times the rounds.
 */
const SKETCH = {
  leastFeatures: 100,
  leastRows: 2000,
  treeFeatures: 120,
  leastShare: 0.15,
  rounds: 2,
  penalty: 4,
};
/** A round of a very large table reads about so many values: those of rows drawn by their gradients, within these shares. */
const DRAWN = { leastRows: 100_000, values: 11e6, least: 0.2, most: 0.6 };
/** Training stops when it has gained nothing over this sum of learning rates, or this many rounds. */
const PATIENCE = { distance: 3, rounds: 30 };
/** Beyond this many rows, held-out scores are steady enough for smaller gains to count. */
const STEADY_ROWS = 100_000;

const OF_SIZE = ["maxDepth", "maxLeaves", "numLeaves", "growPolicy"];

interface Size {
  readonly rows: number;
  readonly eta: number;
  readonly maxDepth: number;
  readonly colsampleBynode?: number;
  readonly rounds?: number;
  readonly leafWise?: Options;
}

export interface Defaults {
  /** One for each variant. */
  readonly candidates: readonly Options[];
  /** Whether it chose to grow trees leaf by leaf. */
  readonly leafWise: boolean;
  /** The most, and as many as a time limit should allow for. */
  readonly rounds: number;
  readonly usualRounds: number;
  /** A factor on the usual patience. */
  readonly patience: number;
  /** Gains too small to train on for. Where classes separate cleanly, the loss would creep down for ever. */
  readonly tolerance: Stopping["tolerance"];
}

function isGiven({ settings, named }: Setup, ...names: string[]): boolean {
  const searched = (named.space ?? {}) as Options;
  return names.some((name) => (settings[name] ?? searched[name]) !== undefined);
}

/** Whatever is given stays as it is. */
export function defaultsFor(data: MatrixData, setup: Setup): Defaults {
  const { schema, weights, rows: all } = data;
  const { settings: given, variants, ranks, initModel, hessianFactor = 1 } = setup;
  const rows = weights?.reduce((count, weight) => count + +(weight > 0), 0) ?? all;
  const total = weights?.reduce((sum, weight) => sum + weight, 0) ?? rows;
  // Ranking losses weigh groups relatively. Tiny weights get a unit, unless penalties were given in theirs.
  const mean = ranks ? 1 : total / rows;
  const inUnits =
    !ranks && isTinyWeight(total, rows) && PENALTIES.every((name) => given[name] === undefined);
  const weightUnit = (given.weightUnit as number | undefined) ?? (inUnits ? mean : undefined);
  const meanWeight = mean / (weightUnit ?? 1);
  const size = SIZES.find((own) => rows <= own.rows) as Size;
  const { colsampleBynode = DEPTHWISE.colsampleBynode } = size;
  const leafWise = isGiven(setup, ...OF_SIZE) ? undefined : size.leafWise;
  const classes = schema.classes?.length ?? (given.numClass as number | undefined) ?? 0;
  const sketch = classes > FEW_CLASSES && sketchFor(data, rows, setup);
  // A leaf's mean hessian falls with the number of classes that share it, and its values are as many.
  const penalty = meanWeight * (sketch ? SKETCH.penalty : 1);
  const usual = {
    // A ranking loss that overstates its hessians takes steps that much too short.
    eta:
      classes > FEW_CLASSES ? Math.min(0.2, 2 * size.eta) : size.eta * (ranks ? hessianFactor : 1),
    // A limit on leaves replaces the one on depth.
    maxDepth: leafWise || given.maxLeaves || isGiven(setup, "numLeaves") ? 0 : size.maxDepth,
    ...(leafWise ? { growPolicy: "lossguide", ...leafWise } : { ...DEPTHWISE, colsampleBynode }),
    lambda: Number((1.5 * penalty).toPrecision(3)),
    minChildWeight: Number((0.1 * penalty).toPrecision(3)),
    ...(leafWise && drawsFor(data, rows, setup)),
    ...sketch,
    ...(weightUnit && { weightUnit }),
  };
  const inherited: Options | false = hasSettings(initModel) && {
    ...treeSettingsOf(initModel, setup),
    ...(weightUnit && { weightUnit }),
  };
  const longer = sketch && !inherited ? SKETCH.rounds : 1;
  const finer = Math.min(1, STEADY_ROWS / rows);
  return {
    candidates: variants.map((own) => ({ ...(inherited || usual), ...own, ...given })),
    leafWise: inherited
      ? inherited.growPolicy === "lossguide" && !isGiven(setup, ...OF_SIZE)
      : leafWise !== undefined,
    rounds: longer * (size.rounds ?? MOST_ROUNDS),
    usualRounds: longer * USUAL_ROUNDS,
    patience: longer,
    tolerance: { share: 1e-3 * finer, amount: schema.classes ? 5e-4 * finer : 0 },
  };
}

/** Those of a starting model that the defaults would choose, to show and to search from. The learner inherits the rest. */
function treeSettingsOf(model: Model, { settings }: Setup): Options {
  const {
    eta,
    maxDepth,
    maxLeaves,
    growPolicy,
    subsample,
    colsampleBynode,
    lambda,
    minChildWeight,
  } = {
    ...model.parameters,
    ...inheritedSettings(model, settings),
  };
  const size = growPolicy === "lossguide" ? { maxDepth, growPolicy, maxLeaves } : { maxDepth };
  return { eta, ...size, subsample, colsampleBynode, lambda, minChildWeight };
}

/** Sampling by gradient, if the table is large enough for it. `factor` scales the values that a round reads. */
export function drawsFor(
  data: MatrixData,
  rows: number,
  setup: Setup,
  factor = 1,
): Options | undefined {
  const share = Math.max(
    DRAWN.least,
    DRAWN.leastRows / rows,
    (factor * DRAWN.values * data.rows) / (rows * valueCount(data)),
  );
  const subsample = Number(Math.min(share, DRAWN.most).toFixed(2));
  // A method that is asked for needs a sample to draw.
  if (setup.settings.samplingMethod === "gradient_based") return { subsample };
  if (share > DRAWN.most || isGiven(setup, "subsample", "samplingMethod") || !isNewton(setup))
    return undefined;
  return { subsample, samplingMethod: "gradient_based" };
}

/** Classic GBDT has neither vector leaves nor sampling by gradient. */
function isNewton({ settings, named }: Setup): boolean {
  return settings.boosting !== "gradient" && !(named.space as Options)?.boosting;
}

/** One mixture of the classes' gradients, since that works with every finder and on a GPU. */
function sketchFor(
  { schema, values }: MatrixData,
  rows: number,
  setup: Setup,
): Options | undefined {
  const { length } = schema.features;
  // Given rounds were meant for a tree per class, and a sparse feature seldom speaks of several classes.
  const isOpen =
    !isGiven(setup, "multiStrategy", "sketchSize", "monotoneConstraints") &&
    !setup.rounds &&
    isNewton(setup);
  if (!isOpen || isSparse(values) || length < SKETCH.leastFeatures || rows <= SKETCH.leastRows)
    return undefined;
  const share = Math.max(SKETCH.leastShare, Math.min(1, SKETCH.treeFeatures / length));
  return {
    multiStrategy: "multi_output_tree",
    sketchSize: 1,
    colsampleBytree: Number(share.toFixed(2)),
  };
}

/** When a trial of these settings has gained all that it will. Given patience counts every gain. */
export function stoppingFor(
  { eta }: Options,
  defaults: Defaults,
  { patience }: Setup,
): Pick<Stopping, "patience" | "tolerance"> {
  if (patience) return { patience };
  const rounds = typeof eta === "number" && eta > 0 ? Math.ceil(PATIENCE.distance / eta) : 0;
  return {
    patience: Math.ceil(defaults.patience * Math.max(PATIENCE.rounds, rounds)),
    tolerance: defaults.tolerance,
  };
}

/** Whether a model was trained by gbt. Another library's file does not hold its settings. */
export function hasSettings(model: Model | undefined): model is Model {
  return model?.parameters.treeMethod !== undefined;
}
