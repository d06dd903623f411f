// A LibSVM file as a sparse matrix, to train on or for a model.
import {
  type Absent,
  counted,
  GbtError,
  type Schema,
  type SparseRows,
  showOption,
} from "@gbt/core";
import { readLabels } from "../columns/labels.js";
import type { TableOptions } from "../inference/options.js";
import { type DropPolicy, readRowValues } from "../inference/row-values.js";
import { labelFields, type MatrixData } from "../matrices/matrix-data.js";
import { atRow } from "../tables/rows.js";
import type { SparseContents, SparseTable } from "../tables/sparse-table.js";
import { warnOfCount } from "../tables/tally.js";
import { checkedAbsent } from "./csr.js";
import { type IndexRule, indexBaseOf, type SparseExtent, sparseExtent } from "./index-base.js";

const COLUMN_OPTIONS = [
  "weight",
  "group",
  "target",
  "baseMargin",
  "features",
  "ignore",
  "categorical",
  "numeric",
  "text",
  "lists",
  "missing",
  "labels",
  "decimal",
  "dateOrder",
] as const;

type Training = TableOptions & DropPolicy;

/** For a file to train on. Its features start at index 1 unless it uses 0, and end at its highest. */
export function sparseSchema(
  source: string,
  extents: readonly SparseExtent[],
  options: TableOptions,
): Schema {
  const misplaced = COLUMN_OPTIONS.find((name) => options[name] !== undefined);
  if (misplaced) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(misplaced)} is for tables with named columns, but ${source} is a LibSVM file, whose ` +
        "lines give their own label, weight and qid. Leave it out.",
    );
  }
  const filled = extents.filter(({ rows }) => rows > 0);
  if (filled.some(({ weighted }) => weighted !== filled[0].weighted))
    throw new GbtError(
      "INVALID_FILE",
      `In ${source}, only some lines start with label:weight. Give a weight on all lines or on none.`,
    );
  const highest = extents.reduce((most, extent) => Math.max(most, extent.highest), -1);
  if (highest < 0)
    throw new GbtError(
      "INVALID_SHAPE",
      `${source} has no features: no line holds an index:value pair.`,
    );
  const indexBase = extents[0].indexBase ?? (extents.some(({ lowest }) => lowest === 0) ? 0 : 1);
  const features = Array.from({ length: highest + 1 - indexBase }, (_, i) => ({
    name: `f${i + indexBase}`,
  }));
  return { features, named: false, indexBase, readOptions: extents[0].readOptions };
}

/** That file, or a batch of it. */
export function sparseDataFor(table: SparseTable, schema: Schema, options: Training): MatrixData {
  const values = {
    ...shifted(table.contents.entries, schema.indexBase as number, schema.features.length),
    absent: checkedAbsent(options.absent),
  };
  return {
    ...labelled(table, schema, values, options),
    absentDeclared: options.absent !== undefined,
  };
}

export function sparseTableData(table: SparseTable, options: Training): MatrixData {
  return sparseDataFor(table, sparseSchema(table.source, [sparseExtent(table)], options), options);
}

/** A file for a model, numbered as the model's training file was. */
export function sparseTableFor(
  table: SparseTable,
  model: Schema,
  options: DropPolicy & IndexRule & { readonly absent: Absent; readonly labelled: boolean },
): MatrixData {
  const { entries } = table.contents;
  const indexBase = indexBaseOf(table, model, options);
  const { rows, place, source } = table;
  const columns = model.features.length;
  const values = { ...shifted(entries, indexBase, columns), absent: options.absent };
  const range = `${indexBase} to ${indexBase + columns - 1}`;

  const outside = entries.indices.length - values.indices.length;
  if (outside > 0) {
    const row = values.offsets.findIndex((offset, i) => offset !== entries.offsets[i]) - 1;
    const index = entries.indices
      .subarray(entries.offsets[row])
      .find((given) => given < indexBase || given >= indexBase + columns);
    if (model.indexBase === undefined) {
      throw new GbtError(
        "INVALID_SHAPE",
        `${atRow(place, row)}, there is a feature ${index}, but the model's ${counted(columns, "feature")} ` +
          `have the indices ${range}. Check that the file suits the model, or say where it starts counting with ${showOption("indexBase")}.`,
      );
    }
    const where = place(row);
    warnOfCount(options, {
      code: "UNSEEN_FEATURE",
      subject: "",
      count: outside,
      describe: (total) =>
        `${source} has ${counted(total, "entry", "entries")} outside the features of training (${range}), ` +
        `which the model cannot use; the first is feature ${index}, at ${where}.`,
    });
  }

  const schema = { features: model.features.map(({ name }) => ({ name })), named: false };
  if (!options.labelled) return { schema, rows, values, place };
  return labelled(table, schema, values, options);
}

function labelled(
  table: SparseTable,
  schema: Schema,
  values: SparseRows,
  policy: DropPolicy,
): MatrixData {
  const { rows, place } = table;
  const { label, weight, group } = table.contents;
  const columns = { labels: [label], weight, group };
  const carried = readRowValues(columns, rows, place, policy);
  const labels = readLabels([label], undefined, { rows, weights: carried.weights, place });
  return { schema, rows, values, ...labelFields(labels, 1), ...carried, place };
}

/** The entries of `columns` features from index `base` on, renumbered from 0. */
function shifted(
  entries: SparseContents["entries"],
  base: number,
  columns: number,
): SparseContents["entries"] {
  const inside = (index: number): boolean => index >= base && index < base + columns;
  if (entries.indices.every(inside))
    return base === 0
      ? entries
      : { ...entries, indices: entries.indices.map((index) => index - base) };
  const offsets = new Uint32Array(entries.offsets.length);
  const indices = new Uint32Array(entries.indices.length);
  const values = new Float32Array(indices.length);
  let count = 0;
  for (let row = 1; row < offsets.length; offsets[row++] = count) {
    for (let entry = entries.offsets[row - 1]; entry < entries.offsets[row]; entry++) {
      if (!inside(entries.indices[entry])) continue;
      indices[count] = entries.indices[entry] - base;
      values[count++] = entries.values[entry];
    }
  }
  return { offsets, indices: indices.subarray(0, count), values: values.subarray(0, count) };
}
