// A starting model with derived features or a linear term does not go through the round loop. Its
// margins do, as the rows' base margins, and the two models are then made one.
import { featuresOf, Model, treesIn } from "@gbt/model";
import { derivedWidth, withCategorySets } from "@gbt/model/internal";
import { shiftFeatures } from "./widen.js";

/** How many features it derives. */
const derivedCount = (model: Model): number =>
  featuresOf(model).length - model.schema.features.length;

/** `added` has the rounds after those of `start`, for the same columns. All that is not a sum is its own. */
export function withAddedRounds(start: Model, added: Model): Model {
  const { linear, outputs } = start;
  const columns = start.schema.features.length;
  const derived = [...(start.derived ?? []), ...(added.derived ?? [])];
  const shift = derivedCount(start);
  const unweighted = Array<number>(derivedCount(added) * outputs).fill(0);
  return new Model({
    ...added,
    derived: derived.length > 0 ? derived : undefined,
    baseMargin: start.baseMargin,
    linear: linear && { ...linear, weights: linear.weights.concat(unweighted) },
    rules: start.rules,
    trees: [
      ...start.trees.slice(0, treesIn(start)),
      ...added.trees.map((tree) => shiftFeatures(tree, columns, shift)),
    ],
  });
}

/** The same as a finished model, in which a derivation that both have is worked out once. */
export function appendModel(start: Model, added: Model): Model {
  return withoutRepeats(withAddedRounds(start, added));
}

/** The trees that were added, as they were before. */
export function addedTrees(start: Model, whole: Model): Model["trees"] {
  const [columns, shift] = [start.schema.features.length, derivedCount(start)];
  return whole.trees.slice(treesIn(start)).map((tree) => shiftFeatures(tree, columns, -shift));
}

/** With one of each set of equal derivations, such as the hour of one column. */
function withoutRepeats(model: Model): Model {
  const { schema, derived = [] } = model;
  const firsts = new Map<string, number>();
  const numbers = [...schema.features.keys()];
  for (const own of derived) {
    const key = JSON.stringify([own.kind, own.columns, own.scales, own.base, own.keys, own.values]);
    const first = firsts.get(key) ?? numbers.length;
    firsts.set(key, first);
    for (let k = 0; k < derivedWidth(own); k++) numbers.push(first + k);
  }
  if (firsts.size === derived.length) return model;
  const trees = model.trees.map((tree) => ({
    ...tree,
    feature: tree.feature.map((index) => (index < 0 ? index : numbers[index])),
  }));
  return withCategorySets(new Model({ ...model, trees }), () => false);
}
