import {
  applyLink,
  type Collective,
  ExactSum,
  type Executor,
  GbtError,
  gatherJoined,
  isSoftmaxLink,
  type Link,
  type MeanMetric,
  type Metric,
  positiveIndex,
  type ScoredSet,
  show,
  type TaskOf,
} from "@gbt/core";
import { classLabels, mapSide, type ThreadedMetric } from "@gbt/core/internal";
import type { Model } from "@gbt/model";
import * as kernels from "../generated/kernels.js";
import { allLabels, totalWeight } from "../rows/all-rows.js";
import { checkGroups, checkLabels, checkSide } from "../rows/check-rows.js";
import type { KeptRows } from "../rows/kept-rows.js";
import { checkMetrics, sideOf } from "../settings/check-plugins.js";

const BLOCK_ROWS = 8192;
/** Rough nanoseconds per margin. */
const LINK_COST = 3;

const LINK_KERNELS: Partial<Record<Link, typeof kernels.softmaxLink>> = {
  logistic: kernels.logisticLink,
  softmax: kernels.softmaxLink,
  argmax: kernels.softmaxLink,
};

/** Metrics read these by index, so float64 serves where the labels need it. */
const labelsOf = ({ labels, exact }: KeptRows): Float32Array =>
  (exact?.labels ?? labels) as Float32Array;

/** Scores the margins of one data set, as often as they change. */
export class Scorer {
  readonly #rows: KeptRows;
  readonly #metrics: readonly Metric[];
  readonly #link: Link;
  readonly #outputs: number;
  readonly #collective: Collective;
  readonly #positive: number;
  readonly #threshold?: number;
  readonly #set?: string;
  readonly #losses: Float64Array;
  /** What stands in for a metric's own function. */
  readonly #threaded = new Map<Metric, (() => Promise<Float64Array | number>) | undefined>();
  #predictions: Float32Array;
  /** Those being scored. */
  #margins?: Float32Array | Float64Array;
  #executor?: Executor;
  #totalWeight?: number;
  #allLabels?: Awaited<ReturnType<typeof allLabels>>;

