// One class against the rest: what each threshold on its score finds, and the curves that follow.
import { ascendingOrder } from "@gbt/core";

export type Point = readonly [x: number, y: number];

/** A calibration bin spans a tenth of the probabilities, or more until it has so many rows. */
const BINS = { count: 10, leastRows: 15 };
/** Lift is given at so many even shares of the rows, but not for fewer rows than this. */
const LIFT = { steps: 100, leastRows: 5 };

export class Outcomes {
  /** The different scores, highest first. */
  readonly thresholds: number[] = [];
  /** From each of those up: the rows, and the weight of those in the class and of the others. */
  readonly rows: number[] = [];
  readonly hits: number[] = [];
  readonly alarms: number[] = [];

  /** `truths` is 1 for a row of the class, and otherwise 0 or a probability. */
  constructor(scores: Float32Array, truths: ArrayLike<number>, weights?: Float32Array) {
    const order = ascendingOrder(scores).reverse();
    let [hits, alarms] = [0, 0];
    for (let rank = 0; rank < order.length; rank++) {
      const row = order[rank];
      hits += (weights?.[row] ?? 1) * truths[row];
      alarms += (weights?.[row] ?? 1) * (1 - truths[row]);
      if (scores[order[rank + 1]] === scores[row]) continue;
      this.thresholds.push(scores[row]);
      this.rows.push(rank + 1);
      this.hits.push(hits);
      this.alarms.push(alarms);
    }
  }

  get positives(): number {
    return this.hits[this.hits.length - 1];
  }

  get negatives(): number {
    return this.alarms[this.alarms.length - 1];
  }

  /** The class's share of the weight. */
  get prevalence(): number {
    return this.positives / (this.positives + this.negatives);
  }

  /** False positive rate, and recall. */
  roc(): Point[] {
    const { hits, alarms, positives, negatives } = this;
    return [[0, 0], ...hits.map((own, at): Point => [alarms[at] / negatives, own / positives])];
  }

  auc(): number {
    return this.roc().reduce(
      (area, [x, y], at, all) =>
        at ? area + ((x - all[at - 1][0]) * (y + all[at - 1][1])) / 2 : 0,
      0,
    );
  }

  /** Recall, and precision. */
  precisionRecall(): Point[] {
    const { hits, alarms, positives } = this;
    return hits.map((own, at) => [own / positives, own / (own + alarms[at])]);
  }

  averagePrecision(): number {
    return this.precisionRecall().reduce(
      (sum, [recall, precision], at, all) => sum + (recall - (all[at - 1]?.[0] ?? 0)) * precision,
      0,
    );
  }

  /** How many times commoner the class is in this share of the rows, from the top. Ties are shared evenly. */
  liftAt(share: number): number {
    const { hits, alarms, positives, negatives } = this;
    const wanted = share * (positives + negatives);
    const found = hits.findIndex((own, at) => own + alarms[at] >= wanted);
    const at = found < 0 ? hits.length - 1 : found;
    const [hitsBefore, before] = at ? [hits[at - 1], hits[at - 1] + alarms[at - 1]] : [0, 0];
    const part = (wanted - before) / (hits[at] + alarms[at] - before);
    return (hitsBefore + part * (hits[at] - hitsBefore)) / wanted / this.prevalence;
  }

  lift(): Point[] {
    const rows = this.rows[this.rows.length - 1];
    return Array.from({ length: LIFT.steps }, (_, step) => (step + 1) / LIFT.steps)
      .filter((share) => share * rows >= Math.min(rows, LIFT.leastRows))
      .map((share) => [share, this.liftAt(share)]);
  }

  /** For scores that are probabilities: each bin's mean, and the class's share of it. */
  calibration(): Point[] {
    const { thresholds, rows, hits, alarms } = this;
    const binOf = (at: number): number =>
      Math.min(BINS.count - 1, Math.floor((BINS.count * thresholds[at]) / thresholds[0]));
    const points: Point[] = [];
    let [start, chances] = [-1, 0];
    const since = (sums: readonly number[], from: number, at: number): number =>
      sums[at] - (sums[from] ?? 0);
    for (let at = 0; at < thresholds.length; at++) {
      chances += thresholds[at] * (since(hits, at - 1, at) + since(alarms, at - 1, at));
      const leavesEnough = since(rows, at, rows.length - 1) >= BINS.leastRows;
      const isFull = since(rows, start, at) >= BINS.leastRows && binOf(at) !== binOf(at + 1);
      if (at + 1 < thresholds.length && !(isFull && leavesEnough)) continue;
      const weight = since(hits, start, at) + since(alarms, start, at);
      points.push([chances / weight, since(hits, start, at) / weight]);
      [start, chances] = [at, 0];
    }
    return points.reverse();
  }
}
