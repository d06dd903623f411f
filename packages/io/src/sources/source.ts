// Opens whatever data may come from, and undoes its compression.
import { GbtError, show, turnOfEventLoop } from "@gbt/core";
import { pathOfUrl, readFile, sliceFile } from "#host";
import { type Chunks, chunksOfStream, latin1Start, peek, type Slices } from "../bytes/bytes.js";
import { expanded } from "../compression/expand.js";
import { LAYERS } from "../compression/formats.js";

/** The path of a file or a folder, "-" for standard input, a file: URL, a File or Blob, bytes, or a stream of them. */
export type Source =
  | string
  | URL
  | Blob
  | Uint8Array
  | ArrayBuffer
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array>;

export interface Opened {
  /** What to call it in messages. */
  readonly name: string;
  /** The first megabyte, and all of it from the start. */
  readonly first: Uint8Array;
  readonly chunks: AsyncIterable<Uint8Array>;
  /** The same bytes in any order, if the source allows that. */
  slices(): Promise<Slices | undefined>;
  close(): Promise<unknown>;
}

export function pathOf(file: unknown): string {
  if (typeof file === "string" && file !== "") return file;
  if (file instanceof URL && file.protocol === "file:") return pathOfUrl(file);
  throw new GbtError(
    "INVALID_PARAMETER",
    `Expected a file's path or a file: URL, but got ${show(file)}.`,
  );
}

/** Of one file, or a list of them. */
export function pathsOf(files: unknown): string[] {
  const paths = [files].flat().map(pathOf);
  if (paths.length > 0) return paths;
  throw new GbtError("INVALID_PARAMETER", "Name at least one file to read.");
}

/** What to call the table that they hold. */
export function nameOfPaths(paths: readonly string[]): string {
  return paths.length === 1 ? paths[0] : `${paths[0]} with ${paths.length - 1} more`;
}

export async function openSource(source: Source, signal?: AbortSignal): Promise<Opened> {
  signal?.throwIfAborted();
  const held = chunksIn(source);
  const path = held ? undefined : pathOf(source);
  const name = path === "-" ? "standard input" : (path ?? (source as File).name ?? "the data");
  const given = held ?? readFile(path as string, signal);
  const raw = await peek(signal ? untilAborted(given, signal) : checked(given));
  let contents = raw;
  for (const layer of LAYERS) {
    const found = layer.find(({ start }) => start.test(latin1Start(contents.first)));
    if (found) contents = await peek(checked(expanded(contents.chunks, found, name, signal)));
  }
  const { first, chunks, close } = contents;
  return {
    name,
    first,
    close,
    chunks: withPauses(chunks, signal),
    async slices() {
      if (contents !== raw) return undefined;
      if (!(source instanceof Blob)) return path === undefined ? undefined : sliceFile(path);
      return {
        byteLength: source.size,
        slice: (start, end) => source.slice(start, end).arrayBuffer(),
      };
    },
  };
}

function chunksIn(source: Source): Chunks | undefined {
  if (source instanceof Uint8Array) return [source];
  if (source instanceof ArrayBuffer) return [new Uint8Array(source)];
  if (source instanceof Blob) return chunksOfStream(source.stream());
  if (source instanceof ReadableStream) return chunksOfStream(source);
  return Symbol.asyncIterator in Object(source) ? (source as AsyncIterable<Uint8Array>) : undefined;
}

async function* checked(chunks: Chunks): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    if (!(chunk instanceof Uint8Array))
      throw new GbtError(
        "INVALID_PARAMETER",
        `A stream must give bytes, but gave ${show(chunk)}. Set no encoding on it.`,
      );
    // A plain view, because code that meets Node's Buffer too runs slower.
    yield new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length);
  }
}

/** A stream that has gone quiet is not waited for once the signal aborts. */
async function* untilAborted(chunks: Chunks, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const source = checked(chunks);
  let abandon = (): void => {};
  const onAbort = (): void => abandon();
  signal.addEventListener("abort", onAbort);
  try {
    for (;;) {
      signal.throwIfAborted();
      const { done, value } = await new Promise<IteratorResult<Uint8Array>>((resolve, reject) => {
        abandon = () => reject(signal.reason);
        source.next().then(resolve, reject);
      });
      if (done) return;
      yield value;
    }
  } finally {
    signal.removeEventListener("abort", onAbort);
    const closing = source.return(undefined);
    if (signal.aborted) closing.catch(() => {});
    else await closing;
  }
}

/** Bytes in memory arrive without waiting, which would freeze a page. */
export async function* withPauses(
  chunks: Chunks,
  signal?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk;
    await turnOfEventLoop();
    signal?.throwIfAborted();
  }
}
