// Reads train's files: a small one whole, and all others as a stream. The model is the same.
import { stat } from "node:fs/promises";
import { listParts, readBatches } from "@gbt/io";
import { type ReadOptions, streamFiles, type Table, type TableStream } from "@gbt/kit";
import { listedFiles, readWithProgress } from "../flags/training.js";
import { targetsIn } from "../flags/values.js";
import { plural } from "../terminal/print.js";
import type { Progress } from "../terminal/progress.js";

/** A larger file or folder is streamed. Whole, text takes about three times its size, and a compressed file far more. */
const WHOLE_BYTES = { plain: 128e6, compressed: 32e6 };

export interface TrainingData {
  readonly data: Table | TableStream;
  /** This process's, once they have been read. */
  rows(): number;
  /** The columns that the text of --target names. */
  targets(text: string | undefined): Promise<string | string[] | undefined>;
}

/** Without a `need`, their size decides. */
export async function openData(
  paths: readonly string[],
  reading: ReadOptions,
  need: "stream" | "table" | undefined,
  progress: Progress,
): Promise<TrainingData> {
  const [path] = paths;
  const parts = await listParts([path], () => {});
  const files = await Promise.all(parts.map((part) => stat(part.path).catch(() => undefined)));
  const limitOf = (name: string): number =>
    /\.(gz|zst|parquet)$/i.test(name) ? WHOLE_BYTES.compressed : WHOLE_BYTES.plain;
  const load = parts.reduce((sum, part, k) => sum + (files[k]?.size ?? 0) / limitOf(part.path), 0);
  if (need ? need === "table" : paths.length === 1 && load <= 1) {
    const table = await readWithProgress(paths, reading, progress);
    return { data: table, rows: () => table.rows, targets: async (text) => targetsIn(table, text) };
  }

  let rows = 0;
  const onProgress = (count: number): void => {
    rows = count;
    progress.show(`Reading ${listedFiles(paths)}: ${plural(count, "row")}…`);
  };
  return {
    data: streamFiles(paths, { ...reading, onProgress }),
    rows: () => rows,
    async targets(text) {
      if (text?.includes(",") && files[0]?.isFile())
        for await (const table of readBatches(path, { ...reading, onWarning: () => {} }))
          return targetsIn(table, text);
      return targetsIn({ has: () => false }, text);
    },
  };
}
