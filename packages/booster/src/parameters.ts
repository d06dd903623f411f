import type { Declarations, Resolved } from "@gbt/core/internal";
import { runtimeParameters } from "@gbt/runtime/internal";

const fraction = { type: "number", above: 0, max: 1, default: 1 } as const;
const penalty = { type: "number", min: 0, default: 0 } as const;

export const boosterParameters = {
  rounds: {
    type: "integer",
    aliases: ["n_estimators", "num_boost_round", "num_round"],
    min: 1,
    default: 100,
    help: "Boosting rounds. Each adds one tree per output.",
  },
  eta: {
    type: "number",
    aliases: ["learning_rate"],
    min: 0,
    default: 0.3,
    help: "Learning rate: the factor on every leaf.",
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
  lambda: { ...penalty, aliases: ["reg_lambda"], default: 1, help: "L2 penalty on leaf weights." },
  alpha: { ...penalty, aliases: ["reg_alpha"], help: "L1 penalty on leaf weights." },
  gamma: { ...penalty, aliases: ["min_split_loss"], help: "Least gain for a split." },
  minChildWeight: {
    ...penalty,
    default: 1,
    help: "Least sum of hessians on each side of a split.",
  },
  maxDeltaStep: { ...penalty, help: "Largest leaf weight, before eta; 0 for no limit." },
  subsample: { ...fraction, help: "Chance of each row being used for a tree." },
  colsampleBytree: { ...fraction, help: "Share of the features that a tree may use." },
  colsampleBylevel: { ...fraction, help: "Share of the tree's features that a level may use." },
  colsampleBynode: { ...fraction, help: "Share of the level's features that a node may use." },
  scalePosWeight: {
    type: "number",
    min: 0,
    default: 1,
    help: "Factor on the gradients of rows whose label is 1.",
  },
  baseScore: {
    type: "number",
    help: "The prediction to start from (a margin, for multiclass). Estimated when not given.",
  },
  earlyStoppingRounds: {
    type: "integer",
    min: 1,
    help: "Stop after this many rounds without a better last metric on the last validation set.",
  },
  seed: {
    type: "integer",
    aliases: ["random_state"],
    default: 0,
    help: "Seed for row and feature sampling.",
  },
  ...runtimeParameters,
} as const satisfies Declarations;

export type BoosterSettings = Resolved<typeof boosterParameters>;
