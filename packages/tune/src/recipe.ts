// The settings that `fit` starts from. docs/fit.md gives the figures that they rest on.
import { dropsTrees, isTinyWeight, PENALTIES } from "@gbt/booster/internal";
import type { MatrixData } from "@gbt/dmatrix/internal";
import type { Options } from "./learner.js";
import type { Setup } from "./setup.js";

/** By the most rows that each applies to. More rows carry deeper trees, and need fewer, longer steps. */
const SIZES = [
  { rows: 2000, eta: 0.04, maxDepth: 4, rounds: 1500 },
  { rows: 10_000, eta: 0.05, maxDepth: 5, rounds: 1500 },
  { rows: 30_000, eta: 0.06, maxDepth: 6, rounds: 1500 },
  { rows: 100_000, eta: 0.07, maxDepth: 7, rounds: 1500 },
  { rows: Infinity, eta: 0.15, maxDepth: 8, rounds: 1000 },
];
/** With more classes than this, each round costs so many trees that it takes a longer step. */
const FEW_CLASSES = 3;
/** Training stops when it has gained nothing over this sum of learning rates, or this many rounds. */
const PATIENCE = { distance: 3, rounds: 30 };

export interface Recipe {
  /** One for each variant. */
  readonly candidates: readonly Options[];
  readonly rounds: number;
}

/** Whatever is `given` stays as it is. */
export function recipeFor(
  { schema, weights, rows: all }: MatrixData,
  { settings: given, variants, ranks }: Setup,
): Recipe {
  const rows = weights?.reduce((count, weight) => count + +(weight > 0), 0) ?? all;
  const total = weights?.reduce((sum, weight) => sum + weight, 0) ?? rows;
  // Ranking losses weigh groups relatively. Tiny weights get a unit, unless penalties were given in theirs.
  const mean = ranks ? 1 : total / rows;
  const inUnits =
    !ranks && isTinyWeight(total, rows) && PENALTIES.every((name) => given[name] === undefined);
  const weightUnit = (given.weightUnit as number | undefined) ?? (inUnits ? mean : undefined);
  const meanWeight = mean / (weightUnit ?? 1);
  const { eta, maxDepth, rounds } = SIZES.find(
    (size) => rows <= size.rows,
  ) as (typeof SIZES)[number];
  const classes = schema.classes?.length ?? 0;
  const usual = {
    eta: classes > FEW_CLASSES ? Math.min(0.2, 2 * eta) : eta,
    // A limit on leaves replaces the one on depth.
    maxDepth: given.maxLeaves ? 0 : maxDepth,
    subsample: 0.6,
    colsampleBynode: 0.4,
    lambda: Number((1.5 * meanWeight).toPrecision(3)),
    minChildWeight: Number((0.1 * meanWeight).toPrecision(3)),
    ...(weightUnit && { weightUnit }),
  };
  return { candidates: variants.map((own) => ({ ...usual, ...own, ...given })), rounds };
}

/** Gains too small to train on for. Where classes separate cleanly, the loss would creep down for ever. */
export function toleranceFor({ schema }: MatrixData): { share: number; amount: number } {
  return { share: 1e-3, amount: schema.classes ? 5e-4 : 0 };
}

export function patienceFor({ eta }: Options): number {
  return Math.max(
    PATIENCE.rounds,
    typeof eta === "number" && eta > 0 ? Math.ceil(PATIENCE.distance / eta) : 0,
  );
}

/** Whether a model's first rounds are the model that stopping there would have given. */
export function canBeCut({ rateDrop = 0, oneDrop = false }: Options): boolean {
  return !dropsTrees({ rateDrop: rateDrop as number, oneDrop: Boolean(oneDrop) });
}
