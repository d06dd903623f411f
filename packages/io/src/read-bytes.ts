import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { createGunzip } from "node:zlib";
import { GbtError } from "@gbt/core";
import { show } from "@gbt/core/internal";
import { explainFileError } from "./file-errors.js";

const CHUNK_BYTES = 1 << 20;
const GZIP_MAGIC = Buffer.of(0x1f, 0x8b);

export function pathOf(file: string | URL): string {
  if (typeof file === "string" && file !== "") return file;
  if (file instanceof URL && file.protocol === "file:") return fileURLToPath(file);
  throw new GbtError(
    "INVALID_PARAMETER",
    `Expected a file's path or a file: URL, but got ${show(file)}.`,
  );
}

/** A stream's first chunk, empty if it has none, and the whole stream again. */
export async function peek(
  source: AsyncIterableIterator<Buffer>,
): Promise<{ first: Buffer; chunks: AsyncIterable<Buffer> }> {
  const { done, value } = await source.next();
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      if (!done) yield value;
      yield* source;
    } finally {
      await source.return?.();
    }
  }
  return { first: done ? Buffer.alloc(0) : value, chunks: chunks() };
}

/** A file's contents in chunks. Gzip is recognised by its first bytes, not by the name. */
export async function* readBytes(path: string, signal?: AbortSignal): AsyncGenerator<Buffer> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES, signal });
  try {
    const { first, chunks } = await peek(file[Symbol.asyncIterator]());
    // A failure anywhere in the pipeline surfaces where its last stream is read.
    yield* first.subarray(0, GZIP_MAGIC.length).equals(GZIP_MAGIC)
      ? pipeline(Readable.from(chunks), createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
      : chunks;
  } catch (error) {
    signal?.throwIfAborted();
    explainFileError(error, "read", path);
  } finally {
    file.destroy();
  }
}
