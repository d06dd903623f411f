// Finds the records and fields of RFC 4180 CSV without decoding any of them. It is written here, not
// taken from a library, so that a numeric cell goes from bytes to a number with no string between.
import { isUtf8 } from "node:buffer";
import { GbtError } from "@gbt/core";
import { counted, show } from "@gbt/core/internal";

const TAB = 9;
export const LF = 10;
export const CR = 13;
const SPACE = 32;
export const QUOTE = 34;
const COMMA = 44;
export const BOM = Buffer.of(0xef, 0xbb, 0xbf);
export const MAX_RECORD_BYTES = 16 * 1024 * 1024;

/** Whole records, and where their fields are. */
export interface RecordBlock {
  readonly bytes: Buffer;
  readonly fields: number;
  /** `fields` + 1 offsets a record: where each field starts, then one past where the last ends. */
  readonly bounds: Uint32Array;
  /** The physical line on which each record starts, from 1. */
  readonly lines: Float64Array;
}

export const isBlank = (byte: number): boolean => byte === SPACE || byte === TAB;

/** Splits a stream into blocks of records. The very first record, the header, sets the field count. */
export class RecordScanner {
  readonly #path: string;
  #pending: Buffer = Buffer.alloc(0);
  #line = 1;
  #fields = 0;
  #bounds = new Uint32Array(1 << 16);

  constructor(path: string) {
    this.#path = path;
  }

  /** The records that this chunk completes. With no chunk, the input has ended. */
  scan(chunk?: Buffer): RecordBlock {
    const bytes = chunk ? Buffer.concat([this.#pending, chunk]) : this.#pending;
    // Each offset but a record's last stands for at least one byte, and so does each record.
    if (this.#bounds.length < 2 * bytes.length + 2)
      this.#bounds = new Uint32Array(3 * bytes.length);
    const lines: number[] = [];
    let done = this.#line === 1 && bytes.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0;
    const firstLine = this.#line;

    while (done < bytes.length) {
      const line = this.#line;
      const first = lines.length * (this.#fields + 1);
      const record = this.#record(bytes, done, first, chunk === undefined);
      if (!record) break;
      const lone =
        record.fields === 1 ? bytes.subarray(done, this.#bounds[first + 1] - 1) : undefined;
      const blank = lone?.every(isBlank);
      done = record.end;
      // With one column, an empty line is a row whose value is missing.
      if (blank && this.#fields !== 1) continue;
      if (lone && this.#fields === 0) this.#checkLoneHeader(lone, line);
      this.#fields ||= record.fields;
      if (record.fields !== this.#fields) {
        this.#checkEncoding(bytes.subarray(0, done), firstLine);
        this.#refuse(
          line,
          `there ${record.fields === 1 ? "is" : "are"} ${counted(record.fields, "field")}, but the header has ` +
            `${this.#fields}. Fields are separated by commas; quote any value that holds one`,
        );
      }
      lines.push(line);
    }

    this.#checkEncoding(bytes.subarray(0, done), firstLine);
    this.#pending = bytes.subarray(done);
    if (this.#pending.length > MAX_RECORD_BYTES) {
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `At ${this.#path}, line ${this.#line}, a record is longer than the limit of 16 MiB. ` +
          "Look there for a quote that is never closed.",
      );
    }
    const bounds = this.#bounds.slice(0, lines.length * (this.#fields + 1));
    return { bytes, fields: this.#fields, bounds, lines: Float64Array.from(lines) };
  }

  /** Writes one record's bounds from `first` on. Undefined if more input is needed to finish it. */
  #record(
    bytes: Buffer,
    start: number,
    first: number,
    ended: boolean,
  ): { fields: number; end: number } | undefined {
    const bounds = this.#bounds;
    const { length } = bytes;
    let line = this.#line;
    let next = first;
    let at = start;
    for (;;) {
      bounds[next++] = at;
      while (at < length && isBlank(bytes[at])) at++;
      if (at < length && bytes[at] === QUOTE) {
        const opened = line;
        for (at++; ; at++) {
          if (at >= length) {
            if (!ended) return undefined;
            this.#refuse(
              opened,
              "a quote is opened and never closed. Close it, or write a quote inside a value as two",
            );
          }
          if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) line++;
          if (bytes[at] === QUOTE && bytes[++at] !== QUOTE) break;
        }
        while (at < length && isBlank(bytes[at])) at++;
        if (at < length && bytes[at] !== COMMA && bytes[at] !== LF && bytes[at] !== CR) {
          this.#refuse(
            opened,
            `a quote is opened, but the next one${line === opened ? "" : `, on line ${line},`} does not end ` +
              "a field. Close it before the next comma, and write a quote inside a value as two",
          );
        }
      } else {
        for (; at < length; at++) {
          const byte = bytes[at];
          if (byte <= COMMA && (byte === COMMA || byte === LF || byte === CR)) break;
        }
      }
      if (at < length && bytes[at] === COMMA) {
        at++;
        continue;
      }
      // A CR at the end of a chunk may be the first half of a CRLF.
      if (!ended && (at >= length || (at === length - 1 && bytes[at] === CR))) return undefined;
      bounds[next] = at + 1;
      this.#line = line + 1;
      return {
        fields: next - first,
        end: Math.min(length, at + (bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1)),
      };
    }
  }

  /** A header of one unquoted name most likely uses another separator. */
  #checkLoneHeader(header: Buffer, line: number): void {
    this.#checkEncoding(header, line);
    const text = header.toString().trim();
    if (text.startsWith('"') || !/[;\t|]/.test(text)) return;
    this.#refuse(
      line,
      `the header ${show(text)} is not separated by commas. Save the file as comma-separated CSV`,
    );
  }

  #checkEncoding(bytes: Buffer, firstLine: number): void {
    const isText = (part: Buffer): boolean => isUtf8(part) && !part.includes(0);
    if (isText(bytes)) return;
    const lines = bytes.toString("latin1").split(/\r\n|\r|\n/);
    const bad = lines.findIndex((line) => !isText(Buffer.from(line, "latin1")));
    this.#refuse(
      firstLine + bad,
      "the text is not UTF-8. Save the file as CSV in the UTF-8 encoding",
    );
  }

  #refuse(line: number, problem: string): never {
    throw new GbtError("INVALID_FILE", `At ${this.#path}, line ${line}, ${problem}.`);
  }
}
