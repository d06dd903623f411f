// Joins encoded batches into one data set. Everything waits on disk until the number of rows is known,
// so that nothing is held twice; then what the rows carry comes back, and their values stay there.

import {
  type Absent,
  GbtError,
  isSparse,
  LIMITS,
  ranges,
  type Schema,
  type ScratchFile,
  type SparseRows,
} from "@gbt/core";
import type { RowValues } from "../inference/row-values.js";
import { checkCellCount, type MatrixData, NARROW } from "../matrices/matrix-data.js";
import { isKept } from "../tables/rows.js";
import { spellOut } from "../tables/sparse-rows.js";
import type { StreamContext } from "../tables/table-stream.js";
import { Places } from "./places.js";
import { checkRowCount } from "./row-limit.js";

/** Sparse rows with at least this share of their cells stored are written out in full. */
const MIN_DENSITY = 1 / 12;
const SPELLED_VALUES = 1 << 18;

type Numbers = Float32Array | Float64Array | Uint32Array;
type Field = "labels" | "exactLabels" | keyof RowValues | keyof Entries | `side.${string}`;
type Entries = Omit<SparseRows, "absent">;

interface Written {
  readonly rows: number;
  readonly fields: Partial<Record<Field, { readonly position: number; readonly length: number }>>;
}

export class Collector {
  /** Shared by the batches, so that a group has one number throughout. */
  readonly groupNumbers = new Map<string | null, number>();
  readonly #schema: Schema;
  readonly #context: StreamContext;
  readonly #values: ScratchFile;
  readonly #carried: ScratchFile;
  readonly #batches: Written[] = [];
  readonly #places = new Places();
  readonly #labelValues = new Set<number>();
  /** Of each target's labels. */
  readonly #ranges: [least: number, greatest: number][] = [];
  #carriedBytes = 0;
  #rows = 0;
  #absent?: Absent;
  #staysSparse?: boolean;

  constructor(schema: Schema, context: StreamContext) {
    this.#schema = schema;
    this.#context = context;
    this.#values = context.storage.open();
    this.#carried = context.storage.open();
  }

