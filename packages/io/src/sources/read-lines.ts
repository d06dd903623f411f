import { GbtError } from "@gbt/core";
import { type Chunks, CR, concatBytes, LF, MAX_RECORD_BYTES } from "../bytes/bytes.js";

/**
 * Calls `visit` for each line, without its ending: LF, CRLF or CR.
 * Yields the length of each chunk before reading it.
 */
export async function* readLines(
  chunks: Chunks,
  path: string,
  visit: (bytes: Uint8Array, start: number, end: number, line: number) => void,
  firstLine = 1,
): AsyncGenerator<number> {
  let pending: Uint8Array = new Uint8Array(0);
  let line = firstLine;
  let afterReturn = false;
  for await (const chunk of chunks) {
    yield chunk.length;
    const bytes = concatBytes([pending, chunk]);
    let start = 0;
    for (let at = pending.length; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === CR || byte === LF) {
        if (byte === CR || !afterReturn) visit(bytes, start, at, line++);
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
  visit(pending, 0, pending.length, line);
}
