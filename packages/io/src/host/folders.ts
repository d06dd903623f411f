import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { explainFileError } from "./file-errors.js";

export interface Folder {
  /** With links followed. */
  readonly realPath: string;
  readonly entries: readonly {
    readonly name: string;
    readonly path: string;
    /** Undefined for anything but a file. */
    readonly bytes?: number;
    readonly isFolder: boolean;
  }[];
}

/** Nothing if the path is not a folder. Only the entries that are `wanted` are looked at. */
export async function listFolder(
  path: string,
  wanted: (name: string) => boolean,
): Promise<Folder | undefined> {
  if (path === "-" || !(await stat(path).catch(() => undefined))?.isDirectory()) return undefined;
  const refuse = (error: NodeJS.ErrnoException): never =>
    explainFileError(error, "read", error.path ?? path);
  const entries = (await readdir(path).catch(refuse)).filter(wanted).map(async (name) => {
    const found = await stat(join(path, name)).catch(refuse);
    const bytes = found.isFile() ? found.size : undefined;
    return { name, path: join(path, name), bytes, isFolder: found.isDirectory() };
  });
  return { entries: await Promise.all(entries), realPath: await realpath(path).catch(refuse) };
}
