// A few values that stand for a column.
import type { FeatureColumn } from "@gbt/dmatrix";

/** At most so many different ones, ascending, from the least to the greatest. */
export function quantiles(column: Float32Array, points: number): number[] {
  const sorted = column.filter((value) => !Number.isNaN(value)).sort();
  const distinct = [...new Set(sorted)];
  if (distinct.length <= points) return distinct;
  return [
    ...new Set(
      Array.from(
        { length: points },
        (_, i) => sorted[Math.round((i * (sorted.length - 1)) / (points - 1))],
      ),
    ),
  ];
}

/** The codes of at most so many categories, ascending. */
export function commonest(column: FeatureColumn, most: number): number[] {
  const counts = new Map<number, number>();
  for (const code of column.values())
    if (column.isSeen(code)) counts.set(code, (counts.get(code) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .slice(0, most)
    .map(([code]) => code)
    .sort((a, b) => a - b);
}
