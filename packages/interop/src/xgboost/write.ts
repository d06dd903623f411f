import {
  applyLink,
  type Feature,
  GbtError,
  inverseLink,
  isSoftmaxLink,
  type Link,
  positiveIndex,
  remark,
  show,
  showColumns,
  showList,
  type WarningHandler,
} from "@gbt/core";
import { checkModel, describeDerivation, type Model, needsFloat64, type Tree } from "@gbt/model";
import { withCategorySets } from "@gbt/model/internal";
import { refuseContents } from "../exporting/contents.js";
import { type ExportOptions, exportPlan, exportText } from "../exporting/options.js";
import { OBJECTIVES, parametersOf } from "./objectives.js";
import { Floats, stringify } from "./write-json.js";
import { plainTrees, writeTree } from "./write-tree.js";

const VERSION = [3, 4, 2];
const INT64 = 15;

/** The model as XGBoost's JSON. Its `predict` then gives the `value` output. */
export function toXGBoost(model: Model, options: ExportOptions = {}): string {
  const plain = withoutDerived(model);
  const { trees, warn } = exportPlan(plain, options, {});
  const text = exportText(() => jsonText(plain, trees, warn));
  // Only columns of many categories keep their statistics, and there new rows nearly always bring new ones.
  const many = new Set(
    model.derived?.flatMap(({ columns }) => columns.map((column) => model.schema.features[column])),
  );
  const named = [...many].filter(({ categories }) => categories).map(({ name }) => name);
  if (named.length > 0)
    remark(
      warn,
      "EXPORT",
      `XGBoost refuses a category that training never saw, or one spelled otherwise. In ${showColumns(named)}, give it NaN for an unseen one, which the model scores alike.`,
    );
  return text;
}

function withoutDerived(model: Model): Model {
  checkModel(model);
  const plain = withCategorySets(model);
  const { derived = [], schema } = plain;
  if (schema.features.some(({ content }) => content)) refuseContents(schema, "XGBoost");
  if (derived.length > 0)
    refuse(
      `It derives ${showList(derived.map((own) => describeDerivation(own, schema)))}, which XGBoost cannot`,
    );
  return plain;
}

function jsonText(model: Model, trees: readonly Tree[], warn: WarningHandler): string {
  const {
    schema: { features, named },
    link,
    outputs,
    linear,
    rules,
  } = model;
  if (rules.precision !== "float32" || trees.some((tree) => tree.zeroIsMissing))
    refuse("It compares values by LightGBM's rules, which XGBoost lacks");
  const measured = features.filter(({ origins }) => origins).map(({ name }) => name);
  if (measured.length > 0 || needsFloat64(rules))
    refuse(
      `It measures ${showColumns(measured) || "its target"} from an origin, which XGBoost's float32 cannot`,
    );
  if (linear && trees.length > 0) refuse("It has both trees and a linear term");
  warnOfLosses(model, warn);

  const { scores, rest } = baseScores(model);
  const objective = objectiveOf(model);
  const classes = isSoftmaxLink(link) ? outputs : 0;
  const categorical = features.some(({ levels }) => levels !== undefined);
  const booster = linear
    ? {
        name: "gblinear",
        model: {
          boosted_rounds: 1,
          weights: new Floats([...linear.weights, ...linear.bias.map((bias, k) => bias + rest[k])]),
        },
      }
    : { name: "gbtree", model: writeForest(model, trees, rest) };
  const learner = {
    attributes: {},
    feature_names: named ? features.map(({ name }) => name) : [],
    feature_types: categorical
      ? features.map(({ levels }) => (levels === undefined ? "float" : "c"))
      : [],
    gradient_booster: booster,
    learner_model_param: {
      base_score: stringify(new Floats(scores)),
      boost_from_average: "0",
      num_class: String(classes),
      num_feature: String(features.length),
      num_target: String(classes ? 1 : outputs),
    },
    objective,
  };
  return `${stringify({ learner, version: VERSION })}\n`;
}

function refuse(reason: string): never {
  throw new GbtError(
    "UNSUPPORTED",
    `This model cannot be written for XGBoost. ${reason}. Export it in another form instead.`,
  );
}

function warnOfLosses({ schema, rules, threshold, interval }: Model, warn: WarningHandler): void {
  const { classes, positiveClass, baseMarginColumns, missing } = schema;
  if (threshold !== undefined)
    remark(
      warn,
      "EXPORT",
      `XGBoost's file cannot hold the threshold: predict ${show(positiveClass)} yourself where its probability is at least ${threshold}.`,
    );
  if (positiveIndex(schema) === 0)
    remark(
      warn,
      "EXPORT",
      `XGBoost's file cannot hold the positive class, ${show(positiveClass)}: it takes the other, ${show(classes?.[1])}, for that.`,
    );
  if (interval)
    remark(
      warn,
      "EXPORT",
      "XGBoost's file cannot hold the prediction intervals, so it gives the predictions alone. Export as TypeScript to keep them.",
    );
  if (classes?.some((label, index) => label !== index))
    remark(
      warn,
      "EXPORT",
      `XGBoost numbers the classes from 0, in this order: ${showList(classes)}.`,
    );
  if (baseMarginColumns)
    remark(
      warn,
      "EXPORT",
      `The model starts from ${showList(baseMarginColumns)}: give that to XGBoost as base_margin.`,
    );
  if (missing)
    remark(
      warn,
      "EXPORT",
      `The model reads ${showList(missing)} as missing: give XGBoost NaN there.`,
    );
  const namesWhere = (test: (feature: Feature) => unknown): string =>
    showList(schema.features.filter(test).map(({ name }) => name));
  const integers = namesWhere(({ categories }) => areIntegers(categories));
  if (integers)
    remark(
      warn,
      "EXPORT",
      `The categories of ${integers} are written as int64: give XGBoost that type.`,
    );
  const dates = namesWhere(
    ({ notation }) => notation?.kind === "date" || notation?.kind === "time",
  );
  if (dates)
    remark(
      warn,
      "EXPORT",
      `Give XGBoost numbers in ${dates}: days since 1970 for dates, and hours for times and durations.`,
    );
  if (rules.absent === "zero" && schema.indexBase !== undefined)
    remark(
      warn,
      "EXPORT",
      "The model takes absent sparse entries as zeros, but XGBoost as missing: give it dense rows.",
    );
}

