import type { FinderContext, GradientSum, NodeQuery, Split } from "@gbt/core";
import type { TestTable } from "./tables.js";

/** With more categories than this, or missing values, a finder need not try every subset. */
const FEW_LEVELS = 3;
const NOTHING = { grad: 0, hess: 0 };

const plus = (a: GradientSum, b: GradientSum, sign = 1): GradientSum => ({
  grad: a.grad + sign * b.grad,
  hess: a.hess + sign * b.hess,
});

export function goesLeft({ rule, missingLeft }: Split, value: number): boolean {
  if (Number.isNaN(value)) return missingLeft;
  return typeof rule === "number"
    ? value < rule
    : rule.codes.includes(value) === (rule.side === "left");
}

export type Rules = Pick<FinderContext, "regularisation" | "minGain" | "monotone">;

/** Scores splits straight from their definition, in float64. */
export class BruteForce {
  readonly #table: TestTable;
  readonly #pairs: Float32Array;
  readonly #rules: Rules;

  constructor(table: TestTable, pairs: Float32Array, rules: Rules) {
    this.#table = table;
    this.#pairs = pairs;
    this.#rules = rules;
  }

  sum(rows: readonly number[]): GradientSum {
    const total = { ...NOTHING };
    for (const row of rows) {
      total.grad += this.#pairs[2 * row];
      total.hess += this.#pairs[2 * row + 1];
    }
    return total;
  }

  /** Twice the loss that a leaf removes. */
  score(sum: GradientSum, query: NodeQuery): number {
    const { lambda, alpha } = this.#rules.regularisation;
    const weight = this.#weight(sum, query);
    return -(
      2 * sum.grad * weight +
      (sum.hess + lambda) * weight * weight +
      2 * alpha * Math.abs(weight)
    );
  }

  /** −∞ for a split that is not allowed. `slack` forgives that much disorder under a monotone constraint. */
  gain(
    feature: number,
    left: GradientSum,
    right: GradientSum,
    query: NodeQuery,
    slack: number,
  ): number {
    const { regularisation, monotone } = this.#rules;
    if ([left, right].some(({ hess }) => hess <= 0 || hess < regularisation.minChildWeight))
      return -Infinity;
    const rise = this.#weight(right, query) - this.#weight(left, query);
    if (rise * (monotone?.[feature] ?? 0) < -slack) return -Infinity;
    return (
      this.score(left, query) + this.score(right, query) - this.score(plus(left, right), query)
    );
  }

  /** The gain that an exhaustive finder must reach. */
  bestGain(rows: readonly number[], query: NodeQuery): number {
    const total = this.sum(rows);
    let best = -Infinity;
    for (const feature of query.features) {
      for (const left of this.#leftSides(rows, feature))
        best = Math.max(best, this.gain(feature, left, plus(total, left, -1), query, 0));
    }
    return best;
  }

  #leftSides(rows: readonly number[], feature: number): GradientSum[] {
    const column = this.#table.columns[feature];
    const { levels } = this.#table.features[feature];
    const sums = new Map<number, GradientSum>();
    for (const row of rows)
      sums.set(column[row], plus(sums.get(column[row]) ?? NOTHING, this.sum([row])));
    const missing = sums.get(NaN);
    if (levels !== undefined) return levels > FEW_LEVELS || missing ? [] : [...sums.values()];

    sums.delete(NaN);
    const prefixes = [NOTHING];
    for (const [, sum] of [...sums].sort(([a], [b]) => a - b))
      prefixes.push(plus(prefixes[prefixes.length - 1], sum));
    return prefixes.flatMap((prefix) => (missing ? [prefix, plus(prefix, missing)] : [prefix]));
  }

  #weight({ grad, hess }: GradientSum, { bounds }: NodeQuery): number {
    const { lambda, alpha, maxDeltaStep } = this.#rules.regularisation;
    const size = hess > 0 ? Math.max(0, Math.abs(grad) - alpha) / (hess + lambda) : 0;
    return Math.min(
      bounds[1],
      Math.max(bounds[0], -Math.sign(grad) * Math.min(size, maxDeltaStep || size)),
    );
  }
}
