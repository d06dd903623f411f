import type { Declarations, Resolved } from "@gbt/core";
import { runtimeParameters } from "@gbt/runtime";

const fraction = { type: "number", above: 0, max: 1, default: 1 } as const;
const penalty = { type: "number", min: 0, default: 0 } as const;

const chance = { type: "number", min: 0, max: 1, default: 0 } as const;

/** DART's settings. A model records them only if it used them. */
export const dropoutParameters = {
  rateDrop: {
    ...chance,
    aliases: ["drop_rate"],
    help: "DART: the chance of each earlier tree being left out of a round.",
  },
  oneDrop: { type: "boolean", default: false, help: "DART: leave out at least one tree." },
  skipDrop: { ...chance, help: "DART: the chance of a round leaving out none." },
  sampleType: {
    type: "choice",
    choices: ["uniform", "weighted"],
    default: "uniform",
    help: "DART: whether a tree's chance follows its weight.",
  },
  normalizeType: {
    type: "choice",
    choices: ["tree", "forest"],
    default: "tree",
    help: "DART: new trees weigh as much as one of those left out, or as all of them.",
  },
} as const satisfies Declarations;

const rowCount = { type: "integer", min: 0, default: 0 } as const;

/** Methods that are off by default. A model records only those that it used. */
export const optionalParameters = {
  multiStrategy: {
    type: "choice",
    choices: ["one_output_per_tree", "multi_output_tree"],
    default: "one_output_per_tree",
    help: "With several outputs: a tree for each, or one whose leaves hold a value for each.",
  },
  sketchSize: {
    type: "integer",
    min: 1,
    help: "For multi_output_tree: search splits on this many random mixtures of the outputs, not on all of them.",
  },
  samplingMethod: {
    type: "choice",
    choices: ["uniform", "gradient_based"],
    default: "uniform",
    help: "How subsample draws rows: evenly, or by the size of their gradients, with weights to make up for it.",
  },
  featureWeights: {
    type: "structure",
    shape: "weights for features by name or index, or a list with one per feature",
    help: "Each feature's relative chance in the samples of features. One that is not named weighs 1.",
  },
  extraTrees: {
    type: "boolean",
    aliases: ["extra_tree"],
    default: false,
    help: "Try one random threshold for each feature in each node, not all of them.",
  },
  minDataInLeaf: {
    ...rowCount,
    aliases: ["min_child_samples", "min_samples_leaf", "min_data_per_leaf", "min_data"],
    help: "Least number of sampled rows on each side of a split, whatever they weigh.",
  },
  catSmooth: {
    ...penalty,
    help: "Where categories are divided freely: one with fewer rows than this is never listed, and the others are ordered with this added to their hessians.",
  },
  catL2: { ...penalty, help: "Where categories are divided freely: adds to lambda." },
  minDataPerGroup: {
    ...rowCount,
    help: "Where categories are divided freely: neighbours in their order stay together until they have this many rows.",
  },
} as const satisfies Declarations;

/** The settings that are amounts of weight. */
export const PENALTIES = ["lambda", "alpha", "gamma", "minChildWeight"] as const;

