// Labelled rows that are read once, and scored many times: with features changed, or from fewer trees.

import { marginScorer } from "@gbt/booster";
import { checkNotEmpty, keptData } from "@gbt/booster/internal";
import { asLoss, GbtError, type Metric } from "@gbt/core";
import type { Data, MatrixData } from "@gbt/dmatrix";
import { needsFloat64 } from "@gbt/model";
import type { EncodedRows, Predictor } from "@gbt/predict";
import type { Catalog } from "../catalog.js";
import { chosenMetrics, type UsualMetrics, withUsualSide } from "./metric-choice.js";
import { labelOptions, shapeOf } from "./options.js";
import { scaledMargins } from "./predicted.js";

export class ScoredData {
  /** The rows of positive weight, with each group's together. */
  readonly encoded: EncodedRows;
  readonly metrics: readonly Metric[];
  readonly #predictor: Predictor;
  readonly #score: ReturnType<typeof marginScorer>;

  /** `usual` gives the metrics, when none are named. */
  constructor(predictor: Predictor, data: Data, catalog: Catalog, usual: UsualMetrics) {
    const labels = labelOptions(withUsualSide(predictor, catalog));
    const { model, rows: all } = predictor.encode(data, { labelled: true, ...labels });
    this.metrics = chosenMetrics(predictor, all, catalog, usual);
    const rows = keptData(all);
    checkNotEmpty("The data to score", rows.rows, all.rows);
    const exact = needsFloat64(predictor.model.rules);
    this.#score = marginScorer(rows, this.metrics, shapeOf(predictor), { exact });
    this.encoded = { model, rows };
    this.#predictor = predictor;
  }

  /** One score per metric, for these rows or changed ones, from so many trees. */
  async scores({
    rows = this.encoded.rows,
    trees = this.#predictor.trees,
  } = {}): Promise<number[]> {
    return this.#score(await scaledMargins(this.#predictor, { ...this.encoded, rows }, trees));
  }
}

/** For permutation importance: the rows, and one metric of any changed ones, signed so that lower is better. */
export function lossOnChangedRows(
  predictor: Predictor,
  data: Data,
  catalog: Catalog,
): { encoded: EncodedRows; lossOf(rows: MatrixData): Promise<number> } {
  const scored = new ScoredData(predictor, data, catalog, (traits, labels, settings) =>
    catalog.defaultMetrics(traits, labels, settings).slice(-1),
  );
  const { encoded, metrics } = scored;
  if (metrics.length !== 1)
    throw new GbtError(
      "INVALID_PARAMETER",
      `Permutation importance follows one metric, but ${metrics.length} were given.`,
    );
  return {
    encoded,
    lossOf: async (rows) => asLoss(metrics[0], (await scored.scores({ rows }))[0]),
  };
}
