import { ranges, resolveParameters, type WarningHandler } from "@gbt/core";
import { sayingOnce } from "@gbt/core/internal";
import type { Table } from "@gbt/dmatrix";
import { chunksOfSlices, type Slices } from "../bytes/bytes.js";
import { checkReadOptions, type ReadOptions } from "../formats/formats.js";
import { identify } from "../formats/identify.js";
import { rememberedBy, toRemember } from "../formats/options.js";
import { joinTables } from "../parts/join.js";
import { type FilePart, listParts } from "../parts/list.js";
import { withPartitions } from "../parts/partitions.js";
import { onceForAll } from "../parts/warnings.js";
import { nameOfPaths, pathsOf, type Source, withPauses } from "../sources/source.js";

export const BATCH_BYTES = 1 << 22;

/** One source, or the paths of several files or folders that hold one table. */
type Sources = Source | readonly (string | URL)[];

/** Reads CSV, TSV, JSON, JSON Lines, LibSVM, Parquet, Arrow or Excel, compressed or not, from a file, a folder of parts, or a list of those. */
export async function readTable(source: Sources, options: ReadOptions = {}): Promise<Table> {
  const tables: Table[] = [];
  for await (const table of tablesIn(source, options, Infinity)) tables.push(table);
  if (tables.length === 1) return tables[0];
  return joinTables(tables, nameOfPaths(pathsOf(source)), sayingOnce(options.onWarning));
}

/**
 * Reads the same files a few megabytes of rows at a time, so that their size does not matter.
 * `maxRows` makes the batches shorter still. There is always at least one, which may have no rows.
 */
export async function* readBatches(
  source: Sources,
  { maxRows, ...options }: ReadOptions & { readonly maxRows?: number } = {},
): AsyncGenerator<Table> {
  resolveParameters({ maxRows: { type: "integer", min: 1, help: "" } }, { maxRows });
  for await (const table of tablesIn(source, options, BATCH_BYTES)) {
    if (maxRows === undefined || table.rows <= maxRows) yield table;
    else for (const [first, end] of ranges(table.rows, maxRows)) yield table.slice(first, end);
  }
}

/** The tables of a file, or of each part of a folder. */
async function* tablesIn(
  source: Sources,
  given: ReadOptions,
  batchBytes: number,
): AsyncGenerator<Table> {
  if (typeof source !== "string" && !(source instanceof URL) && !Array.isArray(source))
    return yield* tablesOf(source as Source, given, batchBytes);
  const warn = sayingOnce(checkReadOptions(given).onWarning);
  const parts = await listParts(pathsOf(source), warn);
  const options = { ...given, onWarning: onceForAll(parts, warn) };
  // What one part shows of a column's notation holds for the later ones, as in one file.
  const settled = new Map();
  for (const part of parts)
    for await (const table of tablesOfPart(part, options, batchBytes))
      yield table.restyled({ ...table.style, settled }, table.source);
}

/** `source` may stand in for the part's own file. */
export async function* tablesOfPart(
  { path, partitions }: FilePart,
  options: ReadOptions & { readonly onWarning: WarningHandler },
  batchBytes: number,
  { source = path, ...piece }: Piece & { readonly source?: Source } = {},
): AsyncGenerator<Table> {
  for await (const table of tablesOf(source, options, batchBytes, piece))
    yield withPartitions(table, partitions, options.onWarning);
}

/** Whole lines, from byte `start` up to `end`. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly firstLine: number;
}

/** Some of a file: a stretch of its bytes, as `rowsStartOf` allows, or else a range of its rows. */
export interface Piece {
  readonly stretch?: Stretch;
  readonly rows?: readonly [first: number, end: number];
}

export async function* tablesOf(
  source: Source,
  options: ReadOptions,
  batchBytes: number,
  piece: Piece = {},
): AsyncGenerator<Table> {
  const [from, to] = piece.rows ?? [0, Infinity];
  for await (const [first, table] of numberedTables(source, options, batchBytes, piece)) {
    const within = (row: number): number => Math.max(0, Math.min(table.rows, row - first));
    const [start, end] = [within(from), within(to)];
    yield end - start === table.rows ? table : table.slice(start, end);
    if (first + table.rows >= to) return;
  }
}

/** Each table with the index of its first row. */
async function* numberedTables(
  source: Source,
  given: ReadOptions,
  batchBytes: number,
  { stretch, rows: [fromRow] = [0, 0] }: Piece,
): AsyncGenerator<[first: number, table: Table]> {
  const options = checkReadOptions(given);
  const { decimal, dateOrder, signal } = options;
  const warn = sayingOnce(options.onWarning);
  const file = await identify(source, options, warn);
  const { opened, format } = file;
  const remembered = rememberedBy(options);
  const typed = {
    declared: { decimal, dateOrder },
    decimal: remembered.decimal,
    settled: new Map(),
  };
  const styled = (table: Table): Table =>
    table.restyled(
      {
        ...(format.findsStyle ? table.style : typed),
        readOptions: toRemember(options, table.allColumns.length),
        dateOrder: remembered.dateOrder,
      },
      opened.name,
    );
  try {
    const lines = stretch && {
      chunks: withPauses(
        chunksOfSlices((await opened.slices()) as Slices, stretch.start, stretch.end),
        signal,
      ),
      firstLine: stretch.firstLine,
    };
    let first = 0;
    for await (const table of format.tables(file, { batchBytes, fromRow, lines })) {
      if (typeof table !== "number") yield [first, styled(table)];
      first += typeof table === "number" ? table : table.rows;
    }
  } finally {
    await file.close();
  }
}
