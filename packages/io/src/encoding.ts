// Turns text in any encoding into UTF-8 without a byte-order mark, which is all that the readers see.
import { GbtError, type Schema, type WarningHandler } from "@gbt/core";
import { remark, show, showOption } from "@gbt/core/internal";
import { type Chunks, joined, utf8 } from "./bytes.js";

const HIGH_BITS = 0x80808080;
const UTF8_MARK = [0xef, 0xbb, 0xbf];
/** What the detector may choose. In a few words, it would mistake Windows-1252 for the other Latin code pages. */
const LEGACY = ["windows-1252", "windows-1251", "Shift_JIS", "GB18030", "EUC-KR"];
const DETECTED = ["UTF-8", "UTF-16LE", "UTF-16BE", "ISO-8859-1", ...LEGACY];
/** Its confidence in an encoding that the bytes merely fit. */
const NO_EVIDENCE = 10;
/** Words that are not ASCII are gathered from this much text, up to this many bytes of them. */
const SAMPLED_BYTES = 1 << 21;
const SAMPLED_WORD_BYTES = 1 << 15;
/** The detector is given this much of them, so many times, since it is sure of UTF-8 from four characters on. */
const SAMPLE = { bytes: 256, times: 4 };
const COMPARED_WORDS = 20;
/** The later bytes of a character are never below this one, but for GB18030's rare ones. */
const AT_SIGN = 0x40;
const COMMA = 0x2c;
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

/** What a model says of a file that is not plainly Unicode. */
interface Expected {
  /** The encoding that it remembers. */
  readonly usual?: string;
  readonly schema?: Schema;
}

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

async function encodingOf(
  bytes: Uint8Array,
  ended: boolean,
  { usual, schema }: Expected,
): Promise<string> {
  const wide = schema && spellingOfHeader(bytes, schema);
  if (wide) return wide;
  const { analyse } = await import("chardet");
  const words = wordsOf(bytes, ended);
  const match = analyse(sampleOf(words)).find(
    ({ name, confidence }) => DETECTED.includes(name) && confidence > NO_EVIDENCE,
  );
  const { encoding } = decoderFor(match?.name ?? "windows-1252");
  if (encoding.startsWith("utf")) return encoding;
  const known = usual && !usual.startsWith("utf") ? usual : schema && spelling(words, schema);
  const chosen = known ?? encoding;
  // A mixture with UTF-8 is refused at its line, and not garbled. So is another script than Latin.
  const inUtf8 = words.filter((word) => !utf8(word).includes(REPLACEMENT)).length;
  if (chosen !== "windows-1252") return 2 * inUtf8 > words.length ? "utf-8" : chosen;
  return inUtf8 > 0 || (!known && 2 * words.filter(isOtherScript).length > words.length)
    ? "utf-8"
    : chosen;
}

/** Most letters of a Latin word have no accent. */
function isOtherScript(word: Uint8Array): boolean {
  const high = word.filter((byte) => byte >= 0x80).length;
  return high > 3 ? 2 * high >= word.length : high > 1 && high === word.length;
}

/** UTF-16 needs no byte-order mark if it spells a column of the model. */
function spellingOfHeader(bytes: Uint8Array, { features }: Schema): string | undefined {
  const start = bytes.subarray(0, SAMPLED_WORD_BYTES);
  return ["utf-16le", "utf-16be"].find((encoding) => {
    const text = start.includes(0) && new TextDecoder(encoding).decode(start);
    return text && features.some(({ name }) => text.includes(name));
  });
}

/** The encoding in which words are the model's own. A few rows to score give the detector less to go by than training did. */
function spelling(words: readonly Uint8Array[], { features }: Schema): string | undefined {
  const known = features.map(({ name, categories = [] }) => `${name},${categories}`).join();
  const counts = LEGACY.map((encoding) => {
    const decoder = new TextDecoder(encoding);
    const decode = (word: Uint8Array): string =>
      decoder.decode(word, { stream: true }) + decoder.decode();
    return words.slice(0, COMPARED_WORDS).filter((word) => known.includes(decode(word))).length;
  });
  const most = Math.max(...counts);
  return most > 0 ? LEGACY[counts.indexOf(most)] : undefined;
}

/** The first distinct words that are not ASCII. A table's numbers and repeats would drown them. */
function wordsOf(bytes: Uint8Array, ended: boolean): Uint8Array[] {
  const words = new Map<string, Uint8Array>();
  for (let at = 0, seen = 0; at < bytes.length && seen < SAMPLED_WORD_BYTES; at++) {
    if (bytes[at] < 0x80) continue;
    let start = at;
    while (bytes[start - 1] >= AT_SIGN) start--;
    while (bytes[at] >= AT_SIGN) at++;
    if (at === bytes.length && !ended) break;
    const word = bytes.subarray(start, at);
    words.set(word.subarray(0, SAMPLE.bytes).join(), word);
    seen += word.length;
  }
  return [...words.values()];
}

function sampleOf(words: readonly Uint8Array[]): Uint8Array {
  const comma = Uint8Array.of(COMMA);
  const text = joined(words.flatMap((word) => [word, comma]));
  let end = SAMPLE.bytes;
  // Not within a character of UTF-8.
  while (text[end] >> 6 === 0b10 && end < SAMPLE.bytes + 3) end++;
  return joined(Array(SAMPLE.times).fill(text.subarray(0, end)));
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
