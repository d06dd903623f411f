// Turns splits on a derived order of categories into splits on sets of them.

import { Model } from "../model.js";
import { derivedWidth } from "../rows/derive.js";
import type { Derivation, Tree } from "../types.js";
import { featuresOf } from "./features.js";

/** Whether it only orders one column's categories, so that a split on it is a split on a set of them. */
function isOrder({ kind, columns }: Derivation): boolean {
  return kind === "table" && columns.length === 1;
}

/** The same model with such sets in place of the orders that are `wanted`, and without the derivations that nothing reads. */
export function withCategorySets(
  model: Model,
  wanted: (order: Derivation) => boolean = () => true,
): Model {
  const { schema, derived: all, linear, interval, outputs } = model;
  if (!all) return model;
  const columns = schema.features.length;
  const owners = featuresOf(model)
    .slice(columns)
    .map(({ derivation, part }) => ({ own: derivation as Derivation, k: part as number }));
  const weighs = (feature: number): boolean =>
    !!linear?.weights.slice(feature * outputs, (feature + 1) * outputs).some(Boolean);
  const weighed = new Set(owners.flatMap(({ own }, index) => (weighs(columns + index) ? own : [])));
  const split = new Set<Derivation>();
  for (const { feature } of [...model.trees, ...(interval?.trees ?? [])])
    for (const index of feature) if (index >= columns) split.add(owners[index - columns].own);
  const derived = all.filter(
    (own) => weighed.has(own) || (split.has(own) && !(isOrder(own) && wanted(own))),
  );
  if (derived.length === all.length) return model;

  let next = columns;
  const numbers = owners.map(({ own }) => (derived.includes(own) ? next++ : -1));
  const converted = (tree: Tree): Tree => {
    const [feature, threshold, missingLeft] = [tree.feature, tree.threshold, tree.missingLeft].map(
      (own) => [...own],
    );
    const categories = [...(tree.categories ?? [])];
    for (let node = 0; node < feature.length; node++) {
      const index = feature[node] - columns;
      if (index < 0) continue;
      feature[node] = numbers[index];
      if (numbers[index] >= 0) continue;
      const { own, k } = owners[index];
      const { missing, ...set } = setOf(own, k, threshold[node]);
      categories.push({ node, ...set });
      [feature[node], threshold[node], missingLeft[node]] = [own.columns[0], 0, missing];
    }
    categories.sort((a, b) => a.node - b.node);
    return {
      ...tree,
      feature,
      threshold,
      missingLeft,
      ...(categories.length > 0 && { categories }),
    };
  };
  const { derived: _, ...rest } = model;
  return new Model({
    ...rest,
    ...(derived.length > 0 && { derived }),
    ...(linear && {
      linear: {
        ...linear,
        weights: linear.weights.filter(
          (_, at) => !(numbers[Math.floor(at / outputs) - columns] < 0),
        ),
      },
    }),
    ...(interval && { interval: { ...interval, trees: interval.trees.map(converted) } }),
    trees: model.trees.map(converted),
  });
}

/** Lists the shorter side, unless that is empty. */
function setOf(
  order: Derivation,
  k: number,
  threshold: number,
): { side: "left" | "right"; codes: number[]; missing: number } {
  const { values = [] } = order;
  const width = derivedWidth(order);
  const levels = values.length / width - 1;
  const goesLeft = (slot: number): boolean => Math.fround(values[slot * width + k]) < threshold;
  const [left, right]: number[][] = [[], []];
  for (let code = 0; code < levels; code++) (goesLeft(code) ? left : right).push(code);
  const listsLeft = right.length === 0 || (left.length > 0 && left.length < right.length);
  return {
    side: listsLeft ? "left" : "right",
    codes: listsLeft ? left : right,
    missing: +goesLeft(levels),
  };
}
