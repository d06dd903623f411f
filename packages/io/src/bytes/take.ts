// Reads a stream by lengths, for formats that say how long their next part is.
import { type Chunks, concatBytes } from "./bytes.js";

/** Takes up to so many bytes, fewer only at the end. */
export type Take = (length: number) => Promise<Uint8Array>;

export function takerOf(chunks: Chunks): Take {
  const source = (async function* () {
    yield* chunks;
  })();
  let held: Uint8Array = new Uint8Array(0);
  return async (length) => {
    const parts = [held.subarray(0, length)];
    held = held.subarray(length);
    for (let lacking = length - parts[0].length; lacking > 0; ) {
      const { done, value } = await source.next();
      if (done) break;
      parts.push(value.subarray(0, lacking));
      held = value.subarray(lacking);
      lacking -= value.length;
    }
    return parts.length === 1 ? parts[0] : concatBytes(parts);
  };
}

export async function exactly(take: Take, length: number): Promise<Uint8Array> {
  const bytes = await take(Math.max(0, length));
  if (bytes.length !== length) throw new RangeError("it ends too soon");
  return bytes;
}
