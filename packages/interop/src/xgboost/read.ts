import {
  classCount,
  inverseLink,
  LIMITS,
  type Link,
  type Settings,
  shortestFloat32,
  show,
} from "@gbt/core";
import { Model, type ModelParts, type Tree } from "@gbt/model";
import { damaged, finite, float32, integer, list, refuse, text } from "@gbt/model/internal";
import { Fields, fields, spelled, unsupported } from "../importing/fields.js";
import { OBJECTIVES, parametersOf } from "./objectives.js";
import { readFeatures } from "./read-features.js";
import { readTree } from "./read-tree.js";

const MAX_INT32 = 0x7fff_ffff;
/** A later major version may mean something else by the same fields. */
const NEWEST_MAJOR = 3;

interface Shape {
  readonly columns: number;
  readonly outputs: number;
}

/** Reads what XGBoost 1.0 to 3.4 save, once it is parsed. */
export function readXGBoost(document: unknown): Model {
  const whole = new Fields(document, "");
  // A snapshot holds the model beside its training configuration.
  const file = whole.getOr("Model", fields, whole);
  const [major] = file.getOr("version", list(integer(0, MAX_INT32), 1), [NEWEST_MAJOR]);
  if (major > NEWEST_MAJOR)
    unsupported(`This model is in the format of XGBoost ${major}`, "Upgrade gbt");

  const learner = file.inner("learner");
  const parameters = learner.inner("learner_model_param");
  const count = (name: string): number =>
    parameters.getOr(name, spelled(integer(0, LIMITS.classes)), 0);
  const columns = parameters.get("num_feature", spelled(integer(1, LIMITS.columns)));
  const outputs = Math.max(1, count("num_class"), count("num_target"));
  const { link, ...objective } = readObjective(learner.inner("objective"), outputs);
  const baseMargin = readBaseMargin(parameters, link, outputs);

  const booster = learner.inner("gradient_booster");
  const kind = booster.get("name", text);
  if (!["gbtree", "dart", "gblinear"].includes(kind))
    unsupported(`This model's booster is ${show(kind)}`, "Train with gbtree");
  const model = booster.getOr("gbtree", fields, booster).inner("model");
  const trees = kind === "gblinear" ? [] : readTrees(booster, model, { columns, outputs });
  const { features, named } = readFeatures(learner, model, columns, trees);
  const classes = classCount(link, outputs);
  return new Model({
    schema: {
      features,
      named,
      ...(classes > 0 && { classes: Array.from({ length: classes }, (_, index) => index) }),
    },
    objective,
    link,
    defaultOutput: "value",
    // The linear booster starts every output from the first.
    baseMargin: kind === "gblinear" ? baseMargin.map(() => baseMargin[0]) : baseMargin,
    ...(kind === "gblinear" && { linear: readLinear(model, { columns, outputs }) }),
    rules: {
      precision: "float32",
      sums: "float32",
      unseenCategory: features.some(({ levels }) => levels !== undefined) ? "unlisted" : "missing",
      absent: "missing",
      indexBase: 0,
    },
    parameters: {},
    ...readBestRound(learner, trees),
    history: [],
    trees,
  });
}

function readObjective(
  objective: Fields,
  outputs: number,
): ModelParts["objective"] & { link: Link } {
  const name = objective.get("name", text);
  if (!Object.hasOwn(OBJECTIVES, name))
    unsupported(
      `This model's objective is ${show(name)}`,
      "Save it with a built-in objective, and apply the link yourself",
    );
  const { link, block = "" } = OBJECTIVES[name];
  if (name.startsWith("multi:") && outputs < 2)
    damaged(`its objective is ${name}, but learner.learner_model_param.num_class is below 2`);
  const given = objective.getOr(block, fields, undefined);
  const settings = parametersOf(name).flatMap(({ key, name: setting, usual }) => {
    if (!given?.has(key)) return [];
    const value = given.get(key, (entry, place): Settings[string] => {
      if (usual === "[]") return numberList(entry, place).map(shortestFloat32);
      if (typeof usual === "string") return text(entry, place);
      if (typeof usual === "boolean") return !/^(0|false)$/i.test(text(entry, place));
      return shortestFloat32(spelled(float32)(entry, place));
    });
    return [[setting, value]];
  });
  return {
    name: name === "reg:linear" ? "reg:squarederror" : name,
    link,
    parameters: Object.fromEntries(settings),
  };
}