/** XGBoost keeps a prediction, not a margin. `rest` is what that fails to give back, for the trees to add. */
function baseScores({ link, baseMargin, linear }: Model): { scores: number[]; rest: number[] } {
  const scores = Float32Array.from(baseMargin, (margin) => (linear ? baseMargin[0] : margin));
  if (link === "logistic" || link === "exp" || link === "expectile")
    applyLink(link, scores, scores.length, scores);
  const [least, most] =
    link === "logistic" ? [1e-5, 1 - 1e-5] : link === "exp" ? [1e-30, 1e30] : [-Infinity, Infinity];
  const usable = Array.from(scores, (score) => Math.fround(Math.min(most, Math.max(least, score))));
  const margins = inverseLink(link, usable);
  return { scores: usable, rest: baseMargin.map((margin, k) => margin - margins[linear ? 0 : k]) };
}

function objectiveOf({ objective, link, outputs }: Model): object {
  const own = Object.hasOwn(OBJECTIVES, objective.name) && OBJECTIVES[objective.name].link === link;
  const name = own ? objective.name : standIn(link);
  const { block } = OBJECTIVES[name];
  const given = own ? objective.parameters : {};
  const settings = parametersOf(name).map(({ key, name: setting, usual }) => {
    const value = key === "num_class" ? outputs : (given[setting] ?? usual);
    if (usual !== "[]") return [key, String(typeof value === "boolean" ? +value : value)];
    // Only their number matters to a prediction.
    const alphas = Array.isArray(value)
      ? value
      : Array.from({ length: outputs }, (_, k) => (k + 1) / (outputs + 1));
    return [key, JSON.stringify(alphas)];
  });
  return { name, ...(block && { [block]: Object.fromEntries(settings) }) };
}

function standIn(link: Link): string {
  return (
    Object.keys(OBJECTIVES).find((name) => OBJECTIVES[name].link === link) ??
    refuse(`It has the link ${show(link)}`)
  );
}

function writeForest(
  { schema: { features }, outputs }: Model,
  given: readonly Tree[],
  rest: readonly number[],
): object {
  const trees = plainTrees(given, rest);
  const ends = trees.flatMap(({ round }, index) =>
    round === trees[index + 1]?.round ? [] : [index + 1],
  );
  const even = ends.every((end, round) => end === ends[0] * (round + 1));
  const groups = trees[0].output === "all" ? 1 : outputs;
  const parallel = even && ends[0] % groups === 0 ? ends[0] / groups : 1;
  return {
    ...categoryNames(features),
    gbtree_model_param: { num_parallel_tree: String(parallel), num_trees: String(trees.length) },
    iteration_indptr: [0, ...ends],
    tree_info: trees.map(({ output }) => (output === "all" ? 0 : output)),
    trees: trees.map((tree, id) => writeTree(tree, id, features)),
  };
}

function areIntegers(categories: readonly string[] = []): boolean {
  return categories.length > 0 && categories.every((text) => /^(0|-?[1-9]\d{0,14})$/.test(text));
}

/** Lets XGBoost recode a data frame's categories by name. Whole numbers are written as such. */
function categoryNames(features: readonly Feature[]): object {
  const categorical = features.filter(({ levels }) => levels !== undefined);
  if (categorical.length === 0 || !categorical.every(({ categories }) => categories?.length))
    return {};
  const encoder = new TextEncoder();
  const encodings = features.map(({ categories = [] }) => {
    const codes = [...categories.keys()];
    if (areIntegers(categories)) {
      const values = categories.map(Number);
      return { enc: { type: INT64, values }, order: codes.sort((a, b) => values[a] - values[b]) };
    }
    // XGBoost stores and sorts signed bytes.
    const bytes = categories.map((text) => new Int8Array(encoder.encode(text)));
    const offsets = codes.length > 0 ? [0] : [];
    for (const { length } of bytes) offsets.push(offsets[offsets.length - 1] + length);
    const values = bytes.flatMap((text) => [...text]);
    return { enc: { offsets, values }, order: codes.sort((a, b) => byBytes(bytes[a], bytes[b])) };
  });
  const segments = [0];
  for (const { order } of encodings) segments.push(segments[segments.length - 1] + order.length);
  return {
    cats: {
      enc: encodings.map(({ enc }) => enc),
      feature_segments: segments,
      sorted_idx: encodings.flatMap(({ order }) => order),
    },
  };
}

function byBytes(a: Int8Array, b: Int8Array): number {
  const at = a.findIndex((byte, i) => byte !== b[i]);
  return at < 0 ? a.length - b.length : a[at] - (b[at] ?? -Infinity);
}
