// Undoes a whole file's compression, up to a limit on how far a file may expand.

import { GbtError } from "@gbt/core";
import { refuseUncompiled } from "../bytes/damage.js";

type Expand = (chunks: AsyncIterable<Uint8Array>, name: string) => AsyncIterable<Uint8Array>;

export interface Compression {
  readonly title: string;
  /** Matches its first bytes, read as Latin-1. */
  readonly start: RegExp;
  /** Its decoder serves one file at a time, so it must finish before a reader can open another. */
  readonly exclusive?: boolean;
  load(): Promise<Expand>;
}

/** A file may expand to this many times its size, and this many bytes more. Tables reach about 20 times. */
const MAX_RATIO = 200;
const SPARE_BYTES = 256 * 1024 * 1024;
/** The input is given in pieces that grow from this size, so that what has been used of it is known closely. */
const PIECE_BYTES = 1 << 15;

export function checkExpansion(name: string, stored: number, expanded: number): void {
  if (expanded <= MAX_RATIO * stored + SPARE_BYTES) return;
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `${name} expands past the limit for a compressed file, which is ${MAX_RATIO} times its size and 256 MiB more. If it is meant to, decompress it first.`,
  );
}

export async function* expanded(
  chunks: AsyncIterable<Uint8Array>,
  { title, exclusive, load }: Compression,
  name: string,
  signal?: AbortSignal,
): AsyncGenerator<Uint8Array> {
  let [used, made] = [0, 0];
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks)
      for (let start = 0; start < chunk.length; ) {
        const piece = chunk.subarray(start, start + Math.max(PIECE_BYTES, Math.floor(used / 4)));
        [start, used] = [start + piece.length, used + piece.length];
        yield piece;
      }
  }
  // What is beyond the ratio waits here, since a reader would make several times as much of it.
  const held: Uint8Array[] = [];
  try {
    const expand = await load();
    for await (const chunk of expand(pieces(), name)) {
      signal?.throwIfAborted();
      held.push(chunk);
      made += chunk.length;
      if (made <= MAX_RATIO * used && !exclusive) yield* held.splice(0);
      else checkExpansion(name, used, made);
    }
    yield* held.splice(0);
  } catch (cause) {
    signal?.throwIfAborted();
    if (cause instanceof GbtError) throw cause;
    refuseUncompiled(cause, name);
    throw new GbtError(
      "INVALID_FILE",
      `${name} is a damaged or incomplete ${title} file (${(cause as Error).message}). Copy or download it again.`,
      { cause },
    );
  }
}
