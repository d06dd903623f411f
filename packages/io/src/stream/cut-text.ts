// Cuts a file of lines into stretches of bytes, so that each process reads only its own.

import { CR, chunksOfSlices, isBlank, LF, QUOTE, type Slices } from "../bytes/bytes.js";
import type { RowsStart } from "../formats/contract.js";
import type { Stretch } from "../reading/read-table.js";
import { isAscii } from "../sources/encoding.js";

export interface ScannedStretch {
  readonly start: number;
  readonly end: number;
  readonly lines: number;
  /** Whether it is UTF-8 and, if it starts with a row, ends with one. */
  readonly whole: boolean;
}

/** Looks through one of `count` nearly equal stretches, which is much quicker than reading its rows. */
export async function scanStretch(
  file: Slices,
  text: RowsStart,
  index: number,
  count: number,
): Promise<ScannedStretch> {
  const edge = (k: number): Promise<number> | number =>
    k === 0
      ? text.start
      : lineAfter(file, text.start + Math.floor(((file.byteLength - text.start) * k) / count));
  const [start, end] = [await edge(index), await edge(index + 1)];
  const quotes = new Quotes(text.delimiter);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let [lines, previous, utf8] = [0, LF, true];
  for await (const chunk of chunksOfSlices(file, start, end)) {
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte > CR) continue;
      if (byte === CR || (byte === LF && (at > 0 ? chunk[at - 1] : previous) !== CR)) lines++;
    }
    quotes.read(chunk);
    try {
      if (previous > 0x7f || !isAscii(chunk)) decoder.decode(chunk, { stream: true });
    } catch {
      utf8 = false;
    }
    previous = chunk[chunk.length - 1];
  }
  return { start, end, lines, whole: utf8 && (!quotes.open || end === file.byteLength) };
}

/** The file's stretches, if all can be read by themselves. */
export function joinStretches(
  text: RowsStart,
  scanned: readonly ScannedStretch[],
): Stretch[] | undefined {
  if (!scanned.every(({ whole }) => whole)) return undefined;
  let line = text.firstLine;
  return scanned.map(({ start, end, lines }) => {
    line += lines;
    return { start, end, firstLine: line - lines };
  });
}

/** The start of the next line. In a file whose lines end in CR alone, that is its end. */
async function lineAfter(file: Slices, position: number): Promise<number> {
  let at = position;
  for await (const chunk of chunksOfSlices(file, position, file.byteLength)) {
    const found = chunk.indexOf(LF);
    if (found >= 0) return at + found + 1;
    at += chunk.length;
  }
  return file.byteLength;
}

/** Follows quotes as the CSV scanner does: one opens only where a field starts, and two stand for one. */
class Quotes {
  open = false;
  readonly #delimiter?: number;
  /** Whether a quote here would open, or reopen, a field. */
  #ready = true;

  constructor(delimiter: number | undefined) {
    this.#delimiter = delimiter;
  }

  read(chunk: Uint8Array): void {
    if (this.#delimiter === undefined) return;
    for (let from = 0; from < chunk.length; ) {
      const quote = chunk.indexOf(QUOTE, from);
      let last = (quote < 0 ? chunk.length : quote) - 1;
      while (last >= from && chunk[last] !== this.#delimiter && isBlank(chunk[last])) last--;
      if (last >= from)
        this.#ready = chunk[last] === this.#delimiter || chunk[last] === LF || chunk[last] === CR;
      if (quote < 0) return;
      [this.open, this.#ready] = [!this.open && this.#ready, this.open];
      from = quote + 1;
    }
  }
}
