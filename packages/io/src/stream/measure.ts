// What must be known of a file to share it out.
import { sayingOnce } from "@gbt/core/internal";
import { CHUNK_BYTES, evenChunks, peek, type Slices, skipLines } from "../bytes.js";
import type { Layout } from "../csv/layout.js";
import { footerIn, readStart } from "../csv/table.js";
import { markLength } from "../encoding.js";
import { identify } from "../identify.js";
import type { ReadOptions } from "../options.js";
import { BATCH_BYTES, tablesOf } from "../read-table.js";
import type { TextStart } from "./cut-text.js";

/** Where the rows of a file start, if it is one that can be read from any line on: UTF-8 LibSVM, or CSV with no footer. */
export async function textStartOf(
  path: string,
  options: ReadOptions,
): Promise<TextStart | undefined> {
  const warn = sayingOnce(options.onWarning);
  const { opened, format, text, close } = await identify(path, options, warn);
  try {
    const file = await opened.slices();
    const start = await peek(text);
    const mark = markLength(opened.first);
    const declared = options.encoding ?? "utf-8";
    /** Whether that much of the text is the file's own bytes, and was not converted. */
    const isAsStored = (length: number): boolean =>
      start.first.subarray(0, length).every((byte, at) => byte === opened.first[mark + at]);
    if (!file || !/^utf-?8$/i.test(declared) || !isAsStored(CHUNK_BYTES - mark)) return undefined;
    if (format !== "csv") return format === "libsvm" ? { start: mark, firstLine: 1 } : undefined;
    const { layout, end } = await readStart(evenChunks(start.chunks), opened.name, options, warn);
    const { firstLine, delimiter } = layout;
    if (delimiter.rewriter || (await hasFooter(file, mark + end, layout, options)))
      return undefined;
    return { start: mark + end, firstLine, delimiter: delimiter.byte };
  } finally {
    await close();
  }
}

async function hasFooter(
  file: Slices,
  rowsStart: number,
  layout: Layout,
  options: ReadOptions,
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

export async function rowCountOf(path: string, options: ReadOptions): Promise<number> {
  const { opened, format, close } = await identify(path, options, () => {});
  try {
    if (format === "parquet")
      return await (await import("../parquet/table.js")).parquetRowCount(opened, options.signal);
  } finally {
    await close();
  }
  let rows = 0;
  for await (const table of tablesOf(path, options, BATCH_BYTES)) rows += table.rows;
  return rows;
}