  /** `name` opens a message about the data. `set` is what the metrics are told that it is. */
  constructor(
    name: string,
    rows: KeptRows,
    metrics: readonly Metric[],
    { link, outputs, schema, threshold }: Pick<Model, "link" | "outputs" | "schema" | "threshold">,
    collective: Collective,
    set?: string,
  ) {
    checkMetrics(metrics, { link, outputs, targets: rows.targets });
    for (const metric of metrics) {
      const user = `the metric ${metric.name}`;
      const perClass = isSoftmaxLink(link) && (metric.labels || metric.outputs === "perClass");
      const labels = perClass
        ? classLabels(outputs)
        : ((rows.groups && metric.groupLabels) ?? metric.labels);
      checkLabels({ ...rows, labels: labelsOf(rows) }, user, {
        labels,
        intervals: metric.intervals,
      });
      if (metric.scope === "group") checkGroups(rows, user, name);
      checkSide(rows, user, name, sideOf(metric));
    }
    this.#rows = rows;
    this.#metrics = metrics;
    this.#link = link;
    this.#outputs = outputs;
    this.#collective = collective;
    this.#positive = positiveIndex(schema);
    this.#threshold = threshold;
    this.#set = set;
    this.#predictions = new (rows.exact ? Float64Array : Float32Array)(
      rows.rows * outputs,
    ) as Float32Array;
    this.#losses = new Float64Array(Math.min(rows.rows, BLOCK_ROWS));
  }

  /** From now on, margins will be in this executor's arena. */
  async useThreads(executor: Executor): Promise<void> {
    this.#executor = executor;
    if (this.#rows.exact) return;
    this.#predictions = executor.arena.allocate(Float32Array, this.#predictions.length);
    const { labels, targets, weights, groups } = this.#rows;
    const outputs = this.#outputs;
    const set = { predictions: this.#predictions, outputs, labels, targets, weights, groups };
    for (const metric of this.#metrics) {
      // A whole metric needs the other processes' rows too.
      if (!("losses" in metric) && this.#collective.size > 1) continue;
      const { onThreads } = (
        "losses" in metric ? metric.losses : metric.evaluate
      ) as ThreadedMetric;
      await executor.yieldIfDue();
      this.#threaded.set(metric, onThreads?.(set, executor));
    }
  }

  /** One score per metric, over the rows of all processes. */
  async score(margins: Float32Array | Float64Array): Promise<number[]> {
    this.#margins = margins;
    await this.#predict(margins);
    const scores: number[] = [];
    for (let index = 0; index < this.#metrics.length; index++) {
      const metric = this.#metrics[index];
      const threaded = await this.#threaded.get(metric)?.();
      const score =
        "losses" in metric
          ? await this.#mean(metric, threaded as Float64Array | undefined)
          : (threaded ?? metric.evaluate(await this.#allRows()));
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

  #predict(margins: Float32Array | Float64Array): Promise<void> {
    const outputs = this.#outputs;
    const kernel = LINK_KERNELS[this.#link];
    if (!this.#executor || !kernel || this.#rows.exact) return this.#predictInScript(margins);
    const size = margins.BYTES_PER_ELEMENT;
    const tasks: TaskOf<typeof kernel>[] = [];
    for (let first = 0; first < margins.length; first += BLOCK_ROWS * outputs) {
      tasks.push({
        margins: margins.byteOffset + size * first,
        wide: size === 8,
        count: Math.min(BLOCK_ROWS * outputs, margins.length - first),
        outputs,
        out: this.#predictions.byteOffset + 4 * first,
      });
    }
    return this.#executor.run(kernel, tasks, margins.length * LINK_COST);
  }

  async #predictInScript(margins: Float32Array | Float64Array): Promise<void> {
    const outputs = this.#outputs;
    for (let first = 0; first < margins.length; first += BLOCK_ROWS * outputs) {
      const end = first + BLOCK_ROWS * outputs;
      const out = this.#predictions.subarray(first, end);
      applyLink(this.#link, margins.subarray(first, end), outputs, out);
      await this.#executor?.yieldIfDue();
    }
    const { exact, targets } = this.#rows;
    for (let at = 0; exact && at < margins.length; at++)
      this.#predictions[at] +=
        exact.offsets[Math.floor(at / outputs) * targets + ((at % outputs) % targets)];
  }

  #lossesOf(metric: MeanMetric, first: number, end: number): Float64Array {
    const [labels, { targets, side }] = [labelsOf(this.#rows), this.#rows];
    const outputs = this.#outputs;
    const losses = this.#losses.subarray(0, end - first).fill(NaN);
    // Under the identity the predictions are the margins, with any origin added.
    const all = metric.beforeLink && this.#link !== "identity" ? this.#margins : this.#predictions;
    metric.losses(
      {
        predictions: (all as Float32Array).subarray(first * outputs, end * outputs),
        labels: labels.subarray(first * targets, end * targets),
        outputs,
        targets,
        positive: this.#positive,
        threshold: this.#threshold,
        side: mapSide(side, (column) => column.subarray(first, end)) ?? {},
        set: this.#set,
      },
      losses,
    );
    return losses;
  }

  /** `known` has every row's loss, if a kernel has worked them out. */
  async #mean(metric: MeanMetric, known?: Float64Array): Promise<number> {
    const { rows, weights } = this.#rows;
    const sum = new ExactSum();
    for (let first = 0; first < rows; first += BLOCK_ROWS) {
      const end = Math.min(rows, first + BLOCK_ROWS);
      const losses = known?.subarray(first, end) ?? this.#lossesOf(metric, first, end);
      if (weights) multiply(losses, weights.subarray(first, end));
      sum.addArray(losses);
      if (end < rows) await this.#executor?.yieldIfDue();
    }
    this.#totalWeight ??= await totalWeight(this.#rows, this.#collective);
    const mean = (await sum.total(this.#collective)) / this.#totalWeight;
    return metric.finish ? metric.finish(mean) : mean;
  }

  async #allRows(): Promise<ScoredSet> {
    this.#allLabels ??= await allLabels(
      { ...this.#rows, labels: labelsOf(this.#rows) },
      this.#collective,
    );
    const predictions = await gatherJoined(this.#collective, this.#predictions);
    return {
      ...this.#allLabels,
      predictions,
      outputs: this.#outputs,
      positive: this.#positive,
      threshold: this.#threshold,
      set: this.#set,
    };
  }
}

function multiply(losses: Float64Array, weights: Float32Array): void {
  for (let row = 0; row < losses.length; row++) losses[row] *= weights[row];
}
