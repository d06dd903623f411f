import { type Collective, GbtError, type Link, type MeanMetric, type Metric } from "@gbt/core";
import { classLabels, ExactSum, gatherJoined, ranges, show } from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import { applyLink } from "@gbt/model/internal";
import { totalWeight } from "./base-margin.js";
import { checkLabels } from "./check-rows.js";

const BLOCK_ROWS = 8192;

/** Scores the margins of one data set, as often as they change. */
export class Scorer {
  readonly #rows: KeptRows;
  readonly #metrics: readonly Metric[];
  readonly #link: Link;
  readonly #outputs: number;
  readonly #collective: Collective;
  readonly #predictions: Float32Array;
  readonly #losses: Float64Array;
  #totalWeight?: number;

  constructor(
    rows: KeptRows,
    metrics: readonly Metric[],
    link: Link,
    outputs: number,
    collective: Collective,
  ) {
    for (const metric of metrics) {
      const perClass = outputs > 1 && (metric.labels || metric.outputs === "perClass");
      checkLabels(
        rows,
        `the metric ${metric.name}`,
        perClass ? classLabels(outputs) : metric.labels,
      );
    }
    this.#rows = rows;
    this.#metrics = metrics;
    this.#link = link;
    this.#outputs = outputs;
    this.#collective = collective;
    this.#predictions = new Float32Array(rows.rows * outputs);
    this.#losses = new Float64Array(Math.min(rows.rows, BLOCK_ROWS));
  }

  /** One score per metric, over the rows of all processes. */
  async score(margins: Float32Array | Float64Array): Promise<number[]> {
    applyLink(this.#link, margins, this.#outputs, this.#predictions);
    const scores: number[] = [];
    for (const metric of this.#metrics) {
      const score =
        "losses" in metric ? await this.#mean(metric) : metric.evaluate(await this.#allRows());
      if (typeof score !== "number") {
        throw new GbtError(
          "INVALID_METRIC",
          `The metric ${metric.name} must return a number, but it returned ${show(score)}.`,
        );
      }
      scores.push(score);
    }
    return scores;
  }

  async #mean(metric: MeanMetric): Promise<number> {
    const { rows, labels, weights } = this.#rows;
    const outputs = this.#outputs;
    const sum = new ExactSum();
    for (const [first, end] of ranges(rows, BLOCK_ROWS)) {
      const losses = this.#losses.subarray(0, end - first).fill(NaN);
      const predictions = this.#predictions.subarray(first * outputs, end * outputs);
      metric.losses({ predictions, labels: labels.subarray(first, end), outputs }, losses);
      sum.addAll(losses.length, (i) => (weights ? weights[first + i] * losses[i] : losses[i]));
    }
    this.#totalWeight ??= await totalWeight(this.#rows, this.#collective);
    const mean = (await sum.total(this.#collective)) / this.#totalWeight;
    return metric.finish ? metric.finish(mean) : mean;
  }

  async #allRows(): Promise<Parameters<Exclude<Metric, MeanMetric>["evaluate"]>[0]> {
    const collective = this.#collective;
    const { labels, weights } = this.#rows;
    // Another process may have weights even if this one has none.
    const ownWeights = weights ?? (collective.size > 1 ? labels.map(() => 1) : undefined);
    return {
      predictions: await gatherJoined(collective, this.#predictions),
      labels: await gatherJoined(collective, labels),
      weights: ownWeights && (await gatherJoined(collective, ownWeights)),
      outputs: this.#outputs,
    };
  }
}
