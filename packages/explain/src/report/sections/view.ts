// Each kind of task has its own way to show where the predictions miss.
import type { MatrixData } from "@gbt/dmatrix";
import type { Section } from "../page/page.js";

export interface View {
  readonly sections: readonly Section[];
  readonly misses?: Misses;
}

/** How badly each row was predicted. */
export interface Misses {
  /** What a row is, and the name of the mean size. */
  readonly unit: "row" | "group";
  readonly measure: string;
  readonly rows: MatrixData;
  readonly sizes: ArrayLike<number>;
  /** Whether a feature, by index, can describe such a row. Default: all can. */
  describes?(feature: number): boolean;
  format(size: number): string;
  /** What more there is to say of some rows. */
  noteOn?(rows: Uint32Array): string | undefined;
}

/** The weighted mean of a value over the listed rows. */
export function meanOver(
  { weights }: MatrixData,
  rows: Iterable<number>,
  valueAt: (row: number) => number,
): number {
  let [sum, total] = [0, 0];
  for (const row of rows) {
    sum += (weights?.[row] ?? 1) * valueAt(row);
    total += weights?.[row] ?? 1;
  }
  return sum / total;
}
