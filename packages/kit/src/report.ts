import { GbtError } from "@gbt/core";
import { checkType, showOption } from "@gbt/core/internal";
import { DMatrix, gatherRows } from "@gbt/dmatrix";
import { isNested, type MatrixData, SparseTable, toTable } from "@gbt/dmatrix/internal";
import type { Curve, ReportFacts } from "@gbt/explain/internal/report";
import type { Model } from "@gbt/model";
import { taskOf, treesIn } from "@gbt/model/internal";
import { encode, predictEncoded, type Request, requestOf } from "@gbt/predict/internal";
import { suitableMetrics, type Traits, traitsOf } from "./default-metrics.js";
import type { MetricName } from "./metrics.js";
import { pick } from "./recipe.js";
import {
  type EvaluateOptions,
  labelOptions,
  ScoredData,
  scoringOptions,
  type UsualMetrics,
} from "./scoring.js";
import type { Data } from "./train.js";

export interface ReportOptions extends Omit<EvaluateOptions, "positiveClass" | "threshold"> {
  readonly title?: string;
}

/** For a model that recorded no learning curve, the data is scored after this many rounds along the way. */
const CURVE_POINTS = 24;

/**
 * One self-contained HTML page about a model. With data it adds SHAP values and dependence, and with
 * labelled data scores and errors too.
 */
export async function report(
  model: Model,
  source?: Data,
  options: ReportOptions = {},
): Promise<string> {
  // The charts go by the model's own positive class and threshold.
  const { positiveClass: _, threshold: __, ...known } = scoringOptions;
  const request = requestOf(model, options, { ...known, title: {} });
  const data = source && (await gatherRows(source, request.signal));
  const { title, target, labels }: ReportOptions = request.named;
  checkType("title", title, "string");
  const labelled =
    data !== undefined && ((target ?? labels) !== undefined || hasLabels(data, model));
  const idle = Object.keys(pick(request.named, Object.keys(scoringOptions)))[0];
  if (idle && !labelled)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(idle)} has no use without labelled data. Give data, and name its labels with ${showOption("target")}.`,
    );

  const curves = model.history.map(
    ({ data: name, metric, scores }): Curve => ({
      data: name,
      metric,
      points: scores.map((score, round) => [round + 1, score]),
    }),
  );
  const facts =
    data === undefined ? { curves } : await factsFrom(model, data, labelled, curves, request);
  const { renderReport } = await import("@gbt/explain/internal/report");
  const traits = traitsOf(model);
  return renderReport(
    model,
    { ...facts, title, task: taskOf(traits), intervals: traits.intervals },
    pick(request.named, ["rounds", "threads", "signal"]),
  );
}

function hasLabels(data: Data, { schema: { target = [] } }: Model): boolean {
  if (data instanceof DMatrix) return data.labels !== undefined;
  if (isNested(data)) return false;
  const table = toTable(data);
  const names = [target].flat();
  return (
    table instanceof SparseTable || (names.length > 0 && names.every((name) => table.has(name)))
  );
}

async function factsFrom(
  model: Model,
  given: Data,
  labelled: boolean,
  curves: Curve[],
  request: Request,
): Promise<Omit<ReportFacts, "task">> {
  // Plots show the values themselves, so these are not recoded. Scoring repeats no warning.
  const labels = { labelled, ...labelOptions(request) };
  const encoded = encode(model, given, request, labels);
  const { rows } = encoded.recode
    ? encode(model, given, { ...request, onWarning: () => {} }, { ...labels, recode: undefined })
    : encoded;
  if (rows.rows === 0)
    throw new GbtError(
      "INVALID_SHAPE",
      "The data has no rows to report on. Leave it out, or give some.",
    );
  const source = given instanceof DMatrix || isNested(given) ? undefined : toTable(given).source;
  const data = {
    rows,
    encoded,
    name: !source || source === "The table" ? "the data" : (source.split(/[/\\]/).at(-1) as string),
  };
  if (!labelled) return { curves, data };

  const usual: UsualMetrics = (traits, own, settings, all) => [
    ...new Set([...suitableMetrics(traits, own, settings), ...expectedMetrics(model, traits, all)]),
  ];
  const scored = new ScoredData(model, given, { ...request, onWarning: () => {} }, usual);
  const predictions = await predictEncoded(
    scored.encoded,
    model.classes ? "class" : "value",
    request,
  );
  return {
    curves: curves.length > 0 ? curves : await curvesOn(model, scored, data.name),
    data,
    scored: { scores: await scored.named(), predictions },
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
