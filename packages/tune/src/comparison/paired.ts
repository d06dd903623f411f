// Two models' scores on the same rows, and how much of their difference is chance.
import { asLoss, type MeanMetric, type Metric, turnOfEventLoop } from "@gbt/core";
import { lossesOn, type Predicted, scoresOn } from "../evaluation/predicted.js";
import { type Bounds, boundsOf, randomParts } from "./jackknife.js";

/**
 * A metric that is no mean over rows is worked out anew without each part. There are as many parts as
 * keep that to so many margins in all, within these limits. Fewer make the bounds' width less exact, but not their level.
 */
const PARTS = { margins: 4_000_000, least: 50, most: 1000 };
const ROWS_PER_TURN = 100_000;

export type Pair<Own> = readonly [old: Own, new: Own];

/** Of the new model. It is "tied" if chance could explain the difference, and "unknown" if the rows cannot tell. */
export type Verdict = "better" | "worse" | "tied" | "unknown";

export interface Difference {
  readonly rows: number;
  readonly old: number;
  readonly new: number;
  /** New less old, and its 95% bounds. Those are NaN if the rows are too few to show them. */
  readonly difference: number;
  readonly lower: number;
  readonly upper: number;
  readonly verdict: Verdict;
}

export interface PredictedModel extends Predicted {
  readonly metric: Metric;
}

/** For each listed row, its unit's number from 0. */
interface Numbered {
  readonly units: Uint32Array;
  readonly count: number;
}

export function mapPair<Own, Result>(
  pair: Pair<Own>,
  work: (own: Own, which: 0 | 1) => Result,
): Pair<Result> {
  return [work(pair[0], 0), work(pair[1], 1)];
}

export async function mapPairAsync<Own, Result>(
  pair: Pair<Own>,
  work: (own: Own, which: 0 | 1) => Promise<Result>,
): Promise<Pair<Result>> {
  return [await work(pair[0], 0), await work(pair[1], 1)];
}

export class PairedScores {
  readonly pair: Pair<PredictedModel>;
  /** By row, if the metric is a mean of them. */
  readonly losses?: Pair<Float64Array>;
  readonly #units: Uint32Array;
  /** By unit: its number plus 1 while rows are being numbered, and otherwise 0. */
  readonly #numbers: Uint32Array;
  readonly #parts: number;
  readonly #signal?: AbortSignal;
  #rowsSinceTurn = 0;

  /** Rows with the same number in `units` are left out together. */
  static async of(
    pair: Pair<PredictedModel>,
    listed: Uint32Array,
    units: Uint32Array,
    signal?: AbortSignal,
  ): Promise<PairedScores> {
    const losses = pair.every(({ metric }) => "losses" in metric)
      ? await mapPairAsync(pair, (own) => lossesOn(own, own.metric as MeanMetric, listed))
      : undefined;
    return new PairedScores(pair, listed.length, units, losses, signal);
  }

  private constructor(
    pair: Pair<PredictedModel>,
    rows: number,
    units: Uint32Array,
    losses?: Pair<Float64Array>,
    signal?: AbortSignal,
  ) {
    this.pair = pair;
    this.losses = losses;
    this.#units = units;
    this.#numbers = new Uint32Array(units.length);
    const affordable = Math.floor(PARTS.margins / (rows * pair[1].shape.outputs));
    this.#parts = Math.max(PARTS.least, Math.min(PARTS.most, affordable));
    this.#signal = signal;
  }

  /** How much better the new score is than the old. */
  gainOf(scores: Pick<Difference, "old" | "new">): number {
    const { metric } = this.pair[1];
    return asLoss(metric, scores.old) - asLoss(metric, scores.new);
  }

  unitsIn(listed: Uint32Array): number {
    return this.#numbered(listed).count;
  }

  async scores(listed: Uint32Array): Promise<Pair<number>> {
    this.#rowsSinceTurn += listed.length;
    if (this.#rowsSinceTurn >= ROWS_PER_TURN) {
      this.#rowsSinceTurn = 0;
      await turnOfEventLoop();
      this.#signal?.throwIfAborted();
    }
    return mapPairAsync(this.pair, async (own) => (await scoresOn(own, [own.metric], listed))[0]);
  }

  /** It has no bounds if the rows are of fewer than `least` units. */
  async difference(listed: Uint32Array, least: number): Promise<Difference> {
    const [old, own] = await this.scores(listed);
    const numbered = this.#numbered(listed);
    const [olds, owns] =
      numbered.count < least || !Number.isFinite(own - old)
        ? [new Float64Array(0), new Float64Array(0)]
        : this.losses
          ? mapPair(this.losses, (losses, which) =>
              this.#meansWithout(listed, numbered, losses, which),
            )
          : await this.#scoresWithout(listed, numbered);
    const bounds = (of: (old: number, own: number) => number): Bounds =>
      boundsOf(
        of(old, own),
        olds.map((score, part) => of(score, owns[part])),
      );
    const [lower, upper] = bounds((a, b) => b - a);
    const { higherIsBetter, bestAt } = this.pair[1].metric;
    // Around a best value, a rise is a gain if the two scores' mean is below it.
    const rise =
      bestAt === undefined
        ? higherIsBetter
          ? 1
          : -1
        : signOf(bounds((a, b) => 2 * bestAt - a - b));
    const gain = rise * signOf([lower, upper]);
    const verdict = gain > 0 ? "better" : gain < 0 ? "worse" : gain === 0 ? "tied" : "unknown";
    return { rows: listed.length, old, new: own, difference: own - old, lower, upper, verdict };
  }

  #numbered(listed: Uint32Array): Numbered {
    const [given, numbers] = [this.#units, this.#numbers];
    let count = 0;
    const units = listed.map((row) => {
      numbers[given[row]] ||= ++count;
      return numbers[given[row]] - 1;
    });
    for (const row of listed) numbers[given[row]] = 0;
    return { units, count };
  }

  /** Without each unit in turn. */
  #meansWithout(
    listed: Uint32Array,
    { units, count }: Numbered,
    losses: Float64Array,
    which: 0 | 1,
  ): Float64Array {
    const { rows, metric } = this.pair[which];
    const [sums, weights] = [new Float64Array(count), new Float64Array(count)];
    for (let at = 0; at < listed.length; at++) {
      const weight = rows.weights?.[listed[at]] ?? 1;
      sums[units[at]] += weight * losses[listed[at]];
      weights[units[at]] += weight;
    }
    const [sum, weight] = [sums, weights].map((all) => all.reduce((total, own) => total + own));
    return sums.map((own, unit) => {
      const mean = (sum - own) / (weight - weights[unit]);
      return (metric as MeanMetric).finish?.(mean) ?? mean;
    });
  }

  /** Without each part in turn. */
  async #scoresWithout(
    listed: Uint32Array,
    { units, count }: Numbered,
  ): Promise<Pair<Float64Array>> {
    const parts = Math.min(count, this.#parts);
    const partOf = randomParts(count, parts);
    const without = [new Float64Array(parts), new Float64Array(parts)] as const;
    const others = new Uint32Array(listed.length);
    for (let part = 0; part < parts; part++) {
      let size = 0;
      for (let at = 0; at < listed.length; at++)
        if (partOf[units[at]] !== part) others[size++] = listed[at];
      [without[0][part], without[1][part]] = await this.scores(others.subarray(0, size));
    }
    return without;
  }
}

/** 0 if the bounds hold zero, and NaN if there are none. */
function signOf([lower, upper]: Bounds): number {
  return lower > 0 ? 1 : upper < 0 ? -1 : lower <= upper ? 0 : NaN;
}
