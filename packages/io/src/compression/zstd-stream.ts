// A whole file in ZSTD (RFC 8878). The library's streaming call neither waits for input nor reports
// a failure, so it is given one block at a time: a block that it does not finish in one step is damaged.
import { ZSTDDecoder } from "zstddec/stream";
import { concatBytes, viewOf } from "../bytes/bytes.js";
import { exactly, takerOf } from "../bytes/take.js";

const FRAME = 0xfd2fb528;
/** With any value in the last four bits. */
const SKIPPABLE_FRAME = 0x184d2a50;
const REPEATED_BYTE = 1;

/** Each frame's header, its blocks and its checksum. */
async function* partsOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const take = takerOf(chunks);
  for (let start = await take(4); start.length > 0; start = await take(4)) {
    const magic = start.length === 4 ? viewOf(start).getUint32(0, true) : 0;
    if (magic >>> 4 === SKIPPABLE_FRAME >>> 4) {
      await exactly(take, viewOf(await exactly(take, 4)).getUint32(0, true));
      continue;
    }
    if (magic !== FRAME) throw new Error("something else follows its end");
    const [flags] = await exactly(take, 1);
    const single = (flags >> 5) & 1;
    const length = 1 - single + [0, 1, 2, 4][flags & 3] + [single, 2, 4, 8][flags >> 6];
    yield concatBytes([start, Uint8Array.of(flags), await exactly(take, length)]);
    for (let last = 0; !last; ) {
      const header = await exactly(take, 3);
      const bits = header[0] | (header[1] << 8) | (header[2] << 16);
      last = bits & 1;
      const size = ((bits >> 1) & 3) === REPEATED_BYTE ? 1 : bits >> 3;
      yield concatBytes([header, await exactly(take, size)]);
    }
    if (flags & 4) yield await exactly(take, 4);
  }
}

export async function* unzstd(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  const waiting: Uint8Array[] = [];
  const steps = decoder.decodeStreaming(
    (function* () {
      while (waiting.length > 0) yield waiting.pop() as Uint8Array;
    })(),
  );
  const damaged = (): Error => new Error("its data is not valid, or does not match its checksum");
  try {
    for await (const part of partsOf(chunks)) {
      waiting.push(part);
      const { value } = steps.next();
      if (waiting.pop()) throw damaged();
      yield value;
    }
    if (!steps.next().done) throw damaged();
  } finally {
    try {
      // With no more input it frees its memory, and then objects if a frame is unfinished.
      steps.next();
    } catch {}
  }
}
