import { GbtError } from "@gbt/core";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder. Check the path",
  ENOTDIR: "part of the path is not a folder. Check the path",
  EISDIR: "it is a folder. Name a file",
  EACCES: "permission denied. Check its owner and mode",
  EPERM: "permission denied. Check its owner and mode",
  EROFS: "the file system is read-only. Choose another place",
  ENOSPC: "the disk is full. Free some space, or choose another place",
  EDQUOT: "the disk quota is used up. Free some space, or choose another place",
};

/** Rethrows a failure of the system as a GbtError that names the file. */
export function explainFileError(error: unknown, action: "read" | "write", path: string): never {
  const { code, errno, message } = (error ?? {}) as NodeJS.ErrnoException;
  if (errno === undefined || code === undefined) throw error;
  throw new GbtError("FILE_ACCESS", `Cannot ${action} ${path}: ${REASONS[code] ?? message}.`, {
    cause: error,
  });
}
