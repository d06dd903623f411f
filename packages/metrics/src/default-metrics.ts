// Which metrics score a model when none are asked for. They follow its objective's traits, and a
// built-in one is given by its name, as `Objective.metric` gives it.
import {
  counted,
  GbtError,
  isSoftmaxLink,
  type LabelRule,
  type Loss,
  type MeanMetric,
  type Metric,
  type Objective,
  type SideValues,
  shortestFloat32,
  showOption,
  sideReader,
  taskOf,
} from "@gbt/core";

/** What is known of an objective: all of it, or what a model file records. */
export type Traits = Omit<Objective, "gradients">;

/** The labels that are to be scored. */
export interface Labels {
  readonly targets: number;
  every(test: LabelRule["accepts"]): boolean;
}

export type MetricOrName = string | Metric;

/** The metric that a ranking objective means by a name, and the labels that it takes. */
export type RankingLookup = (name: string) => { metric: MetricOrName; rule?: LabelRule };

/** The last is the one to stop on. There may be none. */
export function suitableMetrics(
  traits: Traits,
  labels: Labels,
  lookUp: RankingLookup,
): MetricOrName[] {
  const { metric, loss, scope = "row", intervals } = traits;
  if (typeof metric === "object") return [metric];
  if (taskOf(traits) === "ranking") return [rankingMetric(metric ?? "ndcg@32", labels, lookUp)];
  if (metric !== undefined) return [metric];
  const own = loss && scope === "row" && !intervals ? meanLoss(traits, loss) : [];
  return [metricOfLink(traits, labels) ?? [], own].flat();
}

/** The same, but there must be one. */
export function defaultMetrics(
  traits: Traits,
  labels: Labels,
  lookUp: RankingLookup,
): MetricOrName[] {
  const found = suitableMetrics(traits, labels, lookUp);
  if (found.length > 0) return found;
  throw new GbtError(
    "INVALID_PARAMETER",
    `No built-in metric scores the ${counted(Number(traits.outputs) || 1, "output")} of ${traits.name}. ` +
      `Give ${showOption("metrics")} of your own, or the ${showOption("objective")} with its loss.`,
  );
}

/** XGBoost's default for an objective of this link. */
export function metricOfLink(traits: Traits, { targets }: Labels): string | undefined {
  const { link, outputs = 1 } = traits;
  if (isSoftmaxLink(link)) return "mlogloss";
  if (outputs !== "perTarget" && outputs !== targets) return undefined;
  if (predictsMargins(traits)) return "auc";
  return link === "logistic" ? "logloss" : link === "step" ? "error" : "rmse";
}

/** Labels that are not grades, such as prices, still have an order. */
function rankingMetric(name: string, labels: Labels, lookUp: RankingLookup): MetricOrName {
  const { metric, rule } = lookUp(name);
  return !rule || labels.every(rule.accepts) ? metric : "concordance";
}

function meanLoss({ outputs, side: names }: Traits, loss: Loss): MeanMetric {
  const call = loss as (margins: number | Float64Array, label: number, side: SideValues) => number;
  const joint = typeof outputs === "number" && outputs > 1 ? new Float64Array(outputs) : undefined;
  return {
    name: "loss",
    beforeLink: true,
    side: names,
    losses({ predictions: margins, labels, outputs: width, side }, out) {
      const sideAt = sideReader(side);
      for (let row = 0, at = 0; row < out.length; row++) {
        const own = sideAt(row);
        let sum = 0;
        for (let k = 0; k < width; k++, at++) {
          if (joint) joint[k] = margins[at];
          else sum += call(margins[at], labels[at], own);
        }
        out[row] = joint ? call(joint, labels[row], own) : sum / width;
      }
    },
  };
}

/** For a model of quantiles: each one's loss and coverage, since their mean can hide one that is far out. */
export function quantileMetrics({ metric, parameters }: Traits): string[] {
  const levels = metric === "quantile" ? levelsOf(parameters ?? {}) : [];
  const stems = levels.length > 1 ? ["quantile", "coverage"] : ["coverage"];
  return stems.flatMap((stem) => [...new Set(levels)].map((level) => `${stem}@${level}`));
}

/** The quantiles that are predicted, as they are written in metrics' names. */
export function levelsOf({ quantileAlpha = [] }: { readonly quantileAlpha?: unknown }): number[] {
  return [quantileAlpha].flat().map((level) => shortestFloat32(Math.fround(Number(level))));
}

/** Metrics that are easier to judge than the loss, to report beside it. */
export function companionMetrics(traits: Traits, labels: Labels): string[] {
  const own = traits.metric === undefined && metricOfLink(traits, labels);
  const task = taskOf(traits);
  if (task === "regression") return own === "rmse" ? ["mae"] : quantileMetrics(traits).reverse();
  if (task !== "classification") return [];
  if (isSoftmaxLink(traits.link)) return ["merror"];
  return traits.link === "logistic" && labels.targets === 1 && labels.every(Number.isInteger)
    ? ["error"]
    : [];
}

function predictsMargins(traits: Traits): boolean {
  return traits.link === "identity" && taskOf(traits) === "classification";
}

/** XGBoost applies the last two to the margins of its own such objective, which names one. */
const OF_PROBABILITIES: readonly unknown[] = [
  "accuracy",
  "precision",
  "recall",
  "f1",
  "brier",
  "error",
  "logloss",
];

/** These would take a classifier's margins for probabilities. */
export function checkHasProbabilities(
  traits: Traits,
  metrics: MetricOrName | readonly MetricOrName[],
): void {
  const refused = traits.metric === "logloss" ? OF_PROBABILITIES.slice(0, -2) : OF_PROBABILITIES;
  const name = [metrics].flat().find((metric) => refused.includes(metric));
  if (!name || !predictsMargins(traits)) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `The metric ${name} needs probabilities, but ${traits.name} predicts margins. Use an ${showOption("objective")} with the logistic link, or else auc or error@0.`,
  );
}
