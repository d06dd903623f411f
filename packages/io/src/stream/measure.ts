// What must be known of a file to share it out.
import type { WarningHandler } from "@gbt/core";
import { CHUNK_BYTES, peek } from "../bytes/bytes.js";
import type { RowsStart } from "../formats/contract.js";
import type { ReadOptions } from "../formats/formats.js";
import { identify } from "../formats/identify.js";
import { BATCH_BYTES, tablesOf } from "../reading/read-table.js";
import { markLength } from "../sources/encoding.js";

/** Where the rows of a file start, if it is UTF-8 as it is stored, and its format can read it from any line on. */
export async function rowsStartOf(
  path: string,
  options: ReadOptions,
  warn: WarningHandler,
): Promise<RowsStart | undefined> {
  const file = await identify(path, options, warn);
  const { opened, format } = file;
  try {
    const stored = await opened.slices();
    const text = await peek(file.text);
    const mark = markLength(opened.first);
    const isAsStored =
      /^utf-?8$/i.test(options.encoding ?? "utf-8") &&
      text.first
        .subarray(0, CHUNK_BYTES - mark)
        .every((byte, at) => byte === opened.first[mark + at]);
    if (!stored || !isAsStored) return undefined;
    return await format.rowsStart?.({ ...file, text: text.chunks }, stored, mark);
  } finally {
    await file.close();
  }
}

export async function rowCountOf(path: string, options: ReadOptions): Promise<number> {
  const file = await identify(path, options, () => {});
  try {
    if (file.format.rowCount) return await file.format.rowCount(file);
  } finally {
    await file.close();
  }
  let rows = 0;
  for await (const table of tablesOf(path, options, BATCH_BYTES)) rows += table.rows;
  return rows;
}
