// Turns text in any encoding into UTF-8 without a byte-order mark, which is all that the readers see.
import { GbtError, remark, show, showOption, type WarningHandler } from "@gbt/core";
import { type Chunks, concatBytes, utf8 } from "../bytes/bytes.js";
import { type Expected, encodingOf, SAMPLED_BYTES } from "./detect-encoding.js";

const HIGH_BITS = 0x80808080;
const UTF8_MARK = [0xef, 0xbb, 0xbf];
const REPLACEMENT = "\uFFFD";

/** Whether every byte is from 1 to 127. */
export function isAscii(bytes: Uint8Array): boolean {
  const start = Math.min(bytes.length, -bytes.byteOffset & 3);
  const count = (bytes.length - start) >> 2;
  const words = count > 0 ? new Int32Array(bytes.buffer, bytes.byteOffset + start, count) : [];
  let bits = 0;
  // Taking one from a zero byte sets its high bit.
  for (let at = 0; at < count; at++) bits |= words[at] | (words[at] - 0x01010101);
  for (let at = 0; at < start; at++) bits |= bytes[at] | (bytes[at] - 1);
  for (let at = start + 4 * count; at < bytes.length; at++) bits |= bytes[at] | (bytes[at] - 1);
  return (bits & HIGH_BITS) === 0;
}

/** Refuses whole lines, the first of which has this number, unless they are UTF-8 text. */
export function checkUtf8(bytes: Uint8Array, name: string, firstLine: number): void {
  if (isAscii(bytes)) return;
  try {
    if (!new TextDecoder("utf-8", { fatal: true }).decode(bytes).includes("\0")) return;
  } catch {
    // Its line is found below.
  }
  const bad = utf8(bytes)
    .split(/\r\n|\r|\n/)
    .findIndex((line) => line.includes(REPLACEMENT) || line.includes("\0"));
  throw new GbtError(
    "INVALID_FILE",
    `At ${name}, line ${firstLine + bad}, the text is not UTF-8${bytes.includes(0) ? ": it has a zero byte, as UTF-16 does" : ""}. Save the file in that encoding, or name its own with ${showOption("encoding")}.`,
  );
}

/** The length of the UTF-8 byte-order mark that some bytes start with, if they do. */
export const markLength = (bytes: Uint8Array): number =>
  UTF8_MARK.every((byte, at) => bytes[at] === byte) ? UTF8_MARK.length : 0;

/** Text as UTF-8. ASCII is passed on as it is, and the first bytes that are not ASCII decide for the rest. */
export async function* asUtf8(
  chunks: Chunks,
  name: string,
  { encoding, ...expected }: Expected & { encoding?: string },
  warn: WarningHandler,
): AsyncGenerator<Uint8Array> {
  let decoder = encoding === undefined ? undefined : decoderFor(encoding);
  let first = true;
  const encoder = new TextEncoder();
  const convert = (bytes: Uint8Array, more: boolean): Uint8Array => {
    if (!decoder || decoder.encoding === "utf-8")
      return bytes.subarray(first ? markLength(bytes) : 0);
    try {
      // Unless it is told to stream, Node 20 reads Windows-1252 as Latin-1.
      return encoder.encode(
        decoder.decode(bytes, { stream: true }) + (more ? "" : decoder.decode()),
      );
    } catch {
      throw new GbtError(
        "INVALID_FILE",
        `${name} is not valid ${decoder.encoding}. Name its own with ${showOption("encoding")}, or save it as UTF-8.`,
      );
    }
  };
  const settle = async (bytes: Uint8Array, ended: boolean): Promise<void> => {
    decoder = decoderFor(await encodingOf(bytes, ended, expected));
    if (decoder.encoding !== "utf-8" && decoder.encoding !== expected.usual)
      remark(
        warn,
        "ENCODING",
        `${name} is read as ${decoder.encoding}. If it is not, name its own with ${showOption("encoding")}.`,
      );
  };

  /** From the first chunk that is not ASCII, until there is enough to go by. */
  let held: Uint8Array = new Uint8Array(0);
  for await (let chunk of chunks) {
    if (!decoder && (held.length > 0 || !isAscii(chunk))) {
      held = held.length > 0 ? concatBytes([held, chunk]) : chunk;
      if (held.length < SAMPLED_BYTES) continue;
      await settle(held, false);
      [chunk, held] = [held, new Uint8Array(0)];
    }
    yield convert(chunk, true);
    first = false;
  }
  if (held.length > 0) await settle(held, true);
  yield convert(held, false);
}

export function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("encoding")} must be a name such as "utf-8", "windows-1250" or "shift_jis", but it is ${show(encoding)}.`,
    );
  }
}
