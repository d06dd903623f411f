import type { MatrixData } from "@gbt/dmatrix";
import type { Derivation } from "@gbt/model";
import { examplesOf } from "./examples.js";
import { scoreOf } from "./linear/scores.js";
import { cellsOf, learnTable } from "./steps/tables.js";

/**
 * Derivations of the same kinds and columns, with their tables and weights learned from these rows.
 * The trees that will read them were trained on `trainedShare` of the rows.
 */
export async function relearnDerivations(
  shapes: readonly Pick<Derivation, "kind" | "columns">[],
  data: MatrixData,
  { classes, trainedShare }: { readonly classes: number; readonly trainedShare: number },
): Promise<Derivation[]> {
  const examples = examplesOf(data, classes, 0);
  const derived: Derivation[] = [];
  for (const { kind, columns } of shapes) {
    if (kind === "table")
      derived.push(learnTable(examples, cellsOf(examples, columns), trainedShare).derivation);
    else derived.push(kind === "linear" ? await scoreOf(examples, columns) : { kind, columns });
  }
  return derived;
}
