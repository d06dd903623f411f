// What a report shows of rows that it is given.
import { GbtError, taskOf, type Warning } from "@gbt/core";
import { DMatrix, type MatrixData, toTable } from "@gbt/dmatrix";
import { copyRows, isNested, SparseTable } from "@gbt/dmatrix/internal";
import { drift } from "@gbt/explain";
import type { Curve, ReportFacts } from "@gbt/explain/internal/report";
import type { Traits } from "@gbt/metrics/internal";
import { type Model, treesIn } from "@gbt/model";
import type { Predictor, ResultArray } from "@gbt/predict";
import {
  inGroups,
  labelOptions,
  ScoredData,
  seenBy,
  type UsualMetrics,
  usedRows,
  withUsualSide,
} from "@gbt/tune/internal";
import { catalog } from "../catalog.js";
import type { Data } from "../data.js";
import { type MetricName, suitableMetrics } from "../metrics.js";
import type { EvaluateOptions } from "../scoring.js";
import { baselineScores } from "./baseline.js";
import { boundsIn, rowsOf } from "./rows.js";
import { findingsAbout, labelNotation, nameOf } from "./source.js";

/** For a model that recorded no learning curve, the data is scored after this many rounds along the way. */
const CURVE_POINTS = 24;

/** New rows often have the target's column, with nothing in it yet. */
export function hasLabels(data: Data, { schema: { target = [] } }: Model): boolean {
  if (data instanceof DMatrix) return data.labels !== undefined;
  if (isNested(data)) return false;
  const table = toTable(data);
  const names = [target].flat();
  if (table instanceof SparseTable) return true;
  if (!names.every((name) => table.has(name))) return false;
  return names.some((name) => {
    const column = table.column(name);
    for (let row = 0; row < table.rows; row++) if (column.text(row) !== null) return true;
    return false;
  });
}

export async function factsFrom(
  model: Model,
  given: Data,
  labelled: boolean,
  predictor: Predictor,
): Promise<Omit<ReportFacts, "task" | "curves"> & Partial<Pick<ReportFacts, "curves">>> {
  const warnings: Warning[] = [];
  const onWarning: Predictor["onWarning"] = (message, warning) => {
    warnings.push(warning);
    predictor.onWarning(message, warning);
  };
  // The rows are read several times, and only the first warns.
  const quiet = predictor.with({ onWarning() {} });
  const labels = { labelled, ...labelOptions(withUsualSide(predictor, catalog)) };
  const encoded = predictor.encode(given, { ...labels, onWarning });
  // Plots show the values themselves, so these are not recoded.
  const { rows } = encoded.recode ? quiet.encode(given, { ...labels, recode: undefined }) : encoded;
  const listed = inGroups(rows, usedRows(rows));
  if (listed.length === 0)
    throw new GbtError(
      "INVALID_SHAPE",
      "The data has no rows to report on. Leave it out, or give some.",
    );
  const table = given instanceof DMatrix || isNested(given) ? undefined : toTable(given);
  const facts = {
    data: { rows, encoded, name: nameOf(table) },
    findings: findingsAbout(table, warnings),
    checked: false,
    drift:
      model.profile &&
      (await drift(model, given, { signal: predictor.signal, onWarning: quiet.onWarning })),
  };
  if (!labelled) return facts;

  const usual: UsualMetrics = (traits, own, settings, all) => [
    ...new Set([...suitableMetrics(traits, own, settings), ...expectedMetrics(model, traits, all)]),
  ];
  const scored = new ScoredData(quiet, given, catalog, usual);
  const kept = rowsOf(rows, listed);
  const predicted = async (output: "margin" | "interval", width: number): Promise<ResultArray> =>
    copyRows(await predictor.predict(encoded, output), width, listed);
  const { target = model.schema.target }: EvaluateOptions = predictor.options;
  const scores = await scored.scores();
  const baselines = await baselineScores(model, kept, scored.metrics, predictor);
  const seen = seenBy(model, rows, usedRows(rows));
  const hasBounds = model.interval && typeof predictor.options.rounds !== "number";
  return {
    ...facts,
    ...(model.history.length === 0 && { curves: await curvesOn(model, scored, facts.data.name) }),
    scored: {
      rows: kept,
      margins: await predicted("margin", model.outputs),
      bounds: hasBounds ? boundsIn(await predicted("interval", 3)) : undefined,
      notation: labelNotation(table, { ...model.schema, target }, {}, rows),
      scores: scored.metrics.map(({ name, higherIsBetter, bestAt }, at) => ({
        metric: name,
        higherIsBetter,
        bestAt,
        score: scores[at],
        baseline: baselines[at],
      })),
      heldOut: (predictor.options.heldOut as boolean | undefined) ?? (seen && false),
      seen: seen && { rows: seen.rows.reduce((sum, own) => sum + own, 0), atLeast: !seen.complete },
    },
  };
}

/** Those that a reader expects beside the objective's own. */
function expectedMetrics(
  { classes, link, outputs, threshold }: Model,
  traits: Traits,
  { groups, labels, targets = 1 }: MatrixData,
): MetricName[] {
  const atThreshold: MetricName[] = threshold === undefined ? [] : ["precision", "recall"];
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

async function curvesOn(model: Model, scored: ScoredData, data: string): Promise<Curve[]> {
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
    data,
    metric: name,
    points: [...rounds].map((round, i) => [round, scores[i][k]]),
  }));
}
