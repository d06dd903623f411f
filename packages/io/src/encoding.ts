// Turns text in any encoding into UTF-8 without a byte-order mark, which is all that the readers see.
import { GbtError, type WarningHandler } from "@gbt/core";
import { remark, show, showOption } from "@gbt/core/internal";
import { type Chunks, joined, utf8 } from "./bytes.js";

const HIGH_BITS = 0x80808080;
const LONGEST_SEQUENCE = 4;
export const UTF8_MARK_BYTES = 3;
const REPLACEMENT = "\uFFFD";

export function isAscii(bytes: Uint8Array): boolean {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let [bits, at] = [0, 0];
  for (const end = bytes.length - 3; at < end; at += 4) bits |= view.getInt32(at, true);
  for (; at < bytes.length; at++) bits |= bytes[at];
  return (bits & HIGH_BITS) === 0;
}

/** Refuses whole lines, the first of which has this number, unless they are UTF-8 text. */
export function checkUtf8(bytes: Uint8Array, name: string, firstLine: number): void {
  if (isAscii(bytes) && !bytes.includes(0)) return;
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
    `At ${name}, line ${firstLine + bad}, the text is not UTF-8. Save the file in that encoding, or name its own with ${showOption("encoding")}.`,
  );
}

/** By its byte-order mark, or by the zero bytes of the Latin letters that it starts with. */
export function encodingByStart([a, b, c, d]: Uint8Array): string | undefined {
  if (a === 0xef && b === 0xbb && c === 0xbf) return "utf-8";
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  return (a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d) ? "utf-16be" : undefined;
}

/** For the first bytes that are not ASCII. Any valid sequence makes it UTF-8, in which the rest is then refused. */
function encodingByContents(bytes: Uint8Array): string {
  return /[^\0-\x7f\uFFFD]/.test(utf8(bytes)) ? "utf-8" : "windows-1252";
}

export async function* asUtf8(
  chunks: Chunks,
  name: string,
  declared: string | undefined,
  warn: WarningHandler,
): AsyncGenerator<Uint8Array> {
  let decoder = declared === undefined ? undefined : decoderFor(declared);
  let first = true;
  /** Held back while it ends in what may be the start of a sequence. */
  let undecided: Uint8Array | undefined;
  const settle = (encoding: string): TextDecoder => {
    if (encoding !== "utf-8")
      remark(
        warn,
        "ENCODING",
        `${name} is read as ${encoding}. If it is not, name its own with ${showOption("encoding")}.`,
      );
    return decoderFor(encoding);
  };
  const encoder = new TextEncoder();
  const convert = (bytes: Uint8Array | undefined, { encoding }: TextDecoder): Uint8Array => {
    try {
      return encoder.encode(decoder?.decode(bytes, { stream: bytes !== undefined }));
    } catch {
      throw new GbtError(
        "INVALID_FILE",
        `${name} is not valid ${encoding}. Name its own with ${showOption("encoding")}, or save it as UTF-8.`,
      );
    }
  };

  for await (let chunk of chunks) {
    const marked = first ? encodingByStart(chunk) : undefined;
    first = false;
    if (marked) decoder ??= settle(marked);
    if (marked === "utf-8") chunk = chunk.subarray(UTF8_MARK_BYTES);
    if (!decoder && (undecided || !isAscii(chunk))) {
      if (undecided) chunk = joined([undecided, chunk]);
      undecided = isAscii(chunk.subarray(0, -LONGEST_SEQUENCE)) ? chunk : undefined;
      if (undecided) continue;
      decoder = settle(encodingByContents(chunk));
    }
    yield !decoder || decoder.encoding === "utf-8" ? chunk : convert(chunk, decoder);
  }
  if (undecided) decoder = settle(encodingByContents(undecided));
  if (decoder && decoder.encoding !== "utf-8")
    yield joined([convert(undecided, decoder), convert(undefined, decoder)]);
  else if (undecided) yield undecided;
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("encoding")} must be a name such as "utf-8", "windows-1250" or "shift_jis", but it is ${show(encoding)}.`,
    );
  }
}
