// The one data file in a ZIP or tar archive.
import { GbtError, showList } from "@gbt/core";
import { type FileEntry, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js";
import { unpackTar } from "modern-tar";
import { allBytes, type Chunks, chunksOfStream } from "../bytes/bytes.js";
import { DOCUMENT, MARKER } from "../bytes/file-names.js";
import { checkExpansion } from "./expand.js";

/** Stored, Deflate and Deflate64. */
const ZIP_METHODS = [0, 8, 9];

function isData(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return !MARKER.test(name) && !DOCUMENT.test(name);
}

export function notOneFile(name: string, paths: readonly string[]): GbtError {
  const files = paths.filter(isData);
  return new GbtError(
    "INVALID_FILE",
    files.length === 0
      ? `${name} is an archive with no data file in it. Check that it is the one you meant.`
      : `${name} is an archive of several files, among them ${showList(files)}. Unpack it, and name one, or a folder of parts.`,
  );
}

/** Reading an entry verifies its checksum and its stated size. */
export async function zipEntries(bytes: Uint8Array): Promise<FileEntry[]> {
  const options = { checkCrc32: true, useWebWorkers: false };
  const entries = await new ZipReader(new Uint8ArrayReader(bytes), options).getEntries();
  return entries.filter((entry) => !entry.directory);
}

/** An archive of several files is given back as it is, since a workbook is one. */
export async function* unzip(chunks: Chunks, name: string): AsyncGenerator<Uint8Array> {
  const bytes = await allBytes(chunks);
  const files = (await zipEntries(bytes)).filter(({ filename }) => isData(filename));
  if (files.length !== 1) return yield bytes;
  if (files[0].encrypted)
    throw new GbtError("UNSUPPORTED", `${name} has a password. Unpack it, and name its file.`);
  if (!ZIP_METHODS.includes(files[0].compressionMethod))
    throw new GbtError(
      "UNSUPPORTED",
      `${name} is a ZIP archive with a compression other than Deflate. Unpack it, and name its file.`,
    );
  checkExpansion(name, bytes.length, files[0].uncompressedSize);
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const written = files[0].getData(writable);
  written.catch((error) => writable.abort(error).catch(() => {}));
  yield* chunksOfStream(readable);
  await written;
}

export async function* untar(chunks: Chunks, name: string): AsyncGenerator<Uint8Array> {
  const entries = await unpackTar(await allBytes(chunks), { strict: true });
  const files = entries.filter(({ header }) => header.type === "file" && isData(header.name));
  const paths = files.map(({ header }) => header.name);
  if (files.length !== 1) throw notOneFile(name, paths);
  if (files[0].data) yield files[0].data;
}
