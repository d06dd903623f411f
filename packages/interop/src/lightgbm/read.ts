// LightGBM's text model: key=value lines, first for the whole model and then for each tree.
import { classCount, LIMITS, type Link, type Schema, show } from "@gbt/core";
import { Model, type Tree } from "@gbt/model";
import { checked, damaged, distinct, integer, list, parseJson, text } from "@gbt/model/internal";
import { Fields, spelled, unsupported } from "../importing/fields.js";
import { categoricalFeature, checkCodes, splitByCategory } from "../importing/nodes.js";
import { ownersOf, trainedFeatures, withThresholdsAsSets } from "./pandas-categories.js";
import { readTree, spaced } from "./read-tree.js";

const LINKS: Readonly<Record<string, readonly string[]>> = {
  identity: [
    "regression",
    "regression_l1",
    "huber",
    "fair",
    "quantile",
    "mape",
    "lambdarank",
    "rank_xendcg",
    "custom",
  ],
  exp: ["poisson", "gamma", "tweedie"],
  logistic: ["binary", "cross_entropy", "multiclassova"],
  softmax: ["multiclass"],
};
/** What the link does not show of an objective. */
const TRAITS: Readonly<Record<string, Pick<Model["objective"], "task" | "metric">>> = {
  regression_l1: { metric: "mae" },
  mape: { metric: "mape" },
  poisson: { metric: "poisson-nloglik" },
  gamma: { metric: "gamma-deviance" },
  lambdarank: { task: "ranking", metric: "ndcg@32" },
  rank_xendcg: { task: "ranking", metric: "ndcg@32" },
};
/** These may have been fitted to the labels' square roots. The others ignore the option. */
const WITH_SQRT = ["regression", "regression_l1", "fair", "quantile", "mape"];
const WITH_SIGMOID = ["binary", "multiclassova"];
const PANDAS_KEY = "pandas_categorical:";
const positive = checked<number>("above 0", (value) => (value as number) > 0 && value !== Infinity);

export function readLightGBM(source: string, pandasCategorical?: readonly string[]): Model {
  const lines = source.split(/\r?\n/);
  const end = lines.indexOf("end of trees");
  if (end < 0) damaged(`it is cut short: it ends at line ${lines.length}, without "end of trees"`);
  const [header, ...sections] = sectionsOf(lines.slice(0, end));
  if (!["v2", "v3", "v4"].includes(header.get("version", text)))
    unsupported(
      `This LightGBM model has the format ${show(header.get("version", text))}`,
      "Upgrade gbt",
    );
  const columns = header.get("max_feature_idx", spelled(integer(0, LIMITS.columns - 1))) + 1;
  const outputs = header.get("num_tree_per_iteration", spelled(integer(1, LIMITS.classes)));
  const { name, link, marginScale } = readObjective(header, outputs);
  if (header.has("tree_sizes")) header.get("tree_sizes", spaced(text, sections.length));
  if (sections.length % outputs !== 0)
    damaged(`it has ${sections.length} trees, which is not ${outputs} for each iteration`);

  // A random forest is the mean of all its trees, so no first part of it is a model.
  const averaged = header.has("average_output");
  const trees = sections.map(
    (section, index): Tree => ({
      round: averaged ? 1 : Math.floor(index / outputs) + 1,
      output: index % outputs,
      ...(averaged && { weight: outputs / sections.length }),
      ...readTree(section, columns),
    }),
  );
  const read = readFeatures(header, lines.slice(end), columns, trees, pandasCategorical);
  const classes = classCount(link, outputs);
  return new Model({
    schema: {
      features: read.features,
      named: read.named,
      ...(classes > 0 && { classes: Array.from({ length: classes }, (_, index) => index) }),
    },
    objective: { name, parameters: {}, ...TRAITS[name] },
    link,
    defaultOutput: "value",
    baseMargin: Array(outputs).fill(0),
    rules: {
      precision: "float64",
      sums: "float64",
      unseenCategory: "truncated",
      absent: "zero",
      indexBase: 0,
      ...(marginScale !== 1 && { marginScale }),
    },
    parameters: {},
    history: [],
    trees: read.trees,
  });
}

