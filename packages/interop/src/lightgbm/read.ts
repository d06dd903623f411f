// LightGBM's text model: key=value lines, first for the whole model and then for each tree.
import type { Link, Schema } from "@gbt/core";
import { MAX_CLASSES, MAX_COLUMNS, show } from "@gbt/core/internal";
import type { Model as LoadedModel, Tree } from "@gbt/model";
import {
  checked,
  classCount,
  damaged,
  distinct,
  integer,
  list,
  Model,
  text,
} from "@gbt/model/internal";
import { Fields, spelled, unsupported } from "../fields.js";
import { categoricalFeature, checkCodes, splitByCategory } from "../nodes.js";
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

export function readLightGBM(source: string): LoadedModel {
  const lines = source.split(/\r?\n/);
  const end = lines.indexOf("end of trees");
  if (end < 0) damaged(`it is cut short: it ends at line ${lines.length}, without "end of trees"`);
  const [header, ...sections] = sectionsOf(lines.slice(0, end));
  if (!["v2", "v3", "v4"].includes(header.get("version", text)))
    unsupported(
      `This LightGBM model has the format ${show(header.get("version", text))}`,
      "Upgrade gbt",
    );
  const columns = header.get("max_feature_idx", spelled(integer(0, MAX_COLUMNS - 1))) + 1;
  const outputs = header.get("num_tree_per_iteration", spelled(integer(1, MAX_CLASSES)));
  const { name, link } = readObjective(header, outputs);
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
  const classes = classCount(link, outputs);
  return new Model({
    schema: {
      ...readFeatures(header, lines.slice(end), columns, trees),
      ...(classes > 0 && { classes: Array.from({ length: classes }, (_, index) => index) }),
    },
    objective: { name, parameters: {} },
    link,
    defaultOutput: "value",
    baseMargin: Array(outputs).fill(0),
    rules: {
      precision: "float64",
      sums: "float64",
      unseenCategory: "truncated",
      absent: "zero",
      indexBase: 0,
    },
    parameters: {},
    history: [],
    trees,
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

function readObjective(header: Fields, outputs: number): { name: string; link: Link } {
  const written = header.getOr("objective", text, "custom");
  const [name, ...options] = written.trim().split(" ");
  const link = Object.keys(LINKS).find((key) => LINKS[key].includes(name)) as Link | undefined;
  const transforms = options.some(
    (option) => option === "sqrt" || (option.startsWith("sigmoid:") && option !== "sigmoid:1"),
  );
  if (!link || transforms)
    unsupported(
      `This LightGBM model's objective is ${show(written)}`,
      "To score its margins, delete the objective line from a copy of the file",
    );
  if (link === "softmax" && outputs < 2)
    damaged("its objective is multiclass, but num_tree_per_iteration is 1");
  return { name, link };
}

function readFeatures(
  header: Fields,
  after: readonly string[],
  columns: number,
  trees: readonly Tree[],
): Pick<Schema, "features" | "named"> {
  const names = header.get("feature_names", distinct(spaced(text, columns)));
  // A numeric feature shows its range in brackets, a categorical one its codes, and an unused one "none".
  const infos = header.get("feature_infos", spaced(text, columns));
  const listed =
    /^\[categorical_feature: ([\d,]+)\]$/m.exec(after.join("\n"))?.[1].split(",").map(Number) ?? [];
  const declared = [...infos.keys()].filter((index) => /^-?\d/.test(infos[index]));
  const categorical = splitByCategory(trees, [
    ...declared,
    ...listed.filter((index) => infos[index] === "none"),
  ]);

  const texts = pandasCategories(after);
  if (texts.length > 0 && !belongTo(texts, categorical, infos)) {
    unsupported(
      `This LightGBM model has ${texts.length} pandas categorical columns that do not match its ${categorical.size} ` +
        "categorical features, as when one is ordered or categorical_feature names others",
      "To score it on codes, delete the pandas_categorical line from a copy of the file",
    );
  }
  let next = 0;
  const features = names.map((name, index) =>
    categorical.has(index) ? categoricalFeature(name, texts[next++]) : { name },
  );
  checkCodes(trees, features);
  const named = names.some((name, index) => name !== `Column_${index}`);
  return {
    features: named
      ? features
      : features.map((feature, index) => ({ ...feature, name: `f${index}` })),
    named,
  };
}

/**
 * The file does not say whose each list is. They are the categorical features' if the codes seen in training
 * fit them, and no list that those leave partly unused is the very range of a numeric feature.
 */
function belongTo(
  lists: readonly string[][],
  categorical: ReadonlySet<number>,
  infos: readonly string[],
): boolean {
  const own = infos.filter((_, index) => categorical.has(index));
  return (
    own.length === lists.length &&
    lists.every(({ length }, k) => {
      const codes = own[k]
        .split(":")
        .map(Number)
        .filter((code) => code >= 0);
      const elsewhere =
        codes.length > 0 && codes.length < length && infos.includes(`[0:${length - 1}]`);
      return codes.every((code) => code < length) && !elsewhere;
    })
  );
}

/** The categories of each of a data frame's categorical columns, in order. */
function pandasCategories(lines: readonly string[]): string[][] {
  const key = "pandas_categorical:";
  const json = lines.findLast((line) => line.startsWith(key))?.slice(key.length) ?? "null";
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch (error) {
    damaged(`its pandas_categorical line is cut short or broken (${(error as Error).message})`);
  }
  const scalar = checked("text, a boolean or a number within ±2^53", (value) =>
    typeof value === "number"
      ? Math.abs(value) <= Number.MAX_SAFE_INTEGER
      : typeof value !== "object",
  );
  return list(distinct(list((value, place) => String(scalar(value, place)))))(
    parsed ?? [],
    "pandas_categorical",
  );
}
