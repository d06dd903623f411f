import { ascendingOrder, type Declarations, random, randomKey } from "@gbt/core";
import { featureColumn, type MatrixData } from "@gbt/dmatrix";
import { featuresOf } from "@gbt/model";
import type { EncodedRows } from "@gbt/predict";

export const permutationParameters = {
  repeats: {
    type: "integer",
    min: 1,
    default: 5,
    help: "How many times each feature is shuffled.",
  },
  seed: { type: "integer", default: 0, help: "Seed for the shuffles." },
} as const satisfies Declarations;

export interface PermutationImportance {
  readonly feature: string;
  /** How much worse the score gets when the feature is shuffled: the mean, and the standard deviation. */
  readonly importance: number;
  readonly deviation: number;
}

/** Every feature, by falling importance. `loss` scores rows, lower being better. */
export async function permute(
  { model, rows }: EncodedRows,
  trees: number,
  { repeats, seed }: { readonly repeats: number; readonly seed: number },
  loss: (rows: MatrixData) => Promise<number>,
): Promise<PermutationImportance[]> {
  const features = featuresOf(model);
  const split = new Set(model.trees.slice(0, trees).flatMap(({ feature }) => feature));
  const used = new Set([...split].flatMap((feature) => features[feature]?.columns ?? []));
  const baseline = await loss(rows);
  const results: PermutationImportance[] = [];
  for (const [index, { name }] of model.schema.features.entries()) {
    const rises: number[] = [];
    const column = used.has(index) || model.linear ? featureColumn(rows, index) : undefined;
    for (let repeat = 0; column && repeat < repeats; repeat++) {
      const key = randomKey(seed, "permutation", index, repeat);
      const order = ascendingOrder(new Float32Array(rows.rows).map((_, row) => random(key, row)));
      rises.push((await loss(column.reordered(order))) - baseline);
    }
    const importance = rises.reduce((sum, rise) => sum + rise, 0) / repeats;
    const squares = rises.reduce((sum, rise) => sum + (rise - importance) ** 2, 0);
    results.push({ feature: name, importance, deviation: Math.sqrt(squares / repeats) });
  }
  return results.sort((a, b) => b.importance - a.importance);
}
