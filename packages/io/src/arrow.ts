import { type ArrowTable, fromArrow, type Table } from "@gbt/dmatrix/internal";
import {
  Table as Batches,
  CompressionType,
  compressionRegistry,
  type RecordBatch,
  RecordBatchReader,
} from "apache-arrow";
import { decompress as unzstd } from "fzstd";
import lz4 from "lz4js";
import { explainDamage } from "./damage.js";
import type { Opened } from "./source.js";

const CODECS = [
  [CompressionType.LZ4_FRAME, lz4.decompress],
  [CompressionType.ZSTD, unzstd],
] as const;

/** Arrow's stream or file format, which is also Feather. Whole record batches come to about `batchBytes`. */
export async function* arrowTables(
  { name, chunks }: Opened,
  batchBytes: number,
  signal?: AbortSignal,
): AsyncGenerator<Table> {
  // The registry is shared with the host program, whose own codecs stay. Copying aligns the bytes.
  for (const [type, decompress] of CODECS)
    if (!compressionRegistry.get(type)?.decode)
      compressionRegistry.set(type, { decode: (bytes) => decompress(bytes).slice() });
  try {
    const reader = await (await RecordBatchReader.from(chunks)).open();
    const { schema } = reader;
    let [held, first, rows] = [[] as RecordBatch[], 0, 0];
    const table = (): Table => {
      const offset = first;
      return fromArrow(
        new Batches(schema, held) as ArrowTable,
        (row) => `${name}, row index ${offset + row}`,
        name,
      );
    };
    for await (const batch of reader) {
      if (8 * rows * batch.numCols >= batchBytes) {
        yield table();
        [held, first, rows] = [[], first + rows, 0];
      }
      held.push(batch);
      rows += batch.numRows;
    }
    yield table();
  } catch (error) {
    explainDamage(error, name, "Arrow", signal);
  }
}
