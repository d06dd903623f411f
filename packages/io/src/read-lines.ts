import { GbtError } from "@gbt/core";
import { BOM, CR, LF, MAX_RECORD_BYTES } from "./csv-records.js";

/**
 * Calls `visit` for each line, without its ending: LF, CRLF or CR. Lines count from 1.
 * Yields the length of each chunk before reading it.
 */
export async function* readLines(
  chunks: AsyncIterable<Buffer>,
  path: string,
  visit: (bytes: Buffer, start: number, end: number, line: number) => void,
): AsyncGenerator<number> {
  let pending: Buffer = Buffer.alloc(0);
  let line = 1;
  let afterReturn = false;
  const emit = (bytes: Buffer, start: number, end: number): void => {
    const marked = line === 1 && bytes.subarray(0, BOM.length).equals(BOM);
    visit(bytes, marked ? BOM.length : start, end, line++);
  };
  for await (const chunk of chunks) {
    yield chunk.length;
    const bytes = Buffer.concat([pending, chunk]);
    let start = 0;
    for (let at = pending.length; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === CR || byte === LF) {
        if (byte === CR || !afterReturn) emit(bytes, start, at);
        start = at + 1;
      } else if (byte === 0) {
        throw new GbtError(
          "INVALID_FILE",
          `At ${path}, line ${line}, the text is not UTF-8. Save the file in that encoding.`,
        );
      }
      afterReturn = byte === CR;
    }
    pending = bytes.subarray(start);
    if (pending.length > MAX_RECORD_BYTES)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `At ${path}, line ${line}, the line is longer than the limit of 16 MiB.`,
      );
  }
  emit(pending, 0, pending.length);
}
