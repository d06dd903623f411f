import { type Declarations, random, randomKey } from "@gbt/core";
import { ascendingOrder } from "@gbt/core/internal";
import type { MatrixData } from "@gbt/dmatrix";
import { selectedCells } from "@gbt/dmatrix/internal";
import { sourcesOf } from "@gbt/model/internal";
import type { Encoded } from "@gbt/predict/internal";
import { columnOf, withColumn } from "./columns.js";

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
  { model, rows }: Encoded,
  trees: number,
  { repeats, seed }: { readonly repeats: number; readonly seed: number },
  loss: (rows: MatrixData) => Promise<number>,
): Promise<PermutationImportance[]> {
  const sources = sourcesOf(model);
  const split = new Set(model.trees.slice(0, trees).flatMap(({ feature }) => feature));
  const used = new Set([...split].flatMap((feature) => sources[feature] ?? []));
  const baseline = await loss(rows);
  const results: PermutationImportance[] = [];
  for (const [index, { name }] of model.schema.features.entries()) {
    const rises: number[] = [];
    const column = used.has(index) || model.linear ? columnOf(rows, index) : undefined;
    for (let repeat = 0; column && repeat < repeats; repeat++) {
      const key = randomKey(seed, "permutation", index, repeat);
      const order = ascendingOrder(column.map((_, row) => random(key, row)));
      const cells = rows.typed?.get(index);
      const shuffled = withColumn(
        rows,
        index,
        column.map((_, row) => column[order[row]]),
        cells && selectedCells(cells, order),
      );
      rises.push((await loss(shuffled)) - baseline);
    }
    const importance = rises.reduce((sum, rise) => sum + rise, 0) / repeats;
    const squares = rises.reduce((sum, rise) => sum + (rise - importance) ** 2, 0);
    results.push({ feature: name, importance, deviation: Math.sqrt(squares / repeats) });
  }
  return results.sort((a, b) => b.importance - a.importance);
}
