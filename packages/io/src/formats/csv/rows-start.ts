// Whether a CSV file can be read from any line on, so that processes can share it.
import { CHUNK_BYTES, evenChunks, type Slices, skipLines } from "../../bytes/bytes.js";
import type { OpenFile, RowsStart } from "../contract.js";
import type { FormatOptions } from "../options.js";
import type { Layout } from "./layout.js";
import { footerIn, readStart } from "./table.js";

/** Nothing if it has a footer, or a delimiter of several bytes. */
export async function csvRowsStart(
  { opened, text, options, warn }: OpenFile,
  stored: Slices,
  offset: number,
): Promise<RowsStart | undefined> {
  const { layout, end } = await readStart(evenChunks(text), opened.name, options, warn);
  const { firstLine, delimiter } = layout;
  if (delimiter.rewriter || (await hasFooter(stored, offset + end, layout, options)))
    return undefined;
  return { start: offset + end, firstLine, delimiter: delimiter.byte };
}

async function hasFooter(
  file: Slices,
  rowsStart: number,
  layout: Layout,
  options: FormatOptions,
): Promise<boolean> {
  if (options.lastLine !== undefined) return false;
  const start = Math.max(rowsStart, file.byteLength - CHUNK_BYTES);
  const bytes = new Uint8Array(await file.slice(start, file.byteLength));
  // Further on, lines have no known numbers, but come after all that were sampled.
  const end =
    start === rowsStart
      ? { bytes, firstLine: layout.firstLine }
      : { bytes: bytes.subarray(skipLines(bytes, 1)), firstLine: file.byteLength };
  return footerIn({ ...end, complete: true }, layout, options) !== undefined;
}
