// One output's predictions beside its labels.
import type { Notation } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import { numberText } from "../../../format/numbers.js";
import { valueText } from "../../../format/values.js";

export interface Predictions {
  readonly data: MatrixData;
  /** Those whose label is known. */
  readonly rows: Uint32Array;
  readonly notation?: Notation;
  /** Of one output among several. */
  readonly name?: string;
  actual(row: number): number;
  predicted(row: number): number;
  /** Actual less predicted. */
  residual(row: number): number;
}

/** How the difference of two labels is written. */
export function differenceNotation(notation?: Notation): Notation | undefined {
  return notation?.kind === "date" || notation?.kind === "boolean" ? undefined : notation;
}

export function differenceText(notation: Notation | undefined, size: number): string {
  if (notation?.unit === "%") return `${numberText(100 * size, 3)} points`;
  return notation?.kind === "date"
    ? `${numberText(size, 3)} days`
    : valueText(differenceNotation(notation), size, 3);
}

/** The least values at or below which lie these shares, ascending, of the rows' weight. */
export function quantilesOf(
  { data: { weights }, rows }: Pick<Predictions, "data" | "rows">,
  valueAt: (row: number) => number,
  shares: readonly number[],
): number[] {
  const values = Float64Array.from(rows, valueAt);
  if (!weights) {
    values.sort();
    return shares.map((share) => values[Math.max(0, Math.ceil(share * values.length - 1e-9) - 1)]);
  }
  const order = rows.map((_, at) => at).sort((a, b) => values[a] - values[b]);
  const total = rows.reduce((sum, row) => sum + weights[row], 0);
  let [rank, passed] = [0, weights[rows[order[0]]]];
  return shares.map((share) => {
    while (passed < share * total && rank + 1 < order.length)
      passed += weights[rows[order[++rank]]];
    return values[order[rank]];
  });
}
