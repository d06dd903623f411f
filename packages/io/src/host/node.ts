// What needs a file system. browser.ts has the same exports, and the export condition chooses.
import { constants, createReadStream, openSync } from "node:fs";
import { open, stat } from "node:fs/promises";
import { pipeline, Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { createGunzip } from "node:zlib";
import { CHUNK_BYTES, type Slices } from "../bytes/bytes.js";
import { explainFileError } from "./file-errors.js";

export { listFolder } from "./folders.js";
export { collectGarbage, residentBytes } from "./memory.js";
export { openScratch } from "./scratch.js";
export { writeAtomically } from "./write-file.js";

export const pathOfUrl: (url: URL) => string = fileURLToPath;

/** A file's bytes, or for "-" those of standard input. */
export async function* readFile(path: string, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const file = await streamOf(path).catch((error) => explainFileError(error, "read", path));
  const stop = (): void => void file.destroy();
  signal?.addEventListener("abort", stop);
  try {
    signal?.throwIfAborted();
    yield* file;
  } catch (error) {
    signal?.throwIfAborted();
    explainFileError(error, "read", path);
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

async function streamOf(path: string): Promise<Readable> {
  if (path === "-") return process.stdin;
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFIFO() || process.platform === "win32")
    return createReadStream(path, { highWaterMark: CHUNK_BYTES });
  // Read as a file, a quiet pipe would block a thread, which nothing can stop and even exit waits for.
  const { Socket } = await import("node:net");
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  return new Socket({ fd, readable: true, writable: false });
}

/** Nothing for a pipe, which can be read only once. */
export async function sliceFile(path: string): Promise<Slices | undefined> {
  const found = path === "-" ? undefined : await stat(path).catch(() => undefined);
  if (!found?.isFile()) return undefined;
  return {
    byteLength: found.size,
    async slice(start, end = found.size) {
      const file = await open(path).catch((error) => explainFileError(error, "read", path));
      try {
        const bytes = new Uint8Array(Math.min(end, found.size) - start);
        const { bytesRead } = await file.read(bytes, 0, bytes.length, start);
        return bytesRead === bytes.length ? bytes.buffer : bytes.buffer.slice(0, bytesRead);
      } finally {
        await file.close();
      }
    },
  };
}

/** A failure anywhere in the pipeline surfaces where its last stream is read. */
export function gunzip(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  return pipeline(
    Readable.from(chunks, { highWaterMark: 1 }),
    createGunzip({ chunkSize: CHUNK_BYTES }),
    () => {},
  );
}
