import { GbtError } from "@gbt/core";
import { ranges, resolveParameters, warnOnConsole } from "@gbt/core/internal";
import type { Table as AnyTable } from "@gbt/dmatrix";
import { Table } from "@gbt/dmatrix/internal";
import { peek, utf8 } from "./bytes.js";
import { csvTables } from "./csv/table.js";
import { asUtf8 } from "./encoding.js";
import { jsonTables } from "./json/table.js";
import { libsvmTables, looksLikeLibsvm } from "./libsvm.js";
import { checkReadOptions, type Format, type ReadOptions, refuseIdleOptions } from "./options.js";
import { type Opened, openSource, type Source } from "./source.js";

const BATCH_BYTES = 1 << 22;
const LIBSVM_NAME = /\.(svm|libsvm|svmlight)(\.gz)?$/i;
const JSON_START = /^\s*(\[\s*[[\]{]|\{\s*["}])/;

/** Files that are not text, by their first bytes: a format that is read, or what it is and the remedy. */
const SIGNATURES: readonly (readonly [
  start: string,
  found: Format | [what: string, remedy: string],
])[] = [
  ["PAR1\x15", "parquet"],
  ["ARROW1\0", "arrow"],
  ["\xff\xff\xff\xff", "arrow"],
  [
    "PK\x03\x04",
    ["an Excel workbook or a ZIP archive", "Save the sheet as CSV, or unpack the archive"],
  ],
  ["\xd0\xcf\x11\xe0", ["an Excel workbook", "Save the sheet as CSV"]],
  ["\x28\xb5\x2f\xfd", ["compressed with ZSTD", "Decompress it, or use gzip"]],
  ["\xfd7zXZ", ["compressed with xz", "Decompress it, or use gzip"]],
  ["BZh91AY", ["compressed with bzip2", "Decompress it, or use gzip"]],
  ["SQLite format 3\0", ["an SQLite database", "Export the table as CSV"]],
  ["FEA1", ["in the first Feather format", "Save it as Arrow (Feather 2) or Parquet"]],
];

/** Reads CSV, TSV, JSON, JSON Lines, LibSVM, Parquet or Arrow, gzipped or not. */
export async function readTable(source: Source, options: ReadOptions = {}): Promise<AnyTable> {
  for await (const table of tablesOf(source, options, Infinity)) return table;
  throw new Error("A reader gave no table.");
}

/**
 * Reads the same files a few megabytes of rows at a time, so that their size does not matter.
 * `maxRows` makes the batches shorter still. There is always at least one, which may have no rows.
 */
export async function* readBatches(
  source: Source,
  { maxRows, ...options }: ReadOptions & { readonly maxRows?: number } = {},
): AsyncGenerator<AnyTable> {
  resolveParameters({ maxRows: { type: "integer", min: 1, help: "" } }, { maxRows });
  for await (const table of tablesOf(source, options, BATCH_BYTES)) {
    if (maxRows === undefined || table.rows <= maxRows) yield table;
    else for (const [first, end] of ranges(table.rows, maxRows)) yield table.slice(first, end);
  }
}

async function* tablesOf(
  source: Source,
  given: ReadOptions,
  batchBytes: number,
): AsyncGenerator<Table> {
  const options = checkReadOptions(given);
  const { encoding, decimal, dateOrder, indexBase, onWarning = warnOnConsole, signal } = options;
  const said = new Set<string>();
  const warn = (message: string): void => {
    if (!said.has(message)) onWarning(message);
    said.add(message);
  };
  const opened = await openSource(source, signal);
  const { name } = opened;
  let close = opened.close;
  try {
    let format = options.format ?? binaryFormat(opened);
    let typed: AsyncIterable<Table>;
    if (format === "parquet" || format === "arrow") {
      refuseIdleOptions(options, format, name);
      // Loaded on first use, with their libraries.
      typed =
        format === "parquet"
          ? (await import("./parquet.js")).parquetTables(opened, batchBytes, signal)
          : (await import("./arrow.js")).arrowTables(opened, batchBytes, signal);
    } else {
      const text = await peek(asUtf8(opened.chunks, name, encoding, warn));
      close = text.close;
      format ??= textFormat(utf8(text.first.subarray(0, 1 << 16)), name);
      refuseIdleOptions(options, format, name);
      if (format === "csv") return yield* csvTables(text.chunks, name, options, warn, batchBytes);
      if (format === "libsvm")
        return yield* libsvmTables(text.chunks, name, indexBase, warn, batchBytes);
      typed = jsonTables(text.chunks, name, batchBytes);
    }
    const style = { declared: { decimal, dateOrder }, settled: new Map() };
    for await (const { columns, rows, place } of typed)
      yield new Table(columns, rows, place, name, style);
  } finally {
    await close();
    await opened.close();
  }
}

function binaryFormat({ first, name }: Opened): Format | undefined {
  const start = String.fromCharCode(...first.subarray(0, 16));
  const [, found] = SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (typeof found === "object")
    throw new GbtError(
      "UNSUPPORTED",
      `${name} is ${found[0]}, which gbt does not read. ${found[1]}.`,
    );
  return found;
}

function textFormat(start: string, name: string): Format {
  if (JSON_START.test(start)) return "json";
  return LIBSVM_NAME.test(name) || looksLikeLibsvm(start) ? "libsvm" : "csv";
}
