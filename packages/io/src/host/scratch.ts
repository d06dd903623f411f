import { randomUUID } from "node:crypto";
import { closeSync, openSync, read, readSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { GbtError, type ScratchFile, showOption } from "@gbt/core";

const readLater = promisify(read);
const OWNER_ONLY = 0o600;
/** One call of the system moves at most 2 GiB. */
const LONGEST_CALL = 1 << 30;

const rest = ({ buffer, byteOffset, byteLength }: ArrayBufferView, done: number): Uint8Array =>
  new Uint8Array(buffer, byteOffset + done, Math.min(LONGEST_CALL, byteLength - done));

/** Its name is removed at once, so the system frees it however the process ends. */
export function openScratch(folder: string = tmpdir()): ScratchFile {
  function refuse(cause: unknown): never {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason =
      code === "ENOSPC" || code === "EDQUOT" ? "there is no room left" : (code ?? message);
    throw new GbtError(
      "FILE_ACCESS",
      `Cannot keep temporary data in ${folder} (${reason}). Name another folder with ${showOption("tempDir")}.`,
      { cause },
    );
  }
  const advanced = (bytes: number): number => bytes || refuse(new Error("a file was cut short"));
  function repeat(view: ArrayBufferView, step: (part: Uint8Array, done: number) => number): void {
    try {
      for (let done = 0; done < view.byteLength; ) done += advanced(step(rest(view, done), done));
    } catch (error) {
      throw error instanceof GbtError ? error : refuse(error);
    }
  }

  let descriptor = -1;
  try {
    const path = join(folder, `gbt-${randomUUID()}`);
    descriptor = openSync(path, "wx+", OWNER_ONLY);
    unlinkSync(path);
  } catch (error) {
    refuse(error);
  }
  return {
    write: (from, position) =>
      repeat(from, (part, done) => writeSync(descriptor, part, 0, part.length, position + done)),
    read: (into, position) =>
      repeat(into, (part, done) => readSync(descriptor, part, 0, part.length, position + done)),
    async readAhead(into, position) {
      for (let done = 0; done < into.byteLength; ) {
        const part = rest(into, done);
        const { bytesRead } = await readLater(
          descriptor,
          part,
          0,
          part.length,
          position + done,
        ).catch(refuse);
        done += advanced(bytesRead);
      }
    },
    close() {
      if (descriptor >= 0) closeSync(descriptor);
      descriptor = -1;
    },
  };
}
