// The columns of each kind of output, named as `gbt predict` names them.
import { type ClassLabel, GbtError, isSoftmaxLink, show } from "@gbt/core";
import { type Interval, type Output, outputNames, type Tree } from "@gbt/model";
import type { Arithmetic } from "../formulas/arithmetic.js";
import { bounds, eitherClass } from "../formulas/decisions.js";
import { expectiles, logistic } from "../formulas/links.js";
import { leafValue } from "../formulas/trees.js";
import type { Result } from "./dialect.js";
import { chunks, type Sql } from "./syntax.js";
import { type TreeContext, treeSql } from "./trees.js";

export interface QueryContext extends TreeContext {
  readonly math: Arithmetic<Sql>;
  /** Where each output's margin starts. */
  readonly starts: readonly Sql[];
}

/** Of a function, in SQLite before 3.48. */
const MOST_ARGUMENTS = 100;

export function resultsOf(context: QueryContext, trees: readonly Tree[], output: Output): Result[] {
  const { model, math } = context;
  const { link, classes, rules } = model;
  const named = (names: readonly string[], values: readonly Sql[]): Result[] =>
    values.map((value, i) => ({ name: names[i], value }));
  const numbered = (stem: string, values: readonly Sql[]): Result[] =>
    named(
      values.length === 1 ? [stem] : outputNames(model).map((name) => `${stem}_${name}`),
      values,
    );
  if (output === "leaf")
    return trees.map((tree, i) => ({ name: `tree_${i}`, value: treeSql(context, tree, String) }));

  const margins = context.starts.map((start, k) => {
    const linear = context.features.linearTerm(k);
    return sumOf(context, trees, k, linear ? math.apply(start, "+", linear) : start);
  });
  if (output === "margin") return numbered("margin", margins);
  if (output === "class") return named(["prediction"], [label(context, margins)]);
  const { marginScale } = rules;
  const scaled = marginScale
    ? margins.map((margin) => context.steps.keep(math.apply(margin, "*", marginScale)))
    : margins;
  if (output === "value" && link === "argmax")
    return named(["class_index"], [likeliest(context, scaled)]);
  const values = applyLink(context, scaled);
  if (output === "interval") {
    const interval = model.interval as Interval;
    const value = context.steps.keep(values[0]);
    const spread = sumOf(context, interval.trees, 0, context.dialect.number(0));
    return named(
      ["prediction", "lower", "upper"],
      [value, ...bounds(math, interval, value, spread)],
    );
  }
  if (output === "probability" && link === "logistic")
    values.unshift(logistic(math, math.apply(0, "-", scaled[0])));
  return classes && values.length > 1
    ? named(classes.map(String), values)
    : numbered("prediction", values);
}

function sumOf(context: QueryContext, trees: readonly Tree[], output: number, start: Sql): Sql {
  const { model, dialect, steps } = context;
  const { sums } = model.rules;
  const leaves = trees
    .filter((tree) => tree.output === "all" || tree.output === output)
    .map((tree) =>
      treeSql(context, tree, (node) => dialect.leaf(leafValue(model, tree, node, output), sums)),
    );
  return dialect.addLeaves(steps, start, leaves, sums);
}

/** "argmax" gives probabilities here, as "softmax" does. */
function applyLink(context: QueryContext, margins: readonly Sql[]): Sql[] {
  const { apply, call, when, sum } = context.math;
  switch (context.model.link) {
    case "identity":
      return [...margins];
    case "logistic":
      return margins.map((margin) => logistic(context.math, margin));
    case "exp":
      return margins.map((margin) => call("exp", margin));
    case "square":
      return margins.map((margin) => apply(margin, "*", call("abs", margin)));
    case "step":
      return margins.map((margin) => when(0, "<", margin, 1, 0));
    case "expectile":
      return expectiles(context.math, margins);
    case "sorted":
      return sorted(context, margins);
    case "softmax":
    case "argmax": {
      const top = largest(context, margins);
      const powers = margins.map((margin) => call("exp", apply(margin, "-", top)));
      const total = sum(0, powers);
      return powers.map((power) => apply(power, "/", total));
    }
  }
}

/** Each value's place is the number of those before it. */
function sorted({ math }: QueryContext, values: readonly Sql[]): Sql[] {
  const places = values.map((value, i) =>
    math.sum(
      0,
      values.map(
        (other, j) => `CASE WHEN ${other} ${j < i ? "<=" : "<"} ${value} THEN 1 ELSE 0 END`,
      ),
    ),
  );
  return values.map(
    (_, k) =>
      `CASE ${k} ${places.map((place, i) => `WHEN ${place} THEN ${values[i]}`).join(" ")} END`,
  );
}

function largest(context: QueryContext, values: readonly Sql[]): Sql {
  if (values.length === 1) return context.steps.keep(values[0]);
  const parts = chunks(values, MOST_ARGUMENTS).map((own) =>
    own.length === 1 ? own[0] : `${context.dialect.greatest}(${own.join(", ")})`,
  );
  return largest(context, parts);
}

/** The result for the first largest margin; by default, its index. */
function likeliest(
  context: QueryContext,
  margins: readonly Sql[],
  results: readonly Sql[] = [],
): Sql {
  const branches = margins.map((margin, k) => `WHEN ${margin} THEN ${results[k] ?? k}`);
  return `CASE ${largest(context, margins)} ${branches.join(" ")} END`;
}

function label(context: QueryContext, margins: readonly Sql[]): Sql {
  const { model, dialect, math } = context;
  const labels = (model.classes as ClassLabel[]).map((own) => {
    if (typeof own === "boolean") return dialect.boolean(own);
    if (typeof own === "number")
      return Number.isSafeInteger(own) ? String(own) : dialect.number(own);
    if (dialect.canHold(own)) return dialect.text(own);
    throw new GbtError(
      "UNSUPPORTED",
      `${dialect.name} has no text for the class ${show(own)}. Rename it, and train again.`,
    );
  });
  if (isSoftmaxLink(model.link) && model.threshold === undefined)
    return likeliest(context, margins, labels);
  return `CASE ${eitherClass(math, model, margins)} WHEN 0 THEN ${labels[0]} ELSE ${labels[1]} END`;
}
