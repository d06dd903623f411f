import { randomBytes } from "node:crypto";
import { open, realpath, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { explainFileError } from "./file-errors.js";

type Contents = string | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const PERMISSION_BITS = 0o777;
/** Windows refuses to replace a file while a virus scanner or a reader has it open. */
const RENAME_MILLISECONDS = 7500;

/**
 * Replaces a file in one step: whatever goes wrong, it holds either all of the new contents or all that
 * it held before. A link is followed and permissions are kept. A device or a pipe is just written to.
 * A name that ends in `.gz` is compressed.
 */
export async function writeAtomically(
  path: string,
  given: Contents,
  { signal }: { readonly signal?: AbortSignal } = {},
): Promise<void> {
  try {
    const contents = /\.gz$/i.test(path) ? gzipped(given) : given;
    const existing = await stat(path).catch(() => undefined);
    if (existing && !existing.isFile()) return await writeFile(path, contents, { signal });
    const target = existing ? await realpath(path) : path;
    // Beside the target, because a rename is atomic only within one file system.
    const draft = join(
      dirname(target),
      `.${basename(target).slice(0, 64)}.${randomBytes(6).toString("hex")}.tmp`,
    );
    const file = await open(draft, "wx");
    try {
      try {
        if (existing) await file.chmod(existing.mode & PERMISSION_BITS);
        await writeFile(file, contents, { signal });
        await file.sync();
      } finally {
        await file.close();
      }
      // The part of atomically that retries. The rest cannot be used: importing it makes SIGINT kill
      // the host program, and it waits forever for a stream that fails.
      const { default: stubborn } = await import("stubborn-fs");
      await stubborn.retry.rename({ timeout: RENAME_MILLISECONDS })(draft, target);
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  } catch (error) {
    explainFileError(error, "write", path);
  }
}

/** A failure anywhere in the pipeline surfaces where its last stream is read. */
async function* gzipped(contents: Contents): AsyncGenerator<Buffer> {
  yield* pipeline(Readable.from(contents), createGzip(), () => {});
}
