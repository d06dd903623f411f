// A whole file in xz. The library stops after one stream, though a file may have several in a row.
import xz from "xz-decompress";
import { allBytes, type Chunks, chunksOfStream, streamOfChunks, viewOf } from "../bytes/bytes.js";

const HEADER = [0xfd, 0x37, 0x7a, 0x58, 0x5a, 0x00];
const FOOTER = 0x595a;
/** A stream's length is a multiple of this, as is the number of zeros that may follow it. */
const ALIGNMENT = 4;
const EMPTY_MODULE = Uint8Array.of(0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

/** Where each stream but the first starts: at a header, after a footer and any padding. */
function* laterStarts(bytes: Uint8Array): Generator<number> {
  const view = viewOf(bytes);
  let afterFooter = false;
  for (let at = 0; at + ALIGNMENT <= bytes.length; at += ALIGNMENT) {
    if (afterFooter && HEADER.every((byte, i) => bytes[at + i] === byte)) yield at;
    const word = view.getUint32(at);
    if (word !== 0) afterFooter = (word & 0xffff) === FOOTER;
  }
  if (!afterFooter) throw new Error("it ends too soon, or something else follows its end");
}

export async function* unxz(chunks: Chunks): AsyncGenerator<Uint8Array> {
  // If the host will not compile the decoder, this says so. On Cloudflare Workers, the library would not.
  await WebAssembly.compile(EMPTY_MODULE);
  const bytes = await allBytes(chunks);
  const starts = [0, ...laterStarts(bytes)];
  for (const [index, start] of starts.entries()) {
    const stream = streamOfChunks([bytes.subarray(start, starts[index + 1])]);
    yield* chunksOfStream(new xz.XzReadableStream(stream));
  }
}
