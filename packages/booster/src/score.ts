import {
  type Collective,
  GbtError,
  type Link,
  type MeanMetric,
  type Metric,
  type ScoredSet,
} from "@gbt/core";
import { classLabels, ExactSum, gatherJoined, ranges, show } from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import { applyLink, isSoftmaxLink } from "@gbt/model/internal";
import { allLabels, totalWeight } from "./all-rows.js";
import { checkMetrics } from "./check-plugins.js";
import { checkGroups, checkLabels } from "./check-rows.js";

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
  #allLabels?: Awaited<ReturnType<typeof allLabels>>;

  /** `name` opens a message about the data. */
  constructor(
    name: string,
    rows: KeptRows,
    metrics: readonly Metric[],
    link: Link,
    outputs: number,
    collective: Collective,
  ) {
    checkMetrics(metrics, { link, outputs, targets: rows.targets });
    for (const metric of metrics) {
      const user = `the metric ${metric.name}`;
      const perClass = isSoftmaxLink(link) && (metric.labels || metric.outputs === "perClass");
      const labels = perClass
        ? classLabels(outputs)
        : ((rows.groups && metric.groupLabels) ?? metric.labels);
      checkLabels(rows, user, { labels, intervals: metric.intervals });
      if (metric.scope === "group") checkGroups(rows, user, name);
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
    const { rows, labels, targets, weights } = this.#rows;
    const outputs = this.#outputs;
    const sum = new ExactSum();
    for (const [first, end] of ranges(rows, BLOCK_ROWS)) {
      const losses = this.#losses.subarray(0, end - first).fill(NaN);
      const predictions = this.#predictions.subarray(first * outputs, end * outputs);
      metric.losses(
        { predictions, labels: labels.subarray(first * targets, end * targets), outputs, targets },
        losses,
      );
      sum.addAll(losses.length, (i) => (weights ? weights[first + i] * losses[i] : losses[i]));
    }
    this.#totalWeight ??= await totalWeight(this.#rows, this.#collective);
    const mean = (await sum.total(this.#collective)) / this.#totalWeight;
    return metric.finish ? metric.finish(mean) : mean;
  }

  async #allRows(): Promise<ScoredSet> {
    this.#allLabels ??= await allLabels(this.#rows, this.#collective);
    const predictions = await gatherJoined(this.#collective, this.#predictions);
    return { ...this.#allLabels, predictions, outputs: this.#outputs };
  }
}