/** One number, or several between brackets, inside a string. */
function numberList(value: unknown, place: string): number[] {
  const inner = text(value, place).replace(/^[[(]|[\])]$/g, "");
  return inner === "" ? [] : list(spelled(float32), 1, LIMITS.classes)(inner.split(","), place);
}

function readBaseMargin(parameters: Fields, link: Link, outputs: number): number[] {
  return parameters.get("base_score", (value, place) => {
    const given = numberList(value, place);
    if (given.length !== 1 && given.length !== outputs)
      refuse(place, value, `one number, or ${outputs}`);
    const valid = (score: number): boolean =>
      link === "logistic" ? score >= 0 && score <= 1 : link !== "exp" || score >= 0;
    if (!given.every(valid)) refuse(place, value, `a prediction under the ${link} link`);
    return list(finite)(
      inverseLink(
        link,
        Array.from({ length: outputs }, (_, output) => given[output % given.length]),
      ),
      place,
    );
  });
}

function readLinear(model: Fields, { columns, outputs }: Shape): ModelParts["linear"] {
  const count = (columns + 1) * outputs;
  const weights = model.get("weights", list(float32, count, count)).map((weight) => weight + 0);
  return { weights: weights.slice(0, -outputs), bias: weights.slice(-outputs) };
}

function readTrees(booster: Fields, model: Fields, { columns, outputs }: Shape): Tree[] {
  const sources = model.get("trees", list(fields));
  const { length } = sources;
  const settings = model.inner("gbtree_model_param");
  settings.get("num_trees", spelled(integer(length, length)));
  const outputOf = model.get("tree_info", list(integer(0, outputs - 1), length, length));
  // DART's weights have moved between versions.
  const weights = [booster, model]
    .find((owner) => owner.has("weight_drop"))
    ?.get("weight_drop", (value, place) =>
      Array.isArray(value) && value.length === 0
        ? undefined
        : list(float32, length, length)(value, place),
    );
  const shapes = sources.map((source, index) => {
    // XGBoost puts each tree at its id, not at its position.
    source.getOr("id", integer(index, index), index);
    return readTree(source, columns, outputs);
  });

  const roundOf = readRounds(model, settings, outputOf, outputs);
  return shapes.map((shape, index) => ({
    round: roundOf[index],
    output: shape.value.length > shape.left.length ? "all" : outputOf[index],
    ...(weights && weights[index] !== 1 && { weight: weights[index] + 0 }),
    ...shape,
  }));
}

/** Each tree's round. */
function readRounds(
  model: Fields,
  settings: Fields,
  outputOf: readonly number[],
  outputs: number,
): number[] {
  const { length } = outputOf;
  const starts = model.getOr("iteration_indptr", list(integer(0, length)), undefined);
  if (starts) {
    const ordered =
      starts[0] === 0 &&
      starts.at(-1) === length &&
      starts.every((start, i) => i === 0 || start > starts[i - 1]);
    if (!ordered)
      damaged(
        `${model.place}.iteration_indptr should rise from 0 to the number of trees, ${length}`,
      );
    return starts.slice(1).flatMap((end, round) => Array(end - starts[round]).fill(round + 1));
  }
  // Before 1.6 the size of a forest was not saved. With several outputs, their order shows it.
  const firstRun =
    outputs > 1
      ? Math.max(
          1,
          outputOf.findIndex((output) => output !== 0),
        )
      : 1;
  const perRound =
    outputs * settings.getOr("num_parallel_tree", spelled(integer(1, MAX_INT32)), firstRun);
  return outputOf.map((_, index) => Math.floor(index / perRound) + 1);
}

/** Old versions write a best iteration even without early stopping, but then no best score. */
function readBestRound(learner: Fields, trees: readonly Tree[]): { bestRound?: number } {
  const attributes = learner.getOr("attributes", fields, undefined);
  const rounds = trees.at(-1)?.round ?? 0;
  if (!attributes?.has("best_score") || !attributes.has("best_iteration") || rounds === 0)
    return {};
  // A model that was sliced, or saved at its best, may have fewer rounds than it once had.
  return {
    bestRound: Math.min(
      rounds,
      attributes.get("best_iteration", spelled(integer(0, MAX_INT32))) + 1,
    ),
  };
}
