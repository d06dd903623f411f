// Stands in for node.ts where there is no file system.
import { GbtError } from "@gbt/core";
import { chunksOfStream, streamOfChunks } from "../bytes/bytes.js";
import type * as node from "./node.js";

function noFiles(path: string | URL): never {
  throw new GbtError(
    "FILE_ACCESS",
    `A browser or an edge worker cannot open the path ${path}. To read, give a File, a Blob or a response's body; to save, use saveModel.`,
  );
}

export const pathOfUrl: typeof node.pathOfUrl = noFiles;
export const readFile: typeof node.readFile = noFiles;
export const listFolder: typeof node.listFolder = noFiles;
export const sliceFile: typeof node.sliceFile = noFiles;
export const writeAtomically: typeof node.writeAtomically = noFiles;

function noDisk(): never {
  throw new GbtError(
    "UNSUPPORTED",
    "A browser or an edge worker has no temporary files, which streaming, maxMemory and bins of over 4 GiB need. Train on data in memory, or in Node.",
  );
}

export const openScratch: typeof node.openScratch = noDisk;
export const residentBytes: typeof node.residentBytes = noDisk;
export const collectGarbage: typeof node.collectGarbage = noDisk;

export const gunzip: typeof node.gunzip = (chunks) =>
  chunksOfStream(streamOfChunks(chunks).pipeThrough(new DecompressionStream("gzip")));
