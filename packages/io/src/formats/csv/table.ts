import { counted, GbtError, remark, showOption, type WarningHandler } from "@gbt/core";
import { Table } from "@gbt/dmatrix";
import {
  CHUNK_BYTES,
  type Chunks,
  concatBytes,
  evenChunks,
  MAX_RECORD_BYTES,
  skipLines,
} from "../../bytes/bytes.js";
import { checkUtf8, isAscii } from "../../sources/encoding.js";
import { Blocks } from "../blocks.js";
import { type FormatOptions, withRemembered } from "../options.js";
import { USUAL_RULES } from "./cells.js";
import { CsvColumn } from "./column.js";
import { type Footer, findFooter, reportFooter } from "./footer.js";
import type { Layout } from "./layout.js";
import { type RecordBlock, RecordScanner, recordTooLong } from "./records.js";
import { layoutFor } from "./remembered.js";
import { type Excerpt, sampleRecords } from "./sample.js";

/** Totals and notes are looked for in this much of a file's end. */
const FOOTER_BYTES = 1 << 14;

/**
 * Reads delimited UTF-8 text as tables of about `batchBytes` each; always at least one. Cells that
 * are not plain numbers stay as bytes until their column's use is known. With a `stretch` of the text,
 * which must have no footer, only the layout is taken from its start.
 */
export async function* csvTables(
  given: Chunks,
  name: string,
  options: FormatOptions,
  warn: WarningHandler,
  batchBytes = Infinity,
  stretch?: { readonly chunks: Chunks; readonly firstLine: number },
): AsyncGenerator<Table> {
  const chunks = evenChunks(given);
  try {
    const { layout, rest } = await readStart(chunks, name, options, warn);
    const { names, mark, style } = layout;
    const { firstLine } = stretch ?? layout;
    const { lastLine, keepEmptyRows = false, padShortRows, naValues } = withRemembered(options);
    const words = naValues && new Set([naValues].flat());
    const rules = {
      mark,
      isMissing: words ? (text: string) => words.has(text) : USUAL_RULES.isMissing,
    };
    const mayHaveFooter = !stretch && lastLine === undefined;
    const scanner = new RecordScanner(name, {
      delimiter: layout.delimiter.byte,
      mark,
      fields: names.length,
      firstLine,
      keepEmptyRows,
      padShortRows,
      heldBytes: mayHaveFooter ? FOOTER_BYTES : 0,
    });
    scanner.lastLine = lastLine ?? Infinity;
    const rewritten = layout.delimiter.rewriter?.() ?? ((chunk: Uint8Array) => chunk);

    let records = new Blocks<RecordBlock>();
    const take = (block: RecordBlock): void => records.append(block, block.lines.length);
    const tableOf = (own: Blocks<RecordBlock>): Table => {
      const columns = names.flatMap((column, field) =>
        column === null ? [] : [new CsvColumn(column, field, names.length + 1, own, rules)],
      );
      const place = (row: number): string => {
        const position = own.seek(row);
        return `${name}, line ${own.block.lines[position]}`;
      };
      return new Table(columns, own.rows, place, name, style);
    };
    if (!stretch) take(scanner.scan(rewritten(rest)));
    let bytes = CHUNK_BYTES;
    for await (const chunk of stretch?.chunks ?? chunks) {
      if (scanner.finished) break;
      if (bytes >= batchBytes && records.rows > 0) {
        yield tableOf(records);
        [records, bytes] = [new Blocks(), 0];
      }
      take(scanner.scan(rewritten(chunk)));
      bytes += chunk.length;
    }
    const footer = mayHaveFooter && footerIn({ ...scanner.held, complete: true }, layout, options);
    if (footer) scanner.lastLine = footer.records[0].line - 1;
    take(scanner.scan());
    const { count, line } = scanner.emptyRows;
    if (count > 0)
      remark(
        warn,
        "SKIPPED_ROWS",
        `${name}: skipped ${counted(count, "empty row")}, the first on line ${line}. To keep them, give ${showOption("keepEmptyRows")}.`,
      );
    if (footer) reportFooter(footer, name, warn);
    yield tableOf(records);
  } finally {
    await chunks.return(undefined);
  }
}

/** Reads on until the layout shows. `rest` is what was read beyond the header, which ends at byte `end`. */
export async function readStart(
  chunks: AsyncIterator<Uint8Array>,
  name: string,
  options: FormatOptions,
  warn: WarningHandler,
): Promise<{ layout: Layout; rest: Uint8Array; end: number }> {
  for (let bytes = new Uint8Array(0); bytes.length <= MAX_RECORD_BYTES; ) {
    const { done, value } = await chunks.next();
    if (!done) bytes = concatBytes([bytes, value]);
    const complete = done || value.length < CHUNK_BYTES;
    // Only at 1, 2, 4, … chunks, since each try starts from the beginning.
    if (!complete && !Number.isInteger(Math.log2(bytes.length / CHUNK_BYTES))) continue;
    if (!isAscii(bytes) && bytes.includes(0)) checkUtf8(bytes, name, 1);
    const layout = layoutFor({ name, bytes, complete }, options, warn);
    if (layout) {
      const end = skipLines(bytes, layout.firstLine - 1);
      checkUtf8(bytes.subarray(0, end), name, 1);
      return { layout, rest: bytes.subarray(end), end };
    }
    if (complete) {
      const where = options.headerLine ? ` from line ${options.headerLine} on` : "";
      throw new GbtError(
        "INVALID_FILE",
        `${name} is empty${where}. It needs a header line that names the columns.`,
      );
    }
  }
  throw recordTooLong(name, 1);
}

/** The totals and notes in the text that a file ends with. */
export function footerIn(end: Excerpt, layout: Layout, options: FormatOptions): Footer | undefined {
  const last = sampleRecords(end, layout.delimiter, Infinity);
  return findFooter(layout.head, last, withRemembered(options).keepTotals);
}
