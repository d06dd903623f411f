import { randomBytes } from "node:crypto";
import { open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import { explainFileError } from "./file-errors.js";

const PERMISSION_BITS = 0o777;

/**
 * Replaces a file in one step: whatever goes wrong, it holds either all of the new text or all that
 * it held before. A link is followed and permissions are kept. A device or a pipe is just written to.
 * A name that ends in `.gz` is compressed.
 */
export async function writeAtomically(
  path: string,
  text: string | Iterable<string> | AsyncIterable<string>,
  { signal }: { readonly signal?: AbortSignal } = {},
): Promise<void> {
  try {
    const contents = path.endsWith(".gz") ? gzipped(text) : text;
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
      await rename(draft, target);
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  } catch (error) {
    explainFileError(error, "write", path);
  }
}

/** A failure anywhere in the pipeline surfaces where its last stream is read. */
async function* gzipped(
  text: string | Iterable<string> | AsyncIterable<string>,
): AsyncGenerator<Buffer> {
  yield* pipeline(Readable.from(text), createGzip(), () => {});
}
