// Bytes in chunks, on any host.

export const CHUNK_BYTES = 1 << 20;
export const MAX_RECORD_BYTES = 16 * 1024 * 1024;

const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;
export const QUOTE = 34;

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Bytes that can be read in any order. */
export interface Slices {
  readonly byteLength: number;
  slice(start: number, end?: number): Promise<ArrayBuffer> | ArrayBuffer;
}

export const isBlank = (byte: number): boolean => byte === SPACE || byte === TAB;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
export const utf8 = (bytes: Uint8Array, start = 0, end = bytes.length): string =>
  decoder.decode(bytes.subarray(start, end));

/** Enough of a file to know its kind by, with a character for each byte. */
export const latin1Start = (bytes: Uint8Array): string =>
  String.fromCharCode(...bytes.subarray(0, 512));

/** Where the text goes on after this many lines, which end in LF, CRLF or CR; or its length. */
export function skipLines(bytes: Uint8Array, lines: number): number {
  let end = 0;
  for (let line = 0; line < lines && end < bytes.length; end++)
    if (bytes[end] === LF || (bytes[end] === CR && bytes[end + 1] !== LF)) line++;
  return end;
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export async function allBytes(chunks: Chunks): Promise<Uint8Array<ArrayBuffer>> {
  const parts: Uint8Array[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  return concatBytes(parts);
}

/** The same bytes in chunks of one size, so that nothing depends on how a pipe delivered them. */
export async function* evenChunks(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let parts: Uint8Array[] = [];
  let room = CHUNK_BYTES;
  for await (let chunk of chunks) {
    for (; chunk.length >= room; [parts, room] = [[], CHUNK_BYTES]) {
      const last = chunk.subarray(0, room);
      chunk = chunk.subarray(room);
      yield parts.length === 0 ? last : concatBytes([...parts, last]);
    }
    if (chunk.length > 0) parts.push(chunk);
    room -= chunk.length;
  }
  if (parts.length > 0) yield concatBytes(parts);
}

/** A stream's first chunk, empty if it has none, the whole stream again, and a way to let go of it unread. */
export async function peek(
  given: Chunks,
): Promise<{ first: Uint8Array; chunks: AsyncIterable<Uint8Array>; close(): Promise<unknown> }> {
  const source = evenChunks(given);
  const { done, value } = await source.next();
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      if (!done) yield value;
      yield* source;
    } finally {
      await source.return(undefined);
    }
  }
  return {
    first: done ? new Uint8Array(0) : value,
    chunks: chunks(),
    close: () => source.return(undefined),
  };
}

/** Not every browser's streams are iterable. */
export async function* chunksOfStream<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

export function streamOfChunks(chunks: Chunks): ReadableStream {
  const source = (async function* () {
    yield* chunks;
  })();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await source.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await source.return()),
  });
}

export async function* chunksOfSlices(
  file: Slices,
  start: number,
  end: number,
): AsyncGenerator<Uint8Array> {
  for (let at = start; at < end; at += CHUNK_BYTES)
    yield new Uint8Array(await file.slice(at, Math.min(end, at + CHUNK_BYTES)));
}

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** The bytes that a file says are there, or an error. */
export async function sliceOf(file: Slices, start: number, length: number): Promise<Uint8Array> {
  if (!(start >= 0 && length >= 0 && start + length <= file.byteLength))
    throw new RangeError("it points past its end");
  return new Uint8Array(await file.slice(start, start + length));
}
