import { GbtError, shortestFloat32 } from "@gbt/core";
import { checkModel, type Model } from "../model.js";
import type { Tree } from "../types.js";

export const FORMAT = "gbt";
export const VERSION = 2;
/** Each piece may cost a call of the system. */
const PIECE_LENGTH = 0x10_0000;

/**
 * The model file's text: JSON, with one line per field and per tree (docs/model-file.md).
 * The same model always gives the same text.
 */
export function saveModel(model: Model): string {
  return inOneString("Save it with writeModel or saveModelLines", () =>
    [...saveModelLines(model)].join(""),
  );
}

/** The same text in pieces of whole lines, for a model of any size. */
export function saveModelLines(model: Model): Iterable<string> {
  checkModel(model);
  return modelLines(model);
}

/** Runs what makes a model's text, and explains a failure for its length. */
export function inOneString(remedy: string, write: () => string): string {
  try {
    return write();
  } catch (cause) {
    if (!(cause instanceof RangeError && /string/i.test(cause.message))) throw cause;
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `The model's text would be over 536 MB, the most that one string holds. ${remedy}.`,
      { cause },
    );
  }
}

/** With more fields after the version. `known` remembers trees' text, for saving a growing model often. */
export function* modelLines(
  model: Model,
  more: object = {},
  known?: WeakMap<Tree, string>,
): Generator<string> {
  const { schema, objective, rules, linear, interval, profile } = model;
  const digits = rules.precision === "float32" ? shortestFloat32 : (value: number): number => value;
  const short = (values: readonly number[]): (number | string)[] => values.map(digits).map(spell);
  const treeFields = (tree: Tree): object => ({
    round: tree.round,
    output: tree.output,
    weight: tree.weight === undefined ? undefined : digits(tree.weight),
    left: tree.left,
    right: tree.right,
    feature: tree.feature,
    threshold: short(tree.threshold),
    missingLeft: tree.missingLeft,
    value: short(tree.value),
    gain: tree.gain,
    cover: tree.cover,
    categories: tree.categories?.map(({ node, side, codes }) => ({ node, side, codes })),
    zeroIsMissing: tree.zeroIsMissing,
  });

  // Every object is rebuilt, so that the order of keys never depends on where the model came from.
  const head = {
    format: FORMAT,
    version: VERSION,
    ...more,
    schema: {
      features: schema.features.map((feature) => ({
        name: feature.name,
        levels: feature.levels,
        categories: feature.categories,
        caseless: feature.caseless,
        notation: feature.notation && sorted(feature.notation),
        origins: feature.origins,
        content: feature.content,
        length: feature.length,
        empty: feature.empty,
      })),
      named: schema.named,
      target: schema.target,
      group: schema.group,
      weight: schema.weight,
      ignored: schema.ignored,
      indexBase: schema.indexBase,
      classes: schema.classes,
      positiveClass: schema.positiveClass,
      baseMarginColumns: schema.baseMarginColumns,
      missing: schema.missing,
      missingCodes: schema.missingCodes?.map(sorted),
      durations: schema.durations,
      readOptions: schema.readOptions && sorted(schema.readOptions),
    },
    derived: model.derived?.map(({ kind, columns, scales, base, keys, values }) => ({
      kind,
      columns,
      scales,
      base,
      keys,
      values,
    })),
    objective: {
      name: objective.name,
      parameters: sorted(objective.parameters),
      task: objective.task,
      metric: objective.metric,
    },
    link: model.link,
    defaultOutput: model.defaultOutput,
    baseMargin: rules.sums === "float32" ? short(model.baseMargin) : model.baseMargin,
    linear: linear && { weights: short(linear.weights), bias: short(linear.bias) },
    rules: {
      precision: rules.precision,
      sums: rules.sums,
      unseenCategory: rules.unseenCategory,
      absent: rules.absent,
      indexBase: rules.indexBase,
      marginScale: rules.marginScale,
    },
    threshold: model.threshold,
    interval: interval && {
      level: interval.level,
      bands: interval.bands,
      trees: interval.trees.map(treeFields),
    },
    profile: profile && { rows: profile.rows, columns: profile.columns.map(sorted) },
    notes: model.notes,
    trainedOn: model.trainedOn?.map(sorted),
    parameters: sorted(model.parameters),
    bestRound: model.bestRound,
    history: model.history.map(({ data, metric, scores }) => ({
      data,
      metric,
      scores: scores.map(spell),
    })),
  };
  const fields = Object.entries(head)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `"${name}":${JSON.stringify(value)},\n`);
  let lines = `{${fields.join("")}"trees":[\n`;
  for (const [index, tree] of model.trees.entries()) {
    const text =
      known?.get(tree) ??
      inOneString("Limit the size of each tree", () => JSON.stringify(treeFields(tree)));
    known?.set(tree, text);
    lines += index < model.trees.length - 1 ? `${text},\n` : text;
    if (lines.length < PIECE_LENGTH || index === model.trees.length - 1) continue;
    yield lines;
    lines = "";
  }
  yield `${lines}\n]}\n`;
}

/** JSON has no infinities and no NaN, so they are written as text. */
function spell(value: number): number | string {
  return Number.isFinite(value) ? value : String(value);
}

function sorted(settings: object): object {
  return Object.fromEntries(Object.entries(settings).sort(([a], [b]) => (a < b ? -1 : 1)));
}
