// Assesses a model on rows that the user gives.
import { taskOf } from "@gbt/core";
import { type Data, type MatrixData, tableIfAny } from "@gbt/dmatrix";
import { type Model, treesIn } from "@gbt/model";
import type { EncodedRows, Predictor } from "@gbt/predict";
import type { Catalog, Traits } from "../catalog.js";
import { seenBy } from "../checks/seen-rows.js";
import type { ScoringOptions } from "../evaluation/options.js";
import { ScoredData } from "../evaluation/scored-data.js";
import { usedRows } from "../rows/columns.js";
import { type Assessment, labelNotation, predictedAmong } from "./assessment.js";
import { baselineScores } from "./baseline.js";

/** For a model that recorded no learning curve, the data is scored after this many rounds along the way. */
const CURVE_POINTS = 24;

interface Curve {
  readonly metric: string;
  readonly points: readonly (readonly [round: number, score: number])[];
}

export interface GivenAssessment extends Assessment {
  /** How many of the rows the model knows for its training rows, if any; and whether there may be more. */
  readonly seen?: { readonly rows: number; readonly atLeast: boolean };
  /** None if the model has its own. */
  readonly curves: readonly Curve[];
}

/** `encoded` is the labelled data, and `rows` the same without recoding. */
export async function assessRows(
  predictor: Predictor,
  data: Data,
  encoded: EncodedRows,
  rows: MatrixData,
  catalog: Catalog,
): Promise<GivenAssessment> {
  const { model } = predictor;
  const { target = model.schema.target, rounds }: ScoringOptions = predictor.options;
  const scored = new ScoredData(predictor, data, catalog, (traits, labels, settings, all) => [
    ...new Set([
      ...catalog.suitableMetrics(traits, labels, settings),
      ...expectedMetrics(model, traits, all),
    ]),
  ]);
  const used = usedRows(rows);
  const margins = await predictor.predict(encoded, "margin");
  // Each row has a prediction, and then its bounds.
  const intervals =
    model.interval && typeof rounds !== "number"
      ? await predictor.predict(encoded, "interval")
      : undefined;
  const bounds = intervals?.filter((_, at) => at % 3 > 0);
  const predicted = predictedAmong({ rows, margins, bounds }, used);
  const scores = await scored.scores();
  const baselines = await baselineScores(predictor, predicted.rows, scored.metrics, catalog);
  const seen = seenBy(model, rows, used);
  return {
    ...predicted,
    notation: labelNotation(tableIfAny(data), { ...model.schema, target }, {}, rows),
    scores: scored.metrics.map(({ name, higherIsBetter, bestAt }, at) => ({
      metric: name,
      higherIsBetter,
      bestAt,
      score: scores[at],
      baseline: baselines[at],
    })),
    seen: seen && { rows: seen.rows.reduce((sum, own) => sum + own, 0), atLeast: !seen.complete },
    curves: model.history.length === 0 ? await curvesOn(model, scored) : [],
  };
}

/** Those that a reader expects beside the objective's own. */
function expectedMetrics(
  { classes, link, outputs, threshold }: Model,
  traits: Traits,
  { groups, labels, targets = 1 }: MatrixData,
): string[] {
  const atThreshold: string[] = threshold === undefined ? [] : ["precision", "recall"];
  if (classes)
    return outputs > 1
      ? ["merror", "auc", ...atThreshold]
      : link === "logistic"
        ? ["error", "auc", ...atThreshold]
        : [];
  const task = taskOf(traits);
  if (task === "ranking")
    return groups && labels?.every((label) => Number.isInteger(label) && label >= 0 && label < 32)
      ? ["ndcg@1", "ndcg@5", "ndcg@10"]
      : [];
  if (task === "survival") return traits.intervals ? ["interval-regression-accuracy"] : [];
  return outputs === targets ? ["rmse", "mae"] : [];
}

async function curvesOn(model: Model, scored: ScoredData): Promise<Curve[]> {
  if (model.rounds < 2) return [];
  // Closer together at the start, where the score moves most.
  const rounds = new Set(
    Array.from({ length: CURVE_POINTS }, (_, i) =>
      Math.ceil(model.rounds * ((i + 1) / CURVE_POINTS) ** 2),
    ),
  );
  const scores: number[][] = [];
  for (const round of rounds) scores.push(await scored.scores({ trees: treesIn(model, round) }));
  return scored.metrics.slice(0, 2).map(({ name }, k) => ({
    metric: name,
    points: [...rounds].map((round, i) => [round, scores[i][k]]),
  }));
}
