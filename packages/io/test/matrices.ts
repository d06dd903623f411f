// What the tables of files come to, once they are encoded.
import { conform, DMatrix, dataOf, matrixOf, rowSource } from "@gbt/dmatrix";
import { OWN_RULES, readRow } from "@gbt/model";
import { readTable } from "../src/index.js";

export const quiet = { onWarning() {} };
export const range = (length, make) => Array.from({ length }, (_, row) => make(row));

export const matrixFor = (data, options) =>
  DMatrix.fromTable(data, { target: "y", ...quiet, ...options });
export const featureOf = (data, options) => matrixFor(data, options).schema.features[0];

/** New rows' values, as a model with this schema has them encoded in a batch. */
export function encoded(schema, data, options) {
  const rows = conform(data, schema, { labelled: false, ...OWN_RULES, ...quiet, ...options });
  return [...matrixOf(rows).values];
}

/** One row's values, by the plain encoder of `model.predict`. */
export const encodedRow = (schema, row, options) => [
  ...readRow({ schema, rules: OWN_RULES }, row, options).values,
];

/** The rows of positive weight in some processes' matrices, as plain data. Values may be on disk. */
export function contentsOf(...matrices) {
  const rows = matrices.flatMap((matrix, rank) => {
    const data = dataOf(matrix);
    const values = [];
    for (const batch of rowSource(data).batches(64))
      for (let at = 0; at < batch.length; at += matrix.columns)
        values.push([...batch.subarray(at, at + matrix.columns)]);
    return values
      .map((own, row) => ({
        values: own,
        label: data.labels[row],
        weight: data.weights?.[row] ?? 1,
        group: data.groups && `${rank} ${data.groups[row]}`,
      }))
      .filter(({ weight }) => weight > 0);
  });
  const groups = [...new Set(rows.map(({ group }) => group))];
  return {
    schema: JSON.parse(JSON.stringify(matrices[0].schema)),
    rows: rows.map((row) => JSON.stringify({ ...row, group: groups.indexOf(row.group) })),
  };
}

export const tableOf = (text, options) =>
  readTable(new File([text], "t.csv"), { ...quiet, ...options });
