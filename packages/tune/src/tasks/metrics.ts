// The metrics of a held-out run. The last one chooses the rounds.
import { GbtError, type Objective, showOption, taskOf } from "@gbt/core";
import type { Catalog, Labels, MetricOrName } from "../catalog.js";
import type { Options } from "../learner.js";
import type { TrainingOptions } from "./trainer.js";

const OF_THRESHOLD = ["threshold", "falsePositiveCost", "falseNegativeCost"];

/** With `stopsOnLoss`, the loss is put after a metric that moves in steps. `followsLoss` is whether it was put last here. */
export function metricsFor(
  objective: Objective,
  labels: Labels,
  named: TrainingOptions & Options,
  catalog: Catalog,
  stopsOnLoss = false,
): { chosen: MetricOrName[]; followsLoss: boolean } {
  const given = named.metrics ? [...new Set([named.metrics].flat())] : undefined;
  if (given?.length === 0)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("metrics")} must name at least one metric.`,
    );
  const final = given && catalog.metrics(given, named).at(-1);
  // A metric of classes stands still for rounds on end, and knows nothing of a threshold to come.
  const movesInSteps = stopsOnLoss && final?.stepwise && objective.link !== "step";
  // A constant can have no bias and the right coverage, so neither tells the better model.
  if (given && !movesInSteps && final?.bestAt === undefined)
    return { chosen: given, followsLoss: false };
  const usual = catalog.defaultMetrics(objective, labels, named);
  const decides = OF_THRESHOLD.some((name) => named[name] !== undefined) && labels.targets === 1;
  const beside = catalog.companionMetrics(objective, labels);
  const ofClasses =
    decides && beside.length > 0 && taskOf(objective) === "classification"
      ? ["precision", "recall", "f1"]
      : [];
  const others = given ?? [...beside, ...ofClasses, ...usual];
  const last = usual[usual.length - 1];
  const nameOf = (metric: MetricOrName): string =>
    typeof metric === "string" ? metric : metric.name;
  return {
    chosen: [...others.filter((metric) => nameOf(metric) !== nameOf(last)), last],
    followsLoss: true,
  };
}