  add(batch: MatrixData): void {
    const { rows, values, labels, exactLabels, weights, groups, baseMargins, exactBaseMargins } =
      batch;
    if (rows === 0) return;
    checkRowCount(this.#rows + rows, this.#context.storage);
    const numbers = exactLabels ?? labels ?? [];
    for (let row = 0; row < rows && this.#labelValues.size <= LIMITS.classes; row++)
      if (isKept(weights, row)) this.#labelValues.add(numbers[row]);
    const { targets = 1 } = batch;
    for (let at = 0; at < numbers.length; at++) {
      if (!isKept(weights, Math.floor(at / targets))) continue;
      this.#ranges[at % targets] ??= [Infinity, -Infinity];
      const range = this.#ranges[at % targets];
      range[0] = Math.min(range[0], numbers[at]);
      range[1] = Math.max(range[1], numbers[at]);
    }

    const arrays = {
      labels,
      exactLabels,
      weights,
      groups,
      baseMargins,
      exactBaseMargins,
      ...Object.fromEntries(
        Object.entries(batch.side ?? {}).map(([name, own]) => [`side.${name}`, own]),
      ),
      ...this.#addValues(values),
    };
    const fields: Written["fields"] = {};
    for (const [name, array] of Object.entries(arrays) as [Field, Numbers?][]) {
      if (!array) continue;
      fields[name] = { position: this.#carriedBytes, length: array.length };
      this.#carried.write(array, this.#carriedBytes);
      this.#carriedBytes += array.byteLength;
    }
    this.#batches.push({ rows, fields });
    this.#places.append(batch.place, rows);
    this.#rows += rows;
  }

  /** Returns the entries of sparse rows that are to stay so. */
  #addValues(values: MatrixData["values"]): Entries | undefined {
    const columns = this.#schema.features.length;
    const start = 4 * this.#rows * columns;
    if (!isSparse(values)) return void this.#values.write(values, start);

    const { absent, ...entries } = values;
    const rows = entries.offsets.length - 1;
    this.#absent = absent;
    this.#staysSparse ??= entries.indices.length < MIN_DENSITY * rows * columns;
    if (this.#staysSparse) return entries;
    for (const [first, end] of ranges(rows, Math.ceil(SPELLED_VALUES / columns))) {
      const full = spellOut(values, first, end, new Float32Array((end - first) * columns));
      this.#values.write(full, start + 4 * first * columns);
    }
    return undefined;
  }

  /** `shape` says what the rows carry, which a process that has none cannot see. */
  finish(shape: RowShape): MatrixData {
    const rows = this.#rows;
    const rowBytes = 4 * this.#schema.features.length;
    const labelValues = Float64Array.from(this.#labelValues);
    const rounded = new Set(Float32Array.from(labelValues));
    const labels = this.#readField("labels", Float32Array);
    const has = (field: Field): boolean => this.#batches.some(({ fields }) => fields[field]);
    // What float32 loses of the labels matters just if they may be classes, or may need an origin.
    const narrow = this.#ranges.some(
      ([least, greatest]) => greatest - least < 2 * NARROW * Math.abs(greatest),
    );
    const baseMargins =
      shape.margins > 0 ? this.#readField("baseMargins", Float32Array) : undefined;
    const merged = labelValues.length <= LIMITS.classes && rounded.size < labelValues.length;
    const data: MatrixData = {
      schema: this.#schema,
      rows,
      values: this.#staysSparse ? this.#sparseRows() : new Float32Array(0),
      stored: this.#staysSparse
        ? undefined
        : {
            absent: this.#absent ?? shape.absent,
            read: (first, into) => this.#values.read(into, first * rowBytes),
          },
      absentDeclared: true,
      labels,
      labelValues,
      exactLabels:
        has("exactLabels") && (merged || narrow || baseMargins)
          ? this.#readField("exactLabels", Float64Array, labels)
          : undefined,
      targets: shape.targets,
      weights: has("weights") ? this.#readField("weights", Float32Array, 1) : undefined,
      groups: shape.grouped ? this.#readField("groups", Uint32Array) : undefined,
      baseMargins,
      exactBaseMargins: has("exactBaseMargins")
        ? this.#readField("exactBaseMargins", Float64Array, baseMargins)
        : undefined,
      side:
        shape.side &&
        Object.fromEntries(
          shape.side.map((name) => [name, this.#readField(`side.${name}`, Float64Array)]),
        ),
      place: this.#places.place,
    };
    this.#carried.close();
    return data;
  }

  discard(): void {
    this.#values.close();
    this.#carried.close();
  }

  /** A batch that lacks the field takes it from `otherwise`: a number for each row, or the same part of an array. */
  #readField<Type extends Numbers>(
    field: Field,
    type: new (length: number) => Type,
    otherwise?: number | Float32Array,
  ): Type {
    const width = otherwise instanceof Float32Array ? otherwise.length / this.#rows : 1;
    const lengths = this.#batches.map(({ rows, fields }) => fields[field]?.length ?? rows * width);
    const total = lengths.reduce((sum, length) => sum + length, 0);
    checkCellCount(total, 1);
    const whole = new type(total);
    let at = 0;
    for (const [index, { fields }] of this.#batches.entries()) {
      const part = whole.subarray(at, at + lengths[index]);
      if (fields[field]) this.#carried.read(part, fields[field].position);
      else if (typeof otherwise === "number") part.fill(otherwise);
      else if (otherwise) part.set(otherwise.subarray(at, at + part.length));
      else {
        throw new GbtError(
          "INVALID_SHAPE",
          `Some rows have ${field}, but the one at ${this.#places.place(at)} has none. Give them to all rows or to none.`,
        );
      }
      at += part.length;
    }
    return whole;
  }

  #sparseRows(): SparseRows {
    const parts = this.#readField("offsets", Uint32Array);
    const offsets = new Uint32Array(this.#rows + 1);
    let [from, row] = [0, 0];
    for (const { rows } of this.#batches) {
      for (let i = 1; i <= rows; i++) offsets[row + i] = offsets[row] + parts[from + i];
      [from, row] = [from + rows + 1, row + rows];
    }
    const indices = this.#readField("indices", Uint32Array);
    const values = this.#readField("values", Float32Array);
    return { offsets, indices, values, absent: this.#absent as Absent };
  }
}

/** What every row of a data set carries. */
export interface RowShape {
  readonly targets: number;
  readonly grouped: boolean;
  /** Base margins a row. */
  readonly margins: number;
  readonly side?: readonly string[];
  /** Present if the data is sparse. */
  readonly absent?: Absent;
}

export function shapeOf({
  targets = 1,
  groups,
  baseMargins,
  side,
  rows,
  values,
}: MatrixData): RowShape {
  return {
    targets,
    grouped: groups !== undefined,
    margins: baseMargins ? baseMargins.length / rows : 0,
    side: side && Object.keys(side).sort(),
    absent: isSparse(values) ? values.absent : undefined,
  };
}
