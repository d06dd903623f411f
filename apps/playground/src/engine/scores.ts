// Scores in words.
import { figure, percent } from "../wording.js";
import type { LabelFormat } from "./label-format.js";

export interface Score {
  readonly name: string;
  readonly score: string;
  readonly baseline?: string;
}

type Write = (score: number, labelFormat: LabelFormat) => string;

const inUnits: Write = (score, { difference }) => difference(score);
const accuracy: Write = (error) => percent(1 - error);

const METRICS: Readonly<Record<string, readonly [name: string, write?: Write]>> = {
  error: ["Accuracy", accuracy],
  merror: ["Accuracy", accuracy],
  accuracy: ["Accuracy", percent],
  precision: ["Precision", percent],
  recall: ["Recall", percent],
  f1: ["F1"],
  auc: ["Area under ROC"],
  aucpr: ["Area under precision–recall"],
  logloss: ["Log loss"],
  mlogloss: ["Log loss"],
  mae: ["Mean absolute error", inUnits],
  rmse: ["Root mean squared error", inUnits],
  r2: ["R²"],
  "poisson-nloglik": ["Poisson loss"],
};

export function scoreOf(
  metric: string,
  labelFormat: LabelFormat,
  score: number,
  baseline?: number,
): Score {
  const [name, write = figure] = METRICS[metric] ?? [metric];
  const shown = (value: number): string =>
    Number.isNaN(value) ? "undefined" : write(value, labelFormat);
  return {
    name,
    score: shown(score),
    baseline: baseline === undefined ? undefined : shown(baseline),
  };
}
