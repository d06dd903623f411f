// Turns text in any encoding into UTF-8 without a byte-order mark, which is all that the readers see.
import { GbtError, type WarningHandler } from "@gbt/core";
import { remark, show, showOption } from "@gbt/core/internal";
import { type Chunks, joined, LF, utf8 } from "./bytes.js";

const HIGH_BITS = 0x80808080;
const UTF8_MARK = [0xef, 0xbb, 0xbf];
/** What is detected. Each further one would be mistaken for Windows-1252 in some short files. */
const DETECTED = [
  ...["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"],
  ...[1250, 1251, 1252, 1253, 1254].map((page) => `windows-${page}`),
  ...["cp932", "cp949", "gb18030"],
];
/** The detector's names that are not TextDecoder's. */
const LABELS: Readonly<Record<string, string>> = {
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp932: "shift_jis",
  cp949: "euc-kr",
};
/** The detector is given the first words that are not ASCII, from this much text. */
const SAMPLED_BYTES = 1 << 21;
const SAMPLED_WORD_BYTES = 1 << 15;
/** The later bytes of a character are never below this one, but for GB18030's rare ones. */
const AT_SIGN = 0x40;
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

/**
 * Text as UTF-8. ASCII is passed on as it is, and the first bytes that are not ASCII decide for the rest.
 * An encoding that is `usual` is taken unless they are plainly Unicode.
 */
export async function* asUtf8(
  chunks: Chunks,
  name: string,
  { encoding, usual }: { encoding?: string; usual?: string },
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
    decoder = decoderFor(await encodingOf(bytes, ended, usual));
    if (decoder.encoding !== "utf-8" && decoder.encoding !== usual)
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
      held = held.length > 0 ? joined([held, chunk]) : chunk;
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

const isHigh = (byte: number): boolean => byte > 0x7f;
/** Whether text starts with the zero bytes that UTF-16 gives Latin letters. */
const isWide = (start: Uint8Array): boolean => start.subarray(0, 4).includes(0);

async function encodingOf(bytes: Uint8Array, ended: boolean, usual?: string): Promise<string> {
  const { detect } = await import("jschardet");
  const words = wordsOf(bytes, ended);
  // The detector goes by pairs of letters, which a table's numbers and repeats would drown.
  const sample = isWide(bytes)
    ? headerOf(bytes)
    : `${isHigh(bytes[0]) ? "" : ","}${[...words.keys()].join()},`;
  const found = (detect(sample, { detectEncodings: DETECTED }).encoding ?? "utf-8").toLowerCase();
  const label = found === "utf-16" && bytes[0] === 0xfe ? "utf-16be" : (LABELS[found] ?? found);
  if (label.startsWith("utf")) return label;
  // A mixture with UTF-8 is refused at its line, and not garbled.
  const inUtf8 = [...words.values()].filter((word) => !utf8(word).includes(REPLACEMENT)).length;
  const chosen = usual && !usual.startsWith("utf") ? usual : label;
  return inUtf8 > (chosen === "windows-1252" ? 0 : words.size / 2) ? "utf-8" : chosen;
}

/** The first distinct words that are not ASCII, by a string with a character for each byte. */
function wordsOf(bytes: Uint8Array, ended: boolean): Map<string, Uint8Array> {
  const words = new Map<string, Uint8Array>();
  for (let at = 0, seen = 0; at < bytes.length && seen < SAMPLED_WORD_BYTES; at++) {
    if (!isHigh(bytes[at])) continue;
    let start = at;
    while (bytes[start - 1] >= AT_SIGN) start--;
    while (bytes[at] >= AT_SIGN) at++;
    if (at === bytes.length && !ended) break;
    const word = bytes.subarray(start, at);
    words.set(Array.from(word, (byte) => String.fromCharCode(byte)).join(""), word);
    seen += word.length;
  }
  return words;
}

/** About the first line of UTF-16 text, which has more letters than the others. */
function headerOf(bytes: Uint8Array): Uint8Array {
  const end = bytes.indexOf(LF, 10);
  return bytes.subarray(0, end < 0 ? SAMPLED_BYTES : end & ~1);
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
