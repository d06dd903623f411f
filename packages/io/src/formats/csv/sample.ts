// Some of a file's records as text, to learn its layout from.
import { concatBytes, isBlank, LF, QUOTE, skipLines, utf8 } from "../../bytes/bytes.js";
import { POINT } from "./cells.js";
import type { Delimiter } from "./delimiters.js";
import { FieldScanner, UNFINISHED } from "./fields.js";

export const SAMPLED_RECORDS = 1000;

export interface SampledRecord {
  /** Unquoted and trimmed. */
  readonly cells: readonly string[];
  readonly startsQuoted: boolean;
  /** The lines on which it starts and ends. */
  readonly line: number;
  readonly lastLine: number;
}

/** Text that starts with a record. Unless it is `complete`, it may end within one. */
export interface Excerpt {
  readonly bytes: Uint8Array;
  readonly firstLine: number;
  readonly complete: boolean;
}

/** The first records that hold anything. A line whose quotes are wrong, as a title's may be, is plain text. */
export function sampleRecords(
  { bytes: given, firstLine, complete }: Excerpt,
  delimiter: Delimiter,
  most = SAMPLED_RECORDS,
): SampledRecord[] {
  const bytes = concatBytes([delimiter.rewriter?.()(given) ?? given, Uint8Array.of(LF)]);
  const scanner = new FieldScanner(delimiter.byte, POINT, firstLine);
  scanner.reserve(bytes.length + 1);
  const records: SampledRecord[] = [];
  for (let start = 0, end = 0; start < bytes.length - 1 && records.length < most; start = end) {
    const { line } = scanner;
    const cells: string[] = [];
    end = scanner.scan(bytes, start, 0, complete);
    const startsQuoted = end >= 0 && bytes[start + +isBlank(bytes[start])] === QUOTE;
    if (end >= 0) {
      // A record of nothing but delimiters and its ending.
      if (scanner.bounds[scanner.count] - start === scanner.count) continue;
      // Decoded once, where a byte is a character and nothing is to be unquoted.
      const { bounds, count } = scanner;
      const text = utf8(bytes, start, end);
      const plain = text.length === end - start && !text.includes('"');
      for (let at = 0; at < count; at++) {
        const cell = plain
          ? text.slice(bounds[at] - start, bounds[at + 1] - 1 - start).trim()
          : scanner.textAt(bytes, at);
        cells.push(cell ?? "");
      }
    } else {
      const unfinished = end === UNFINISHED;
      end = start + skipLines(bytes.subarray(start), 1);
      if (unfinished && (records.length > 1 || end >= bytes.length - 1)) break;
      for (const cell of utf8(bytes, start, end).split(String.fromCharCode(delimiter.byte)))
        cells.push(cell.trim());
      scanner.line++;
    }
    if (cells.some(Boolean))
      records.push({ cells, startsQuoted, line, lastLine: scanner.line - 1 });
  }
  return records;
}

/** The commonest number of fields, and how many records have it. The earliest wins a tie. */
export function usualWidth(records: readonly SampledRecord[]): { width: number; count: number } {
  const counts = new Map<number, number>();
  for (const { cells } of records) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  let usual = { width: 0, count: 0 };
  for (const [width, count] of counts) if (count > usual.count) usual = { width, count };
  return usual;
}
