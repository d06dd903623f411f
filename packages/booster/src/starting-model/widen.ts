// The same model under a schema that has more categories and columns. It predicts what it did: a new
// category goes where an unseen one went, and nothing reads a new column.
import { type Feature, GbtError, LIMITS, type Schema, showColumns } from "@gbt/core";
import { type Derivation, Model, type Tree } from "@gbt/model";
import { DERIVED_LIMITS, derivedWidth, eachTerm, entryOf } from "@gbt/model/internal";

/** The features before and after. */
type FeatureChange = Readonly<Record<"from" | "to", readonly Feature[]>>;

/** `schema` must extend the model's, as `extendedSchema` does. */
export function withExtendedSchema(model: Model, schema: Schema): Model {
  if (schema === model.schema) return model;
  const change = { from: model.schema.features, to: schema.features };
  const { derived, linear, interval, outputs, parameters, rules } = model;
  const columns = change.from.length;
  const added = change.to.length - columns;
  const withColumns = (own: readonly number[], width: number, value: number): number[] =>
    own
      .slice(0, columns * width)
      .concat(Array(added * width).fill(value), own.slice(columns * width));
  const extendedTree = (tree: Tree): Tree => {
    const routed = rules.unseenCategory === "missing" ? withNewCodes(tree, change) : tree;
    return shiftFeatures(routed, columns, added);
  };
  const { featureWeights } = parameters;
  return new Model({
    ...model,
    schema,
    derived: derived?.map((own) => withNewSlots(own, change)),
    linear: linear && { ...linear, weights: withColumns(linear.weights, outputs, 0) },
    interval: interval && { ...interval, trees: interval.trees.map(extendedTree) },
    profile: undefined,
    parameters: Array.isArray(featureWeights)
      ? { ...parameters, featureWeights: withColumns(featureWeights, 1, 1) }
      : parameters,
    trees: model.trees.map(extendedTree),
  });
}

/** With the features from `first` on moved by so many places. */
export function shiftFeatures(tree: Tree, first: number, by: number): Tree {
  if (by === 0 || tree.feature.every((index) => index < first)) return tree;
  return { ...tree, feature: tree.feature.map((index) => (index < first ? index : index + by)) };
}

/** XGBoost's file may not say how many codes a feature has. Those that no split lists all go one way, so they need no level. */
export function withListedLevels(model: Model): Model {
  const { schema, rules, trees } = model;
  const isOpen = ({ levels = 0 }: Feature): boolean => levels > LIMITS.levels;
  if (rules.unseenCategory === "missing" || !schema.features.some(isOpen)) return model;
  const levels = schema.features.map(() => 1);
  for (const { feature, categories = [] } of trees)
    for (const { node, codes } of categories)
      levels[feature[node]] = Math.max(levels[feature[node]], (codes.at(-1) ?? 0) + 1);
  const features = schema.features.map((own, index) =>
    isOpen(own) ? { ...own, levels: levels[index] } : own,
  );
  return new Model({ ...model, schema: { ...schema, features } });
}

const range = (first: number, end: number): number[] =>
  Array.from({ length: end - first }, (_, k) => first + k);

/** Where missing values go with the listed categories, so must the new ones. The shorter side is listed. */
function withNewCodes(tree: Tree, { from, to }: FeatureChange): Tree {
  const categories = tree.categories?.map((set) => {
    const { node, side, codes } = set;
    const [before, after] = [from, to].map((own) => own[tree.feature[node]].levels as number);
    if (before === after || (side === "left") !== (tree.missingLeft[node] === 1)) return set;
    const others = before - codes.length;
    if (others === 0 || codes.length + after - before <= others)
      return { node, side, codes: codes.concat(range(before, after)) };
    const listed = new Set(codes);
    return {
      node,
      side: side === "left" ? ("right" as const) : ("left" as const),
      codes: range(0, before).filter((code) => !listed.has(code)),
    };
  });
  return categories ? { ...tree, categories } : tree;
}

/** Each new category gets the entries that missing values had, and those move to the new last slot. */
function withNewSlots(derivation: Derivation, change: FeatureChange): Derivation {
  const { kind, columns, keys, values = [] } = derivation;
  const { from, to } = change;
  if (columns.every((column) => from[column].levels === to[column].levels)) return derivation;
  const width = derivedWidth(derivation);
  if (!keys) {
    const [before, after] = [from, to].map((own) => own[columns[0]].levels as number);
    const missing = values.slice(-width);
    return { ...derivation, values: values.concat(range(before, after).flatMap(() => missing)) };
  }
  const entries = new Map<number, number>();
  for (const [key, entry] of (kind === "table" ? pairEntries : termEntries)(derivation, change)) {
    if (!entries.has(key)) entries.set(key, entry);
    if (entries.size > DERIVED_LIMITS.keys)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `There are too many new categories in ${showColumns(columns.map((column) => from[column].name))} for the feature that the model derives from them. Train a new model.`,
      );
  }
  const sorted = [...entries].sort(([a], [b]) => a - b);
  return {
    ...derivation,
    keys: sorted.map(([key]) => key),
    values: sorted.flatMap(([, entry]) => values.slice(entry, entry + width)),
  };
}

/** A key under the new schema, and where its values start in the old derivation. */
type Entries = Iterable<[key: number, entry: number]>;

function* pairEntries(table: Derivation, { from, to }: FeatureChange): Entries {
  const [before, after] = [from, to].map((own) =>
    table.columns.map((column) => own[column].levels as number),
  );
  const slotsFor = (slot: number, k: number): number[] =>
    slot < before[k] ? [slot] : range(slot, after[k] + 1);
  for (const key of table.keys ?? [])
    for (const first of slotsFor(Math.floor(key / (before[1] + 1)), 0))
      for (const second of slotsFor(key % (before[1] + 1), 1))
        yield [first * (after[1] + 1) + second, entryOf(table, key)];
}

function* termEntries(score: Derivation, { from, to }: FeatureChange): Entries {
  for (const key of score.keys ?? []) yield [key, entryOf(score, key)];
  const inputs = Array<number>(to.length).fill(NaN);
  const keyOf = (column: number, code: number): number => {
    let found = NaN;
    inputs[column] = code;
    eachTerm(score, to, inputs, (key, _, own) => {
      if (own === column) found = key;
    });
    return found;
  };
  for (const column of score.columns) {
    const [before, after] = [from, to].map((own) => own[column].levels ?? 0);
    // The first new code has the slot, and so the key, that missing values had.
    const entry = after > before ? entryOf(score, keyOf(column, before)) : NaN;
    for (let code = before + 1; entry >= 0 && code <= after; code++)
      yield [keyOf(column, code), entry];
  }
}
