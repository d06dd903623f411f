// Cuts a stream of delimited text into blocks of rows, and refuses a record that is not one.
import { counted, GbtError, show, showOption } from "@gbt/core";
import { concatBytes, LF, MAX_RECORD_BYTES } from "../../bytes/bytes.js";
import { checkUtf8 } from "../../sources/encoding.js";
import { FieldScanner, MISQUOTED } from "./fields.js";

/** The most cells that padding may make of one chunk. */
const MAX_PADDED_CELLS = 1 << 25;
const NOTHING = new Uint8Array(0);

/** Whole records, and where their fields are. */
export interface RecordBlock {
  readonly bytes: Uint8Array;
  /** One more than the fields, for each record: where each field starts, then one past where the last ends. */
  readonly bounds: Uint32Array;
  /** At the same positions: each field as a float32, NaN if it is empty, or UNREAD. */
  readonly values: Float32Array;
  /** The physical line on which each record starts, from 1. */
  readonly lines: Float64Array;
  /** Whether any of `values` was written with an exponent. */
  readonly exponents: boolean;
}

export interface ScanRules {
  readonly delimiter: number;
  /** The decimal mark's byte, or −1. */
  readonly mark: number;
  readonly fields: number;
  /** The number of the first line that is scanned. */
  readonly firstLine: number;
  /** Whether a row of empty fields is a row, and whether one that lacks its last fields is. */
  readonly keepEmptyRows: boolean;
  readonly padShortRows?: boolean;
  /** The records in this many bytes before the last one ends wait for more input, since they may be a footer. */
  readonly heldBytes?: number;
}

export class RecordScanner {
  /** The rows that had nothing but delimiters, and the line of the first. */
  readonly emptyRows = { count: 0, line: 0 };
  /** The last line on which a record may start. */
  lastLine = Infinity;
  readonly #name: string;
  readonly #rules: ScanRules;
  readonly #fields: FieldScanner;
  #pending: Uint8Array = NOTHING;

  constructor(name: string, rules: ScanRules) {
    this.#name = name;
    this.#rules = rules;
    this.#fields = new FieldScanner(rules.delimiter, rules.mark, rules.firstLine);
  }

  get finished(): boolean {
    return this.#fields.line > this.lastLine;
  }

