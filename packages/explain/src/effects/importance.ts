import { canonicalOptions } from "@gbt/core";
import { checkModel, featuresOf, type Model, type Rounds, treesIn } from "@gbt/model";

/** What the splits on one feature come to. XGBoost calls `count` weight. */
export interface Importance {
  readonly feature: string;
  readonly count: number;
  readonly totalGain: number;
  readonly totalCover: number;
  /** The means over its splits; 0 if it has none. */
  readonly gain: number;
  readonly cover: number;
}

/** Every feature, by falling total gain. A split on a derived one counts for each of its columns, which share its gain and cover equally. */
export function featureImportance(
  model: Model,
  options: { readonly rounds?: Rounds } = {},
): Importance[] {
  checkModel(model);
  const { rounds } = canonicalOptions(options, { rounds: {} });
  const features = featuresOf(model);
  const totals = model.schema.features.map(({ name }) => ({
    feature: name,
    count: 0,
    totalGain: 0,
    totalCover: 0,
  }));
  for (const { feature, gain, cover } of model.trees.slice(0, treesIn(model, rounds))) {
    feature.forEach((index, node) => {
      const columns = features[index]?.columns ?? [];
      for (const column of columns) {
        const share = 1 / columns.length;
        totals[column].count++;
        totals[column].totalGain += share * gain[node];
        totals[column].totalCover += share * cover[node];
      }
    });
  }
  return totals
    .map((own) => ({
      ...own,
      gain: own.totalGain / (own.count || 1),
      cover: own.totalCover / (own.count || 1),
    }))
    .sort((a, b) => b.totalGain - a.totalGain || b.count - a.count);
}
