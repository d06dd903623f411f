import { random, randomKey } from "@gbt/core";
import { DMatrix, readTable } from "@gbt/kit";
import type { Dataset, Rows } from "./dataset.js";

const TEST_SHARE = 0.2;

/** Random 80/20 splits of a CSV file. Text labels, or labels that are all 0 or 1, are classes. */
export async function tableSplits(
  path: string,
  target: string,
): Promise<(split: number) => Dataset> {
  const matrix = DMatrix.fromTable(await readTable(path), { target });
  const { columns, schema, values } = matrix;
  const labels = matrix.labels as Float32Array;
  const classes =
    schema.classes?.length ?? (labels.every((label) => label === 0 || label === 1) ? 2 : 0);
  const categorical = schema.features.flatMap(({ levels }, column) =>
    levels === undefined ? [] : [column],
  );

  function select(wanted: (row: number) => boolean): Rows {
    const rows = [...labels.keys()].filter(wanted);
    const selected = new Float32Array(rows.length * columns);
    for (const [i, row] of rows.entries())
      selected.set(values.subarray(row * columns, (row + 1) * columns), i * columns);
    return { values: selected, labels: Float32Array.from(rows, (row) => labels[row]) };
  }

  return (split) => {
    const key = randomKey(split, "held out");
    return {
      task: classes === 0 ? "regression" : classes === 2 ? "binary" : "multiclass",
      outputs: classes > 2 ? classes : 1,
      columns,
      categorical,
      train: select((row) => random(key, row) >= TEST_SHARE),
      test: select((row) => random(key, row) < TEST_SHARE),
    };
  };
}