export const boosterParameters = {
  rounds: {
    type: "integer",
    aliases: ["n_estimators", "num_boost_round", "num_round", "num_iterations"],
    min: 1,
    default: 100,
    help: "Boosting rounds. Each adds numParallelTree trees per output.",
  },
  eta: {
    type: "numbers",
    aliases: ["learning_rate"],
    min: 0,
    default: 0.3,
    help: "Learning rate: the factor on every leaf. A list gives one for each round.",
  },
  boosting: {
    type: "choice",
    choices: ["newton", "gradient"],
    default: "newton",
    help: "gradient is classic GBDT: splits ignore the hessian, and lambda and minChildWeight default to 0.",
  },
  maxDepth: {
    type: "integer",
    min: 0,
    default: 6,
    help: "Greatest depth of a tree; 0 for no limit.",
  },
  maxLeaves: {
    type: "integer",
    min: 0,
    default: 0,
    help: "Most leaves in a tree; 0 for no limit.",
  },
  growPolicy: {
    type: "choice",
    choices: ["depthwise", "lossguide"],
    default: "depthwise",
    help: "Which node splits next: the shallowest, or the one that gains most. Both obey maxDepth.",
  },
  lambda: {
    ...penalty,
    aliases: ["reg_lambda", "lambda_l2"],
    default: 1,
    help: "L2 penalty on leaf weights.",
  },
  alpha: { ...penalty, aliases: ["reg_alpha", "lambda_l1"], help: "L1 penalty on leaf weights." },
  gamma: {
    ...penalty,
    aliases: ["min_split_loss", "min_gain_to_split", "min_split_gain"],
    help: "Least gain for a split.",
  },
  minChildWeight: {
    ...penalty,
    aliases: ["min_sum_hessian_in_leaf"],
    default: 1,
    help: "Least sum of hessians on each side of a split.",
  },
  maxDeltaStep: {
    ...penalty,
    help: "Largest leaf weight, before eta; 0 for no limit. Default 0.7 for count:poisson.",
  },
  subsample: {
    ...fraction,
    aliases: ["bagging_fraction"],
    help: "Chance of each row being used for a tree.",
  },
  colsampleBytree: {
    ...fraction,
    aliases: ["feature_fraction"],
    help: "Share of the features that a tree may use.",
  },
  colsampleBylevel: { ...fraction, help: "Share of the tree's features that a level may use." },
  colsampleBynode: {
    ...fraction,
    aliases: ["feature_fraction_bynode"],
    help: "Share of the level's features that a node may use.",
  },
  numParallelTree: {
    type: "integer",
    min: 1,
    default: 1,
    help: "Trees per round and output, fitted to the same gradients and averaged: a random forest.",
  },
  monotoneConstraints: {
    type: "structure",
    shape: "1, −1 or 0 for features by name or index, or a list with one per feature",
    help: "Makes the prediction never fall (1) or never rise (−1) as a feature grows.",
  },
  interactionConstraints: {
    type: "structure",
    shape: "lists of features, by name or index",
    help: "Features may share a path from the root only if one list holds them all.",
  },
  unseenMissing: {
    type: "choice",
    choices: ["fixed", "heavier"],
    default: "fixed",
    help: "Where a split that met no missing value sends one: to the side that XGBoost does, or to the heavier.",
  },
  ...optionalParameters,
  ...dropoutParameters,
  weightUnit: {
    type: "number",
    above: 0,
    help: "Row weights are divided by this. Default 1; or their mean, if they are tiny or sum to one.",
  },
  scalePosWeight: {
    type: "number",
    min: 0,
    default: 1,
    help: "Factor on the gradients of the positive class's rows, or of those whose label is 1.",
  },
  positiveClass: {
    type: "label",
    help: "Of two classes, the one that metrics, weights, thresholds and SHAP values speak of. Default: 1, true or yes; else the rarer.",
  },
  classWeight: {
    type: "structure",
    aliases: ["class_weights"],
    shape: '"balanced", or weights by label, as in yes=5,no=1',
    help: "Factors on the training rows' weights, by class. balanced gives each class the same total.",
  },
  baseScore: {
    type: "numbers",
    help: "The prediction to start from (a margin, for multiclass), or one per output. Estimated when not given.",
  },
  earlyStoppingRounds: {
    type: "integer",
    aliases: ["early_stopping_round"],
    min: 1,
    help: "Stop after this many rounds without a better last metric on the last validation set.",
  },
  seed: {
    type: "integer",
    aliases: ["random_state"],
    default: 0,
    help: "Seed for sampling rows, features, ranking pairs and trees to leave out.",
  },
  ...runtimeParameters,
} as const satisfies Declarations;

export type BoosterSettings = Resolved<typeof boosterParameters>;
