import { GbtError, type Schema, type SparseRows } from "@gbt/core";
import { counted, remark, showOption } from "@gbt/core/internal";
import { inferLabels } from "../inference/labels.js";
import type { ConformOptions } from "../matrices/conform.js";
import { checkedAbsent } from "../matrices/csr.js";
import { at, type MatrixData } from "../matrices/matrix-data.js";
import { type DropPolicy, readRowValues } from "../matrices/row-values.js";
import type { TableOptions } from "../matrices/tabular.js";
import { type Column, columnFrom, type Place, Table, type TextStyle } from "./table.js";
import { warnOfCount } from "./tally.js";

export interface SparseContents {
  /** The indices are as the file wrote them, ascending in each row. The values are finite or NaN. */
  readonly entries: Omit<SparseRows, "absent">;
  readonly label: Column;
  readonly weight?: Column;
  readonly group?: Column;
  /** The index of the first feature, if the user said. */
  readonly indexBase?: 0 | 1;
}

/** A LibSVM file. Its `columns` are only what its rows carry: its features stay sparse. */
export class SparseTable extends Table {
  readonly contents: SparseContents;

  constructor(contents: SparseContents, place: Place, source: string, style?: TextStyle) {
    const { entries, label, weight, group } = contents;
    const columns = [label, weight, group].filter((column) => column !== undefined);
    super(columns, entries.offsets.length - 1, place, source, style);
    this.contents = contents;
  }

  override restyled(style: TextStyle, source: string): SparseTable {
    return new SparseTable(this.contents, this.place, source, style);
  }

  override slice(first: number, end: number): SparseTable {
    const {
      entries: { offsets, indices, values },
      label,
      weight,
      group,
      indexBase,
    } = this.contents;
    const [from, to] = [offsets[first], offsets[end]];
    const contents = {
      entries: {
        offsets: offsets.subarray(first, end + 1).map((offset) => offset - from),
        indices: indices.subarray(from, to),
        values: values.subarray(from, to),
      },
      label: columnFrom(label, first),
      weight: weight && columnFrom(weight, first),
      group: group && columnFrom(group, first),
      indexBase,
    };
    return new SparseTable(contents, (row) => this.place(first + row), this.source, this.style);
  }
}

const COLUMN_OPTIONS = [
  "weight",
  "group",
  "target",
  "baseMargin",
  "ignore",
  "categorical",
  "missing",
  "decimal",
  "dateOrder",
] as const;

type Training = TableOptions & DropPolicy;

/** Which indices a file, or a batch of it, uses. */
interface Extent {
  readonly rows: number;
  readonly weighted: boolean;
  readonly lowest: number;
  /** −1 if it has no entries. */
  readonly highest: number;
  readonly indexBase?: 0 | 1;
}

export function sparseExtent({
  rows,
  contents: { entries, weight, indexBase },
}: SparseTable): Extent {
  let [lowest, highest] = [1, -1];
  for (const index of entries.indices) {
    if (index < lowest) lowest = index;
    if (index > highest) highest = index;
  }
  return { rows, weighted: weight !== undefined, lowest, highest, indexBase };
}

/** For a file to train on. Its features start at index 1 unless it uses 0, and end at its highest. */
export function sparseSchema(
  source: string,
  extents: readonly Extent[],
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
  return { features, named: false, indexBase };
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
  options: ConformOptions,
): MatrixData {
  const { entries, indexBase = model.indexBase ?? 0 } = table.contents;
  const { rows, place, source } = table;
  const columns = model.features.length;
  const values = { ...shifted(entries, indexBase, columns), absent: options.absent };
  const range = `${indexBase} to ${indexBase + columns - 1}`;
  const guessed = (table.contents.indexBase ?? model.indexBase) === undefined;
  const advice = `If the file counts from 1, say so with ${showOption("indexBase")} 1.`;

  const outside = entries.indices.length - values.indices.length;
  if (outside > 0) {
    const row = values.offsets.findIndex((offset, i) => offset !== entries.offsets[i]) - 1;
    const index = entries.indices
      .subarray(entries.offsets[row])
      .find((given) => given < indexBase || given >= indexBase + columns);
    if (model.indexBase === undefined) {
      throw new GbtError(
        "INVALID_SHAPE",
        `${at(place, row)}, there is a feature ${index}, but the model's ${counted(columns, "feature")} ` +
          `have the indices ${range}. ${guessed ? advice : "Check that the file suits the model."}`,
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
  } else if (guessed && rows > 0 && !entries.indices.includes(0)) {
    remark(
      options.onWarning,
      "COLUMN_MATCHING",
      `${source} is taken to count its features from 0, though it never uses that index. ${advice}`,
    );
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
  const { classes, ...labels } = inferLabels(columns.labels, {
    rows,
    weights: carried.weights,
    place,
  });
  return { schema: { ...schema, classes }, rows, values, ...labels, ...carried, place };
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
