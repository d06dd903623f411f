// Which encoding a file is in, by the detector and by the words of the model that is to score it.
import type { Schema } from "@gbt/core";
import { concatBytes, utf8 } from "../bytes/bytes.js";

/** What the detector may choose. In a few words, it would mistake Windows-1252 for the other Latin code pages. */
const LEGACY = ["windows-1252", "windows-1251", "Shift_JIS", "GB18030", "EUC-KR"];
const DETECTED = ["UTF-8", "UTF-16LE", "UTF-16BE", "ISO-8859-1", ...LEGACY];
/** Its confidence in an encoding that the bytes merely fit. */
const NO_EVIDENCE = 10;
/** Words that are not ASCII are gathered from this much text, up to this many bytes of them. */
export const SAMPLED_BYTES = 1 << 21;
const SAMPLED_WORD_BYTES = 1 << 15;
/** The detector is given this much of them, so many times, since it is sure of UTF-8 from four characters on. */
const SAMPLE = { bytes: 256, times: 4 };
const COMPARED_WORDS = 20;
/** The later bytes of a character are never below this one, but for GB18030's rare ones. */
const AT_SIGN = 0x40;
const COMMA = 0x2c;

/** What a model says of a file that is not plainly Unicode. */
export interface Expected {
  /** The encoding that it remembers. */
  readonly usual?: string;
  readonly schema?: Schema;
}

/** `ended` says whether the bytes run to the end of the file. */
export async function encodingOf(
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
  const { encoding } = new TextDecoder(match?.name ?? "windows-1252");
  if (encoding.startsWith("utf")) return encoding;
  const known = usual && !usual.startsWith("utf") ? usual : schema && spelling(words, schema);
  const chosen = known ?? encoding;
  const inUtf8 = words.filter((word) => !utf8(word).includes("\uFFFD")).length;
  const latin = chosen === "windows-1252";
  const mixed = inUtf8 > (latin ? 0 : words.length / 2);
  const untold = latin && !known && 2 * words.filter(isOtherScript).length > words.length;
  // As UTF-8, such text is refused at its line, and not garbled.
  return mixed || untold ? "utf-8" : chosen;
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
  const text = concatBytes(words.flatMap((word) => [word, comma]));
  let end = SAMPLE.bytes;
  // Not within a character of UTF-8.
  while (text[end] >> 6 === 0b10 && end < SAMPLE.bytes + 3) end++;
  return concatBytes(Array(SAMPLE.times).fill(text.subarray(0, end)));
}
