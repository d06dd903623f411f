// Chooses a blend's weights by its members' out-of-fold margins.
import type { Metric } from "@gbt/core";
import { type FoldScorer, foldScorer, type OutOfFold } from "../../held-out/out-of-fold.js";
import type { Margins } from "../../learner.js";
import { meanOf } from "../../scores.js";

/** Weights are made of so many equal parts. Finer ones would fit the noise in the scores. */
const PARTS = 8;

export type Weights = readonly number[];

/** `weightsFor` gives the weights for the rows of each fold. */
export function blendMargins(
  members: readonly OutOfFold[],
  weightsFor: (fold: number) => Weights,
): Margins {
  const [{ margins, folds }] = members;
  const outputs = margins.length / folds.scoredIn.length;
  const byFold = Array.from({ length: folds.count }, (_, fold) => weightsFor(fold));
  const result = margins.slice();
  for (let at = 0; at < result.length; at++) {
    const weights = byFold[folds.scoredIn[Math.floor(at / outputs)]];
    let sum = weights ? 0 : NaN;
    for (let k = 0; weights && k < members.length; k++)
      if (weights[k] > 0) sum += weights[k] * members[k].margins[at];
    result[at] = sum;
  }
  return result;
}

export class BlendScores {
  readonly #members: readonly OutOfFold[];
  readonly #metric: Metric;
  readonly #score: FoldScorer;
  readonly #known = new Map<string, number[]>();

  constructor(members: readonly OutOfFold[], metric: Metric) {
    this.#members = members;
    this.#metric = metric;
    this.#score = foldScorer(members[0], [metric]);
  }

  /** By fold. The weights need not sum to 1. */
  async of(given: Weights): Promise<number[]> {
    const total = given.reduce((sum, weight) => sum + weight);
    const weights = given.map((weight) => weight / total);
    const key = String(weights);
    if (!this.#known.has(key)) {
      const margins = blendMargins(this.#members, () => weights);
      const scores = await this.#score(() => ({ margins }));
      this.#known.set(
        key,
        scores.map((own) => own[this.#metric.name]),
      );
    }
    return this.#known.get(key) as number[];
  }

  /** Each part in turn goes to the member that helps most (Caruana and others 2004), on all folds but one that is `leftOut`. */
  async best(leftOut = -1): Promise<Weights> {
    const sign = this.#metric.higherIsBetter ? -1 : 1;
    let parts = this.#members.map(() => 0);
    for (let part = 0; part < PARTS; part++) {
      let best = { loss: Infinity, member: 0 };
      for (let member = 0; member < parts.length; member++) {
        const scores = await this.of(parts.with(member, parts[member] + 1));
        const loss = sign * meanOf(scores.filter((_, fold) => fold !== leftOut));
        if (loss < best.loss) best = { loss, member };
      }
      parts = parts.with(best.member, parts[best.member] + 1);
    }
    return parts.map((count) => count / PARTS);
  }
}
