import {
  canonicalOptions,
  checkType,
  GbtError,
  type ScratchFile,
  type Storage,
  show,
  showOption,
} from "@gbt/core";
import { collectGarbage, openScratch, residentBytes } from "#host";

/** The options of `withStorage`. */
export interface StorageOptions {
  /** The most memory that the whole process may take: bytes, or text such as "400MB" or "2GiB". */
  readonly maxMemory?: number | string;
  /** The folder for temporary files. Default: the system's. */
  readonly tempDir?: string;
}

const storageOptions = { maxMemory: {}, tempDir: {} };

/** Below this, a number was most likely meant in other units. */
const LEAST_BYTES = 1e6;
/** Garbage is collected whenever it may have reached this share of the limit. */
const GARBAGE_SHARE = 1 / 32;

/** The limit in bytes, or Infinity. */
function memoryLimit({ maxMemory }: StorageOptions): number {
  if (maxMemory === undefined) return Infinity;
  const [, digits, prefix = "", binary] =
    /^(\d+(?:\.\d+)?) ?(?:([KMGT])(i)?)?B?$/i.exec(String(maxMemory)) ?? [];
  const power = prefix ? "KMGT".indexOf(prefix.toUpperCase()) + 1 : 0;
  const bytes = Number(digits) * (binary ? 1024 : 1000) ** power;
  if (bytes >= LEAST_BYTES) return bytes;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption("maxMemory")} must be a size of at least 1MB, such as "400MB" or "2GiB", but it is ${show(maxMemory)}.`,
  );
}

async function lend<Result>(
  given: StorageOptions,
  work: (storage: Storage) => Promise<Result>,
): Promise<Result> {
  const options: StorageOptions = canonicalOptions(given, storageOptions);
  checkType("tempDir", options.tempDir, "string");
  const limit = memoryLimit(options);
  const files: ScratchFile[] = [];
  const storage: Storage = {
    limit,
    used() {
      collectGarbage(GARBAGE_SHARE * limit);
      return residentBytes();
    },
    open: () => files[files.push(openScratch(options.tempDir)) - 1],
  };
  try {
    // A folder that cannot be used shows now, not after a long read.
    if (options.tempDir !== undefined) storage.open().close();
    return await work(storage);
  } finally {
    for (const file of files) file.close();
  }
}

/**
 * Lends `work` temporary files on disk, and removes them however it ends. `parameters` declares its
 * options, and `limitOf` checks `maxMemory` and gives it in bytes.
 */
export const withStorage = /* @__PURE__ */ Object.assign(lend, {
  parameters: storageOptions,
  limitOf: memoryLimit,
});