  /** The text that is in no block yet. It starts with a record. */
  get held(): { bytes: Uint8Array; firstLine: number } {
    return { bytes: this.#pending, firstLine: this.#fields.line };
  }

  /** The records that this chunk completes. With no chunk, the input has ended. */
  scan(chunk?: Uint8Array): RecordBlock {
    const bytes = concatBytes([this.#pending, chunk ?? NOTHING, Uint8Array.of(LF)]);
    const length = bytes.length - 1;
    const scanner = this.#fields;
    const { fields, keepEmptyRows, padShortRows } = this.#rules;
    const heldBytes = (chunk && this.#rules.heldBytes) || 0;
    // Each offset but a record's last stands for at least one byte, and so does each record.
    scanner.reserve(2 * bytes.length);
    scanner.sawText = scanner.sawExponent = false;
    const lines: number[] = [];
    const emptyLines: number[] = [];
    const firstLine = scanner.line;
    let done = 0;
    let lastEnd = 0;
    while (done < length && !this.finished) {
      const { line } = scanner;
      const first = lines.length * (fields + 1);
      const end = scanner.scan(bytes, done, first, chunk === undefined);
      if (end < 0 && end !== MISQUOTED) break;
      // With one column, an empty line is a row whose value is missing.
      if (
        end >= 0 &&
        fields > 1 &&
        !(keepEmptyRows && scanner.count === fields) &&
        this.#isEmpty(bytes, first)
      ) {
        if (scanner.count > 1) emptyLines.push(line);
        done = end;
        continue;
      }
      if (end >= 0 && padShortRows && scanner.count < fields) this.#pad(first, length - end);
      if (end < 0 || scanner.count !== fields) {
        if (length - done < heldBytes) {
          scanner.line = line;
          break;
        }
        checkUtf8(bytes.subarray(0, Math.max(done, end)), this.#name, firstLine);
        if (end < 0) this.#refuse(scanner.fault.line, scanner.fault.problem);
        this.#refuse(line, this.#raggedProblem(first));
      }
      lines.push(line);
      lastEnd = done = end;
    }

    // A long run of empty rows is not held with the records above it.
    if (heldBytes > 0 && !this.finished && length - lastEnd < MAX_RECORD_BYTES / 2) {
      const earliest = Math.max(lastEnd - heldBytes, length - MAX_RECORD_BYTES / 2);
      while (lines.length > 0 && done > earliest) {
        const start = scanner.bounds[(lines.length - 1) * (fields + 1)];
        if (length - start > MAX_RECORD_BYTES) break;
        [done, scanner.line] = [start, lines.pop() as number];
      }
    }
    for (const line of emptyLines)
      if (line < scanner.line && this.emptyRows.count++ === 0) this.emptyRows.line = line;
    if (scanner.sawText) checkUtf8(bytes.subarray(0, done), this.#name, firstLine);
    this.#pending = bytes.subarray(done, length);
    if (this.#pending.length > MAX_RECORD_BYTES) throw recordTooLong(this.#name, scanner.line);
    const used = lines.length * (fields + 1);
    return {
      bytes,
      bounds: scanner.bounds.slice(0, used),
      values: scanner.values.slice(0, used),
      lines: Float64Array.from(lines),
      exponents: scanner.sawExponent,
    };
  }

  #isEmpty(bytes: Uint8Array, first: number): boolean {
    const scanner = this.#fields;
    const end = first + scanner.count;
    for (let at = first; at < end; at++) if (Number.isFinite(scanner.values[at])) return false;
    for (let at = first; at < end; at++) if (scanner.textAt(bytes, at) !== null) return false;
    return true;
  }

  /** Gives a record the empty fields that it lacks, and leaves room for the bytes that follow it. */
  #pad(first: number, following: number): void {
    const scanner = this.#fields;
    const end = first + this.#rules.fields;
    if (end > MAX_PADDED_CELLS)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `At ${this.#name}, line ${scanner.line - 1}, ${showOption("padShortRows")} makes a megabyte of text into more than the limit of ${MAX_PADDED_CELLS} cells. Save so sparse a table as LibSVM.`,
      );
    scanner.reserve(end + 2 * following + 3, first + scanner.count + 1);
    for (let at = first + scanner.count; at < end; at++) {
      scanner.values[at] = NaN;
      scanner.bounds[at + 1] = scanner.bounds[at] + 1;
    }
    scanner.count = this.#rules.fields;
  }

  #raggedProblem(first: number): string {
    const { count, values } = this.#fields;
    const { fields, delimiter } = this.#rules;
    const mayBeNote = !values.subarray(first, first + count).some(Number.isFinite);
    return (
      `there ${count === 1 ? "is" : "are"} ${counted(count, "field")}, but the header has ${fields}. ` +
      `Fields are separated by ${show(String.fromCharCode(delimiter))} (${showOption("delimiter")})` +
      (count > fields
        ? "; quote any value that holds one"
        : `. To read absent last fields as missing, give ${showOption("padShortRows")}`) +
      (mayBeNote ? `. If the table ends above this line, give ${showOption("lastLine")}` : "")
    );
  }

  #refuse(line: number, problem: string): never {
    throw new GbtError("INVALID_FILE", `At ${this.#name}, line ${line}, ${problem}.`);
  }
}

export function recordTooLong(name: string, line: number): GbtError {
  return new GbtError(
    "LIMIT_EXCEEDED",
    `At ${name}, line ${line}, a record is longer than the limit of 16 MiB. Look there for a quote that is never closed.`,
  );
}
