import {
  type Column,
  calendarColumn,
  checkCellCount,
  MemoryColumn,
  PANDAS_INDEX,
  type Place,
  Table,
} from "@gbt/dmatrix/internal";
import { DAY_MILLISECONDS } from "@gbt/model/internal";
import {
  type ColumnData,
  type ParquetReadOptions,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { Blocks } from "./blocks.js";
import { allBytes, type Slices } from "./bytes.js";
import { explainDamage } from "./damage.js";
import type { Opened } from "./source.js";

type Cells = Blocks<ArrayLike<unknown>>;

/** Milliseconds, not Dates, which would take several times the memory. */
const PARSERS = {
  timestampFromMilliseconds: Number,
  timestampFromMicroseconds: (count: bigint) => Math.floor(Number(count) / 1e3),
  timestampFromNanoseconds: (count: bigint) => Number(count / 1_000_000n),
  dateFromDays: (days: number) => days * DAY_MILLISECONDS,
} as unknown as ParquetReadOptions["parsers"];
const PER_SECOND = { MILLIS: 1e3, MICROS: 1e6, NANOS: 1e9 };

export async function parquetRowCount(opened: Opened, signal?: AbortSignal): Promise<number> {
  try {
    return Number((await parquetMetadataAsync(await fileOf(opened))).num_rows);
  } catch (error) {
    return explainDamage(error, opened.name, "Parquet", signal);
  }
}

async function fileOf(opened: Opened): Promise<Slices> {
  return (await opened.slices()) ?? (await allBytes(opened.chunks)).buffer;
}

/** Whole row groups, as many at a time as come to about `batchBytes`, from the one that holds row `from`. */
export async function* parquetTables(
  opened: Opened,
  batchBytes: number,
  signal?: AbortSignal,
  from = 0,
): AsyncGenerator<[first: number, table: Table]> {
  const { name } = opened;
  try {
    const file = await fileOf(opened);
    const metadata = await parquetMetadataAsync(file);
    const elements = parquetSchema(metadata)
      .children.map(({ element }) => element)
      .filter((element) => !PANDAS_INDEX.test(element.name));
    const columns = elements.map((element) => element.name);
    if (batchBytes === Infinity) checkCellCount(Number(metadata.num_rows), columns.length);

    let cells = elements.map((): Cells => new Blocks());
    let [first, end, held] = [0, 0, 0];
    const table = (): Table => {
      const offset = first;
      const place = (row: number): string => `${name}, row index ${offset + row}`;
      const short = cells.findIndex(({ rows }) => rows !== end - first);
      if (short >= 0)
        throw new Error(
          `column ${columns[short]} has ${cells[short].rows} values for ${end - first} rows`,
        );
      return new Table(
        elements.map((element, field) => columnOf(element, cells[field], place)),
        end - first,
        place,
        name,
      );
    };
    for (const group of metadata.row_groups) {
      signal?.throwIfAborted();
      if (held >= batchBytes) {
        yield [first, table()];
        [cells, first, held] = [elements.map((): Cells => new Blocks()), end, 0];
      }
      const rows = Number(group.num_rows);
      if (end + rows <= from) {
        first = end += rows;
        continue;
      }
      checkCellCount(rows, columns.length);
      const found: ColumnData[] = [];
      const onChunk = (chunk: ColumnData): void => void found.push(chunk);
      await parquetRead({
        file,
        metadata,
        columns,
        compressors,
        parsers: PARSERS,
        rowStart: end,
        rowEnd: end + rows,
        onChunk,
      });
      for (const { columnName, columnData } of found.sort((a, b) => a.rowStart - b.rowStart))
        cells[columns.indexOf(columnName)].append(columnData, columnData.length);
      end += rows;
      held += 8 * rows * columns.length;
    }
    yield [first, table()];
  } catch (error) {
    explainDamage(error, name, "Parquet", signal);
  }
}

function columnOf(
  { name, type, converted_type, logical_type }: SchemaElement,
  cells: Cells,
  place: Place,
): Column {
  const cellAt = (row: number): unknown => {
    const position = cells.seek(row);
    return cells.block[position];
  };
  const kind = logical_type?.type ?? converted_type ?? type ?? "";
  if (/^(DATE|TIMESTAMP|INT96)/.test(kind))
    return calendarColumn(name, "date", cellAt, DAY_MILLISECONDS);
  if (!kind.startsWith("TIME")) return new MemoryColumn(name, cellAt, place);
  const unit =
    logical_type?.type === "TIME"
      ? logical_type.unit
      : kind === "TIME_MILLIS"
        ? "MILLIS"
        : "MICROS";
  return calendarColumn(name, "time", cellAt, 3600 * PER_SECOND[unit]);
}
