// Tables of apache-arrow and flechette. Their buffers are read directly, since what the libraries
// make of a cell depends on their versions and options.
import { GbtError, showColumn } from "@gbt/core";
import {
  type ArrowChunk,
  type ArrowField,
  type ArrowReader,
  arrowReader,
  cellsOf,
  dictionaryReader,
} from "./arrow-types.js";
import type { CellAt } from "./column-types.js";
import { pandasMarks } from "./pandas-metadata.js";
import { rowIndex, Table } from "./table.js";

/** What is needed of a table of either library, so that neither must be installed. */
export interface ArrowTable {
  readonly numRows: number;
  readonly schema: {
    readonly fields: readonly ArrowField[];
    readonly metadata?: ReadonlyMap<string, string> | null;
  };
  getChildAt(index: number): Vector | null;
}

interface Vector {
  readonly data: readonly Batch[];
}

/** flechette's names for the buffers are the chunk's, and these are apache-arrow's. */
interface Batch extends Omit<ArrowChunk, "children" | "dictionary"> {
  readonly nullCount: number;
  readonly nullBitmap?: Uint8Array;
  readonly offset?: number;
  readonly valueOffsets?: ArrayBufferView;
  readonly variadicBuffers?: readonly Uint8Array[];
  readonly children?: readonly Batch[];
  readonly dictionary?: Vector;
}

export function isArrowTable(data: unknown): data is ArrowTable {
  const { getChildAt, schema } = (data ?? {}) as Partial<ArrowTable>;
  return typeof getChildAt === "function" && Array.isArray(schema?.fields);
}

export function fromArrow(table: ArrowTable): Table {
  const marked = pandasMarks(table.schema.metadata?.get("pandas"));
  const columns = table.schema.fields.map((field, index) => {
    const reader = arrowReader(field);
    // Decoded on first use, so that a column that is left out costs nothing.
    let cells: unknown[] | undefined;
    const cellAt: CellAt = (row) => {
      try {
        cells ??= decoded(table.getChildAt(index) as Vector, field, reader);
      } catch (cause) {
        throw new GbtError(
          "INVALID_FEATURE",
          `Column ${showColumn(field.name)} of the Arrow table cannot be read (${(cause as Error).message}). Make the table again.`,
          { cause },
        );
      }
      return cells[row];
    };
    return marked(reader.column(field.name, cellAt, rowIndex), Boolean(field.type.dictionary));
  });
  return new Table(columns, table.numRows);
}

function decoded({ data }: Vector, field: ArrowField, reader: ArrowReader): unknown[] {
  const dictionaries = new Map<Vector, unknown[]>();
  const dictionaryOf = (vector: Vector, owner: ArrowField): CellAt => {
    const values = dictionaries.get(vector) ?? decoded(vector, owner, dictionaryReader(owner));
    dictionaries.set(vector, values);
    return (key) => {
      if (values[key] === undefined) throw new RangeError(`its dictionary has no entry ${key}`);
      return values[key];
    };
  };
  const chunkOf = (batch: Batch, owner: ArrowField): ArrowChunk => {
    const validity = batch.nullCount > 0 ? (batch.nullBitmap ?? batch.validity) : undefined;
    const children = owner.type.children ?? [];
    return {
      length: batch.length,
      validity: validity?.length ? validity : undefined,
      firstBit: batch.offset,
      values: batch.values,
      offsets: batch.valueOffsets ?? batch.offsets,
      data: batch.variadicBuffers ?? batch.data,
      children: batch.children
        ?.slice(0, children.length)
        .map((child, index) => chunkOf(child, children[index])),
      dictionary: batch.dictionary && dictionaryOf(batch.dictionary, owner),
    };
  };
  const cells: unknown[] = [];
  for (const batch of data) {
    const cellAt = cellsOf(reader, chunkOf(batch, field));
    for (let row = 0; row < batch.length; row++) cells.push(cellAt(row));
  }
  return cells;
}
