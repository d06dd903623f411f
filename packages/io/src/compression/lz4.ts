// LZ4's block format, and the two framings of it: its own (version 1.6) and Hadoop's.
import { allBytes, type Chunks, concatBytes, viewOf } from "../bytes/bytes.js";
import type { Checksum } from "./checksums.js";

const FRAME = 0x184d2204;
/** With any value in the last four bits. */
const SKIPPABLE_FRAME = 0x184d2a50;
const FLAG = { dictionary: 1, contentChecksum: 4, contentSize: 8, blockChecksums: 16 };
const LARGEST_BLOCK = 4 << 20;
const MOST_EXPANSION = 255;
const SHORTEST_MATCH = 4;
/** Below this many bytes a loop is quicker than a call. */
const LONG_COPY = 32;

const damaged = (): Error => new Error("its LZ4 data is not valid");

/** Decodes a block to `out`, from `start` on, and returns where it ends. Matches may reach back before `start`. */
export function lz4Block(block: Uint8Array, out: Uint8Array, start = 0): number {
  let [from, to] = [0, start];
  const lengthFrom = (nibble: number): number => {
    let length = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; length += more) more = block[from++];
    return length;
  };
  for (;;) {
    const token = block[from++];
    const literals = lengthFrom(token >> 4);
    if (!(from + literals <= block.length && to + literals <= out.length)) throw damaged();
    if (literals >= LONG_COPY) out.set(block.subarray(from, from + literals), to);
    else for (let i = 0; i < literals; i++) out[to + i] = block[from + i];
    from += literals;
    to += literals;
    if (from === block.length) return to;

    const distance = block[from++] | (block[from++] << 8);
    const end = to + lengthFrom(token & 15) + SHORTEST_MATCH;
    if (!(distance > 0 && distance <= to && end <= out.length)) throw damaged();
    for (; to < end; to++) out[to] = out[to - distance];
  }
}

/** Decodes frames to what `room` gives, which is asked before each block for the most that it may need. Verifies their checksums. */
export function lz4Frames(
  bytes: Uint8Array,
  room: (length: number) => Uint8Array,
  xxHash32: Checksum,
): Uint8Array {
  const view = viewOf(bytes);
  let out = room(0);
  let [at, end] = [0, 0];
  const take = (length: number): Uint8Array => {
    at += length;
    if (at > bytes.length) throw damaged();
    return bytes.subarray(at - length, at);
  };
  const word = (): number => view.getUint32(take(4).byteOffset - bytes.byteOffset, true);
  const verify = (content: Uint8Array): void => {
    if (word() !== xxHash32(content)) throw new Error("an LZ4 checksum does not match");
  };
  while (at < bytes.length) {
    const magic = word();
    if (magic >>> 4 === SKIPPABLE_FRAME >>> 4) {
      take(word());
      continue;
    }
    const flags = bytes[at];
    if (magic !== FRAME || flags >> 6 !== 1 || flags & FLAG.dictionary) throw damaged();
    const descriptor = take(flags & FLAG.contentSize ? 10 : 2);
    if (take(1)[0] !== ((xxHash32(descriptor) >> 8) & 255)) throw damaged();
    const start = end;
    for (let size = word(); size !== 0; size = word()) {
      const block = take(size & 0x7fffffff);
      if (flags & FLAG.blockChecksums) verify(block);
      out = room(end + Math.min(LARGEST_BLOCK, MOST_EXPANSION * block.length));
      // The highest bit marks a block that is stored as it is.
      if (size >>> 31) out.set(block, end);
      end = size >>> 31 ? end + block.length : lz4Block(block, out, end);
    }
    if (flags & FLAG.contentChecksum) verify(out.subarray(start, end));
  }
  return out.subarray(0, end);
}

/** A whole file, which does not say how long its contents are. */
export async function* unlz4(chunks: Chunks): AsyncGenerator<Uint8Array> {
  let out = new Uint8Array(0);
  const room = (length: number): Uint8Array => {
    if (length > out.length) out = concatBytes([out, new Uint8Array(length)]);
    return out;
  };
  const { loadXxHash32 } = await import("./checksums.js");
  yield lz4Frames(await allBytes(chunks), room, await loadXxHash32());
}

/** Parquet's older LZ4 codec: blocks that each follow their two sizes, or from some writers a bare block. */
export function lz4Hadoop(bytes: Uint8Array, out: Uint8Array): number {
  const view = viewOf(bytes);
  const blocks: Uint8Array[] = [];
  let [at, stated] = [0, 0];
  while (at + 8 < bytes.length && stated <= out.length) {
    const next = at + 8 + view.getUint32(at + 4);
    stated += view.getUint32(at);
    blocks.push(bytes.subarray(at + 8, next));
    at = next;
  }
  const framed = at === bytes.length && stated === out.length;
  return (framed ? blocks : [bytes]).reduce((end, block) => lz4Block(block, out, end), 0);
}
