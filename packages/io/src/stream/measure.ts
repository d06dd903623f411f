// What must be known of a file to share it out.
import { sayingOnce } from "@gbt/core/internal";
import { evenChunks, utf8 } from "../bytes.js";
import { readStart } from "../csv/table.js";
import { encodingByStart, UTF8_MARK_BYTES } from "../encoding.js";
import { identify } from "../identify.js";
import type { ReadOptions } from "../options.js";
import { BATCH_BYTES, tablesOf } from "../read-table.js";
import type { TextStart } from "./cut-text.js";

/** Where the rows of a file start, if it is one that can be read from any line on: plain UTF-8 CSV or LibSVM. */
export async function textStartOf(
  path: string,
  options: ReadOptions,
): Promise<TextStart | undefined> {
  const warn = sayingOnce(options.onWarning);
  const { opened, format, text, close } = await identify(path, options, warn);
  try {
    const marked = encodingByStart(opened.first);
    const inUtf8 = [marked, options.encoding].every((name = "utf-8") => /^utf-?8$/i.test(name));
    if (!inUtf8 || !(await opened.slices())) return undefined;
    const mark = marked ? UTF8_MARK_BYTES : 0;
    if (format !== "csv") return format === "libsvm" ? { start: mark, firstLine: 1 } : undefined;
    const { layout, end } = await readStart(evenChunks(text), opened.name, options, warn);
    // A header that was converted from another encoding has changed its length.
    if (utf8(opened.first, 0, mark + end).includes("\uFFFD")) return undefined;
    return {
      start: mark + end,
      firstLine: layout.firstLine,
      delimiter: layout.delimiter.charCodeAt(0),
    };
  } finally {
    await close();
  }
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
