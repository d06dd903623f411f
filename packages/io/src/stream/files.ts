// Shares files among processes: whole ones if there are enough, and otherwise a piece of one each.

import {
  checkType,
  GbtError,
  gatherJson,
  ranges,
  type Storage,
  shares,
  type WarningHandler,
} from "@gbt/core";
import { sayingOnce } from "@gbt/core/internal";
import type { Table } from "@gbt/dmatrix";
import { type Part, type StreamContext, TableStream } from "@gbt/dmatrix/internal";
import { readFile, sliceFile } from "#host";
import { CHUNK_BYTES, type Slices } from "../bytes/bytes.js";
import { checkReadOptions, type ReadOptions } from "../formats/formats.js";
import { checkListedOnce, type FilePart, listParts } from "../parts/list.js";
import { onceForAll } from "../parts/warnings.js";
import { type Piece, tablesOfPart } from "../reading/read-table.js";
import { nameOfPaths, pathsOf } from "../sources/source.js";
import { joinStretches, scanStretch } from "./cut-text.js";
import { rowCountOf, rowsStartOf } from "./measure.js";

type Tables = () => AsyncGenerator<Table>;
type Reading = ReadOptions & { readonly onWarning: WarningHandler };

/** The options of `streamFiles`. */
export interface StreamOptions extends ReadOptions {
  /** Told how many of its rows this process has read. Each pass over the files counts from 0. */
  readonly onProgress?: (rows: number) => void;
}

/** Files, or folders of them, to train on without holding their rows in memory. Nothing is read until then. */
export function streamFiles(
  files: string | URL | readonly (string | URL)[],
  { onProgress, ...given }: StreamOptions = {},
): TableStream {
  const paths = pathsOf(files);
  checkListedOnce(paths);
  checkType("onProgress", onProgress, "function");
  const checked = checkReadOptions(given);
  const warn = sayingOnce(checked.onWarning);
  return new TableStream(nameOfPaths(paths), async (context) => {
    const parts = await listParts(paths, warn);
    const options = { ...checked, onWarning: onceForAll(parts, warn) };
    const part =
      context.collective.size > 1
        ? sharedPart(parts, options, context)
        : wholePart(parts, options, context.storage);
    return { ...(await part), onProgress };
  });
}

async function wholePart(
  parts: readonly FilePart[],
  options: Reading,
  storage: Storage,
): Promise<Part> {
  const all: Tables[] = [];
  for (const part of parts) {
    const { path } = part;
    const source = (await sliceFile(path))
      ? () => path
      : await copyOf(path, storage, options.signal);
    all.push(() => tablesOfPart(part, options, CHUNK_BYTES, { source: source() }));
  }
  return { own: inTurn(all) };
}

/** A pipe can be read only once, so its bytes go to disk first. */
async function copyOf(
  path: string,
  storage: Storage,
  signal?: AbortSignal,
): Promise<() => AsyncIterable<Uint8Array>> {
  const file = storage.open();
  let length = 0;
  for await (const chunk of readFile(path, signal)) {
    file.write(chunk, length);
    length += chunk.length;
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (const [start, end] of ranges(length, CHUNK_BYTES)) {
      const chunk = new Uint8Array(end - start);
      file.read(chunk, start);
      yield chunk;
    }
  }
  return () => Object.assign(chunks(), { name: path === "-" ? "standard input" : path });
}

function inTurn(all: readonly Tables[]): Tables {
  return async function* () {
    for (const tables of all) yield* tables();
  };
}

async function sharedPart(
  all: readonly FilePart[],
  options: Reading,
  context: StreamContext,
): Promise<Part> {
  const paths = all.map(({ path }) => path);
  const { collective } = context;
  const files: Slices[] = [];
  for (const path of paths) files.push((await sliceFile(path)) ?? (await refuseUnshared(path)));
  const sizes = files.map(({ byteLength }) => byteLength);
  const seen = await gatherJson(collective, sizes);
  const odd = seen.findIndex((theirs) => `${theirs}` !== `${seen[0]}`);
  if (odd >= 0) {
    throw new GbtError(
      "INVALID_FILE",
      `Rank ${odd} sees other files than rank 0, by their number or sizes. Every process must be given all the files, and takes its own share.`,
    );
  }

  const read =
    (part: FilePart, piece?: Piece): Tables =>
    () =>
      tablesOfPart(part, options, CHUNK_BYTES, piece);
  let parts: Tables[];
  if (paths.length >= collective.size) {
    const owners = ownersOf(sizes, collective.size);
    parts = Array.from({ length: collective.size }, (_, rank) =>
      inTurn(all.filter((_, file) => owners[file] === rank).map((part) => read(part))),
    );
  } else {
    const pieces = await piecesOf(paths, files, options, context);
    parts = pieces.map(({ file, piece }) => read(all[file], piece));
  }
  return { own: parts[collective.rank], following: parts.slice(collective.rank + 1) };
}

async function refuseUnshared(path: string): Promise<never> {
  // If it cannot be read at all, this says why.
  if (path !== "-") for await (const _ of readFile(path)) break;
  throw new GbtError(
    "UNSUPPORTED",
    `${path === "-" ? "Standard input" : path} is not a regular file, so several processes cannot share it. Save it to a file that all can read.`,
  );
}

/** Each file's rank: the one in whose equal share of all the bytes its middle lies. */
function ownersOf(sizes: readonly number[], ranks: number): number[] {
  const total = sizes.reduce((sum, size) => sum + size, 1);
  let end = 0;
  return sizes.map((size) => {
    end += size;
    return Math.floor(((end - size / 2) / total) * ranks);
  });
}

/** A piece for each rank. Each file has one, and the others go where they relieve the most. */
async function piecesOf(
  paths: readonly string[],
  files: readonly Slices[],
  options: Reading,
  { collective }: StreamContext,
): Promise<{ file: number; piece?: Piece }[]> {
  const counts = files.map(() => 1);
  for (let spare = collective.size - files.length; spare > 0; spare--) {
    const loads = files.map(({ byteLength }, file) => byteLength / counts[file]);
    counts[loads.indexOf(Math.max(...loads))]++;
  }
  const slots = counts.flatMap((count, file) =>
    Array.from({ length: count }, (_, index) => ({ file, index })),
  );
  const { file, index } = slots[collective.rank];
  const firstRank = collective.rank - index;

  const text =
    counts[file] > 1 ? await rowsStartOf(paths[file], options, options.onWarning) : undefined;
  const scans = await gatherJson(
    collective,
    text ? await scanStretch(files[file], text, index, counts[file]) : null,
  );
  const own = scans.slice(firstRank, firstRank + counts[file]).filter((scan) => scan !== null);
  const stretch = text && joinStretches(text, own)?.[index];
  let piece: Piece | undefined = stretch && { stretch };
  if (!piece && counts[file] > 1) {
    const rows = await rowCountOf(paths[file], options);
    piece = { rows: shares(rows, counts[file])[index] ?? [rows, rows] };
  }
  return gatherJson(collective, { file, piece });
}
