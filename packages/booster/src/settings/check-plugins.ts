// Checks that an objective and some metrics are well formed, and suit each other and the labels.

import {
  checkType,
  counted,
  GbtError,
  isSoftmaxLink,
  LIMITS,
  type Link,
  type Metric,
  type Objective,
  resolveParameters,
  show,
  showOption,
} from "@gbt/core";
import { LINKS, TASKS } from "@gbt/core/internal";
import { refuse } from "./refuse.js";

const TRAITS = {
  "objective.link": { type: "choice", choices: LINKS, help: "" },
  "objective.task": { type: "choice", choices: TASKS, help: "" },
  "objective.scope": { type: "choice", choices: ["row", "group", "all"], help: "" },
  "objective.baseScore": { type: "choice", choices: ["mean", "newton"], help: "" },
  "objective.hessianFactor": { type: "number", above: 0, help: "" },
  "objective.maxDeltaStep": { type: "number", min: 0, help: "" },
} as const;

/** The side columns that an objective or a metric names. */
export function sideOf({ name, side = [] }: Pick<Objective, "name" | "side">): readonly string[] {
  if (Array.isArray(side) && side.every((column) => typeof column === "string")) return side;
  refuse(`The side of ${name} must be an array of column names, but it is ${show(side)}.`);
}

export function checkObjectiveShape(objective: Objective): void {
  if (typeof objective?.gradients !== "function" || typeof objective.name !== "string") {
    refuse(
      `objective must be an object with a name, a link and a gradients function, but it is ${show(objective)}.`,
    );
  }
  const { link = null, outputs = 1, parameters = {}, baseScore } = objective;
  checkType("objective.shiftInvariant", objective.shiftInvariant, "boolean");
  checkType("objective.averaged", objective.averaged, "function");
  checkType("objective.prepare", objective.prepare, "function");
  checkType("objective.loss", objective.loss, "function");
  sideOf(objective);
  const { tally } = objective;
  if (
    tally &&
    !(Number.isSafeInteger(tally.length) && tally.length > 0 && typeof tally.add === "function")
  )
    refuse(`objective.tally must have a length and an add function, but it is ${show(tally)}.`);
  const min = link && isSoftmaxLink(link) ? 2 : 1;
  resolveParameters(
    { ...TRAITS, "objective.outputs": { type: "integer", min, max: LIMITS.classes, help: "" } },
    {
      "objective.link": link,
      "objective.outputs": outputs === "perTarget" ? 1 : outputs,
      "objective.task": objective.task,
      "objective.scope": objective.scope,
      "objective.baseScore": typeof baseScore === "function" ? undefined : baseScore,
      "objective.hessianFactor": objective.hessianFactor,
      "objective.maxDeltaStep": objective.maxDeltaStep,
    },
  );
  for (const [name, value] of Object.entries(parameters ?? {})) {
    if (
      typeof value === "string" ||
      typeof value === "boolean" ||
      [value].flat().every(Number.isFinite)
    )
      continue;
    refuse(
      `objective.parameters.${name} is ${show(value)}, but a model file holds only text, booleans and finite numbers.`,
    );
  }
}

/** The margins a row that the objective has for data with so many labels a row. */
export function outputsOf({ name, outputs = 1, intervals }: Objective, targets: number): number {
  if (outputs === "perTarget" && targets > LIMITS.classes)
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `There are ${targets} labels a row, but the limit is ${LIMITS.classes}.`,
    );
  if (outputs === "perTarget") return targets;
  if (targets === 1 || (targets === 2 && intervals)) return outputs;
  throw new GbtError(
    "INVALID_LABEL",
    `The data has ${targets} labels a row, but ${name} takes ${intervals ? "a time, or its two bounds" : "one"}. ` +
      "Give fewer, or use an objective that fits each target, such as reg:squarederror.",
  );
}

/** What a metric will be given for each row. */
export interface Shape {
  readonly link: Link;
  readonly outputs: number;
  readonly targets: number;
}

export function checkMetrics(metrics: readonly Metric[], shape: Shape): void {
  if (!Array.isArray(metrics))
    refuse(`${showOption("metrics")} must be an array, but it is ${show(metrics)}.`);
  const names = new Set<string>();
  for (const metric of metrics) {
    if (
      typeof metric?.name !== "string" ||
      typeof (metric.losses ?? metric.evaluate) !== "function"
    ) {
      refuse(
        `A metric must be an object with a name and a losses or evaluate function, but one is ${show(metric)}.`,
      );
    }
    if (names.has(metric.name)) refuse(`The metric ${show(metric.name)} is listed twice.`);
    names.add(metric.name);
    const problem = mismatch(metric, shape);
    if (problem) refuse(`The metric ${metric.name} scores ${problem}.`);
  }
}

function mismatch(metric: Metric, { link, outputs, targets }: Shape): string | false {
  const perClass = isSoftmaxLink(link);
  const given = `the model has ${counted(outputs, "output")} and the data ${counted(targets, "label")} a row`;
  if (metric.outputs === undefined || (metric.outputs === "perTargetOrClass" && perClass))
    return false;
  if (metric.outputs === "perClass")
    return (
      !perClass && `one output per class, but ${given}. For two classes, use logloss, error or auc`
    );
  const remedy = perClass ? "Use mlogloss, merror or auc" : "Use the objective's own metric";
  if (typeof metric.outputs === "string")
    return outputs !== targets && `one output per label, but ${given}. ${remedy}`;
  const fits = outputs === metric.outputs && (targets === 1 || (targets === 2 && metric.intervals));
  return !fits && `${counted(metric.outputs, "output")} against one label, but ${given}. ${remedy}`;
}
