import { GbtError, type WarningHandler } from "@gbt/core";
import { counted, remark, show, showOption } from "@gbt/core/internal";
import { type Column, Table } from "@gbt/dmatrix/internal";
import { Blocks } from "../blocks.js";
import {
  CHUNK_BYTES,
  type Chunks,
  CR,
  evenChunks,
  joined,
  LF,
  MAX_RECORD_BYTES,
  utf8,
} from "../bytes.js";
import { checkUtf8 } from "../encoding.js";
import type { CsvOptions } from "../options.js";
import { hasLeadingZero, type NumberRules, numberOf, textOf, USUAL_RULES } from "./cells.js";
import { findLayout, type Layout } from "./layout.js";
import { type RecordBlock, RecordScanner, recordTooLong, UNREAD } from "./records.js";

const EXACT_BYTES = 7;
const MANY_DIGITS = /.{8}|[\d.,]e/is;

/**
 * Reads delimited UTF-8 text as tables of about `batchBytes` each; always at least one. Cells that
 * are not plain numbers stay as bytes until their column's use is known. With a `stretch` of the text,
 * only the layout is taken from its start.
 */
export async function* csvTables(
  given: Chunks,
  name: string,
  options: CsvOptions,
  warn: WarningHandler,
  batchBytes = Infinity,
  stretch?: { readonly chunks: Chunks; readonly firstLine: number },
): AsyncGenerator<Table> {
  const chunks = evenChunks(given);
  try {
    const { layout, rest } = await readStart(chunks, name, options, warn);
    const { names, mark, style } = layout;
    const { firstLine } = stretch ?? layout;
    const { lastLine = Infinity, keepEmptyRows = false, naValues } = options;
    const words = naValues && new Set([naValues].flat());
    const rules = {
      mark,
      isMissing: words ? (text: string) => words.has(text) : USUAL_RULES.isMissing,
    };
    const delimiter = layout.delimiter.charCodeAt(0);
    const scanner = new RecordScanner(name, {
      delimiter,
      mark,
      fields: names.length,
      firstLine,
      lastLine,
      keepEmptyRows,
    });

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
    if (!stretch) take(scanner.scan(rest));
    let bytes = CHUNK_BYTES;
    for await (const chunk of stretch?.chunks ?? chunks) {
      if (scanner.finished) break;
      if (bytes >= batchBytes && records.rows > 0) {
        yield tableOf(records);
        [records, bytes] = [new Blocks(), 0];
      }
      take(scanner.scan(chunk));
      bytes += chunk.length;
    }
    take(scanner.scan());
    const table = tableOf(records);
    const { count, line } = scanner.emptyRows;
    if (count > 0)
      remark(
        warn,
        "SKIPPED_ROWS",
        `${name}: skipped ${counted(count, "empty row")}, the first on line ${line}. To keep them, give ${showOption("keepEmptyRows")}.`,
      );
    if (options.lastLine === undefined) warnOfTotals(table, warn);
    yield table;
  } finally {
    await chunks.return(undefined);
  }
}

/** Reads on until the layout shows. `rest` is what was read beyond the header, which ends at byte `end`. */
export async function readStart(
  chunks: AsyncIterator<Uint8Array>,
  name: string,
  options: CsvOptions,
  warn: WarningHandler,
): Promise<{ layout: Layout; rest: Uint8Array; end: number }> {
  for (let bytes = new Uint8Array(0); bytes.length <= MAX_RECORD_BYTES; ) {
    const { done, value } = await chunks.next();
    if (!done) bytes = joined([bytes, value]);
    const complete = done || value.length < CHUNK_BYTES;
    const text = utf8(bytes);
    if (text.includes("\0")) checkUtf8(bytes, name, 1);
    const layout = findLayout(text, complete, name, options, warn);
    if (layout) {
      let end = 0;
      for (let line = 1; line < layout.firstLine && end < bytes.length; end++)
        if (bytes[end] === LF || (bytes[end] === CR && bytes[end + 1] !== LF)) line++;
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

function warnOfTotals({ columns: [first], rows, place }: Table, warn: WarningHandler): void {
  const text = rows > 1 && first?.text(rows - 1);
  if (text && /^(grand )?totals?:?$/i.test(text) && first.text(rows - 2) !== text)
    remark(
      warn,
      "LAYOUT",
      `At ${place(rows - 1)}, the last row starts with ${show(text)}, and is read as data. To end the table above it, give ${showOption("lastLine")}.`,
    );
}

class CsvColumn implements Column {
  readonly name: string;
  readonly #field: number;
  readonly #stride: number;
  readonly #records: Blocks<RecordBlock>;
  readonly #rules: NumberRules;

  constructor(
    name: string,
    field: number,
    stride: number,
    records: Blocks<RecordBlock>,
    rules: NumberRules,
  ) {
    this.name = name;
    this.#field = field;
    this.#stride = stride;
    this.#records = records;
    this.#rules = rules;
  }

  number(row: number): number | undefined {
    const at = this.#records.seek(row) * this.#stride + this.#field;
    const { bytes, bounds, values } = this.#records.block;
    // A float32 holds all the digits of so short a whole number, and is nearer to hand than its text.
    if (Number.isInteger(values[at]) && bounds[at + 1] - bounds[at] <= EXACT_BYTES)
      return values[at];
    return numberOf(bytes, bounds[at], bounds[at + 1] - 1, this.#rules);
  }

  text(row: number): string | null {
    const at = this.#records.seek(row) * this.#stride + this.#field;
    const { bytes, bounds } = this.#records.block;
    return textOf(bytes, bounds[at], bounds[at + 1] - 1);
  }

  floats(first: number, out: Float32Array): boolean {
    const stride = this.#stride;
    for (let i = 0; i < out.length; ) {
      let at = this.#records.seek(first + i) * stride + this.#field;
      for (
        const { values } = this.#records.block;
        i < out.length && at < values.length;
        i++, at += stride
      ) {
        out[i] = values[at];
        if (Math.abs(values[at]) !== UNREAD) continue;
        out[i] = this.number(first + i) ?? UNREAD;
        if (Math.abs(out[i]) === UNREAD) return false;
        const { bytes, bounds } = this.#records.block;
        if (hasLeadingZero(bytes, bounds[at], bounds[at + 1] - 1)) return false;
      }
    }
    return true;
  }

  fewDigits(): boolean {
    for (let row = 0; row < this.#records.rows; ) {
      let at = this.#records.seek(row) * this.#stride + this.#field;
      const { bounds, values, exponents } = this.#records.block;
      for (; at < values.length; row++, at += this.#stride) {
        const short = bounds[at + 1] - bounds[at] <= EXACT_BYTES + 1;
        if (short && !exponents && values[at] !== UNREAD) continue;
        if (MANY_DIGITS.test(this.text(row) ?? "")) return false;
      }
    }
    return true;
  }
}