function sectionsOf(lines: readonly string[]): Fields[] {
  const sections: [string, string][][] = [[]];
  for (const [index, line] of lines.entries()) {
    const [key] = line.split("=", 1);
    const expected = `Tree=${sections.length - 1}`;
    if (key === "Tree" && line !== expected)
      damaged(`line ${index + 1} should be ${expected}, but it is ${show(line)}`);
    if (key === "Tree") sections.push([]);
    sections[sections.length - 1].push([key, line.slice(key.length + 1)]);
  }
  return sections.map(
    (entries, index) =>
      new Fields(Object.fromEntries(entries), index === 0 ? "" : `Tree=${index - 1}`),
  );
}

function readObjective(
  header: Fields,
  outputs: number,
): { name: string; link: Link; marginScale: number } {
  const written = header.getOr("objective", text, "custom");
  const [name, ...options] = written.trim().split(" ");
  const link = Object.keys(LINKS).find((key) => LINKS[key].includes(name)) as Link | undefined;
  if (!link)
    unsupported(
      `This LightGBM model's objective is ${show(written)}`,
      "To score its margins, delete the objective line from a copy of the file",
    );
  if (link === "softmax" && outputs < 2)
    damaged("its objective is multiclass, but num_tree_per_iteration is 1");
  const sigmoid =
    WITH_SIGMOID.includes(name) && options.find((option) => option.startsWith("sigmoid:"));
  return {
    name,
    link: WITH_SQRT.includes(name) && options.includes("sqrt") ? "square" : link,
    marginScale: sigmoid ? spelled(positive)(sigmoid.slice("sigmoid:".length), "sigmoid") : 1,
  };
}

function readFeatures(
  header: Fields,
  after: readonly string[],
  columns: number,
  trees: readonly Tree[],
  pandasCategorical?: readonly string[],
): Pick<Schema, "features" | "named"> & { trees: Tree[] } {
  const written = header.get("feature_names", distinct(spaced(text, columns)));
  const named = written.some((name, index) => name !== `Column_${index}`);
  const names = named ? written : written.map((_, index) => `f${index}`);
  const infos = header.get("feature_infos", spaced(text, columns));
  const listed =
    /^\[categorical_feature: ([\d,]+)\]$/m.exec(after.join("\n"))?.[1].split(",").map(Number) ?? [];
  const declared = [...infos.keys()].filter((index) => /^-?\d/.test(infos[index]));
  const categorical = splitByCategory(trees, [
    ...declared,
    ...listed.filter((index) => infos[index] === "none"),
  ]);

  const trained = trainedFeatures(names, infos, categorical, trees);
  const owners = ownersOf(categoryLists(after), trained, pandasCategorical);
  const features = names.map((name, index) =>
    categorical.has(index) || owners.has(index)
      ? categoricalFeature(name, owners.get(index))
      : { name },
  );
  checkCodes(trees, features);
  return { features, named, trees: trees.map((tree) => withThresholdsAsSets(tree, owners)) };
}

/** The categories of each of a data frame's categorical columns, in order. */
function categoryLists(lines: readonly string[]): string[][] {
  const json =
    lines.findLast((line) => line.startsWith(PANDAS_KEY))?.slice(PANDAS_KEY.length) ?? "null";
  const scalar = checked("text, a boolean or a number within ±2^53", (value) =>
    typeof value === "number"
      ? Math.abs(value) <= Number.MAX_SAFE_INTEGER
      : typeof value !== "object",
  );
  return list(distinct(list((value, place) => String(scalar(value, place)))))(
    parseJson(json, "its pandas_categorical line") ?? [],
    "pandas_categorical",
  );
}
