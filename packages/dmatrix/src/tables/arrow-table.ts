// Columns of Arrow and Parquet, whose types say what their cells are.
import type { Notation } from "@gbt/core";
import { DAY_MILLISECONDS, dateText } from "@gbt/model/internal";
import { MemoryColumn } from "./memory-column.js";
import { type Column, type Place, rowIndex, Table } from "./table.js";

/** What is needed of a table of apache-arrow or flechette, so that neither must be installed. */
export interface ArrowTable {
  readonly numRows: number;
  readonly schema: {
    readonly fields: readonly { readonly name: string; readonly type: ArrowType }[];
  };
  getChildAt(index: number): Iterable<unknown> | null;
}

interface ArrowType {
  readonly typeId: number;
  readonly scale?: number;
  readonly unit?: number;
  readonly dictionary?: ArrowType;
}

/** From the Arrow format's own numbering of types. */
const ARROW = { decimal: 7, date: 8, time: 9, timestamp: 10 };
/** Where pandas puts an index that has no name. */
export const PANDAS_INDEX = /^__index_level_\d+__$/;

export function isArrowTable(data: unknown): data is ArrowTable {
  const { getChildAt, schema } = (data ?? {}) as Partial<ArrowTable>;
  return typeof getChildAt === "function" && Array.isArray(schema?.fields);
}

export function fromArrow(table: ArrowTable, place: Place = rowIndex, source?: string): Table {
  const columns = table.schema.fields.flatMap(({ name, type }, index): Column[] => {
    if (PANDAS_INDEX.test(name)) return [];
    // Decoded on first use, so that a column that is left out costs nothing.
    let cells: unknown[] | undefined;
    const cellAt = (row: number): unknown => {
      cells ??= Array.from(table.getChildAt(index) ?? []);
      return cells[row];
    };
    const { typeId, scale = 0, unit = 0 } = type.dictionary ?? type;
    if (typeId === ARROW.date || typeId === ARROW.timestamp)
      return [calendarColumn(name, "date", cellAt, DAY_MILLISECONDS)];
    if (typeId === ARROW.time) return [calendarColumn(name, "time", cellAt, 3600 * 1000 ** unit)];
    const decimalAt = (row: number): unknown => {
      const cell = cellAt(row) ?? null;
      return cell === null || typeof cell === "number" ? cell : Number(`${cell}e${-scale}`);
    };
    const column = new MemoryColumn(name, typeId === ARROW.decimal ? decimalAt : cellAt, place);
    return [Object.assign(column, { categorical: type.dictionary !== undefined })];
  });
  return new Table(columns, table.numRows, place, source);
}

/** Dates or times that are stored as counts, of which `perUnit` make a day, or for times an hour. */
export function calendarColumn(
  name: string,
  kind: Extract<Notation["kind"], "date" | "time">,
  countAt: (row: number) => unknown,
  perUnit: number,
): Column {
  const number = (row: number): number => Number(countAt(row) ?? NaN) / perUnit;
  return {
    name,
    notation: { kind },
    number,
    text(row) {
      const date = new Date(
        Math.round(number(row) * DAY_MILLISECONDS * (kind === "date" ? 1 : 1 / 24)),
      );
      if (Number.isNaN(+date)) return null;
      return kind === "date" ? dateText(date) : date.toISOString().slice(11, 19);
    },
  };
}
