// A whole file in bzip2. The library's own stream keeps each block in an array of numbers, which
// for a block of runs takes hundreds of megabytes; so its block decoder is called here.
import bitsOf from "@openpgp/unbzip2-stream/lib/bit_iterator.js";
import bzip2 from "@openpgp/unbzip2-stream/lib/bzip2.js";
import { allBytes, CHUNK_BYTES, type Chunks } from "../bytes/bytes.js";

const BLOCK_UNIT = 100_000;

export async function* unbzip2(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const bytes = await allBytes(chunks);
  const unread = [bytes];
  const bits = bitsOf(() => {
    if (unread.length === 0) throw new Error("it ends too soon");
    return unread.pop() as Uint8Array;
  });
  const full: Uint8Array[] = [];
  let [chunk, length] = [new Uint8Array(CHUNK_BYTES), 0];
  const put = (byte: number): void => {
    chunk[length++] = byte;
    if (length < CHUNK_BYTES) return;
    full.push(chunk);
    [chunk, length] = [new Uint8Array(CHUNK_BYTES), 0];
  };
  while (bits.bytesRead < bytes.length) {
    const block = new Int32Array(BLOCK_UNIT * bzip2.header(bits));
    for (let checksum: number | null = 0; checksum !== null; yield* full.splice(0))
      checksum = bzip2.decompress(bits, put, block, block.length, checksum);
  }
  yield chunk.subarray(0, length);
}
