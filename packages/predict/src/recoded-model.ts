// Kernels read float32, but a table can hold more digits, and a model of LightGBM's compares them
// all. Numbering the intervals between its thresholds keeps every comparison, in small whole numbers.
import { Model } from "@gbt/model";
import { ZERO_BAND } from "@gbt/model/internal";

export interface RecodedModel {
  /** The same model, for recoded values. */
  readonly model: Model;
  recode(feature: number, value: number): number;
}

const views = new WeakMap<Model, RecodedModel>();

export function recodedModel(model: Model): RecodedModel {
  const view = views.get(model) ?? makeRecoded(model);
  views.set(model, view);
  return view;
}

function makeRecoded(model: Model): RecodedModel {
  const sets = new Map<number, Set<number>>();
  for (const { feature, threshold } of model.trees) {
    feature.forEach((index, node) => {
      if (index >= 0 && model.schema.features[index].levels === undefined)
        sets.set(index, (sets.get(index) ?? new Set()).add(threshold[node]));
    });
  }
  const edges = new Map(
    [...sets].map(([feature, set]) => [feature, Float64Array.from(set).sort()]),
  );

  /** Thresholds become odd numbers, and only what counts as zero becomes 0. */
  function recode(feature: number, value: number): number {
    const own = edges.get(feature);
    if (!own || Math.abs(value) <= ZERO_BAND) return 0;
    return 2 * (atOrBelow(own, value) - atOrBelow(own, 0)) + Math.sign(value) / 2;
  }
  const trees = model.trees.map((tree) => ({
    ...tree,
    threshold: tree.threshold.map((threshold, node) => {
      const own = edges.get(tree.feature[node]);
      return own ? 2 * (atOrBelow(own, threshold) - atOrBelow(own, 0)) - 1 : 0;
    }),
  }));
  return { model: new Model({ ...model, trees }), recode };
}

function atOrBelow(ascending: Float64Array, value: number): number {
  let low = 0;
  for (let high = ascending.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
