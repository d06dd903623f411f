// What the page is told of a model.
import { type FitSummary, featureImportance, type Model, type Output } from "@gbt/kit";
import type { LabelFormat } from "./label-format.js";
import { outputsOf } from "./predictions.js";
import { type Score, scoreOf } from "./scores.js";

export interface ModelFacts {
  readonly target: readonly string[];
  readonly objective: string;
  readonly features: number;
  readonly rounds: number;
  readonly classes?: readonly string[];
  readonly positiveClass?: string;
  readonly threshold?: number;
  readonly outputs: readonly Output[];
  readonly importance: ReturnType<typeof featureImportance>;
  readonly curve?: { readonly subject: string; readonly scores: readonly number[] };
  /** For one that was fitted here. */
  readonly fitted?: Pick<
    FitSummary,
    "task" | "reason" | "folds" | "split" | "scoredRows" | "trainedRows" | "confusion" | "ending"
  > & { readonly scores: readonly Score[]; readonly members: number };
}

export function factsOf(model: Model, labelFormat: LabelFormat, summary?: FitSummary): ModelFacts {
  const { schema, classes, rounds, threshold } = model;
  const curve = model.history.at(-1);
  return {
    target: [schema.target ?? []].flat(),
    objective: model.objective.name,
    features: schema.features.length,
    rounds,
    classes: classes?.map(String),
    positiveClass: classes?.length === 2 ? String(schema.positiveClass ?? classes[1]) : undefined,
    threshold,
    outputs: outputsOf(model),
    importance: featureImportance(model).filter(({ totalGain }) => totalGain > 0),
    curve: curve && { subject: `${curve.metric} on ${curve.data} rows`, scores: curve.scores },
    fitted: summary && fittedFacts(summary, labelFormat),
  };
}

function fittedFacts(summary: FitSummary, labelFormat: LabelFormat): ModelFacts["fitted"] {
  const { task, reason, folds, split, scoredRows, trainedRows, confusion, ending } = summary;
  return {
    task,
    reason,
    folds,
    split,
    scoredRows,
    trainedRows,
    confusion,
    ending,
    members: summary.members?.filter(({ weight }) => weight > 0).length ?? 1,
    scores: Object.entries(summary.scores).map(([metric, { score, baseline }]) =>
      scoreOf(metric, labelFormat, score, baseline),
    ),
  };
}
