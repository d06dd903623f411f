// Splits text into hashed words and runs of characters. The rule names its own characters, since what
// an engine takes for a letter depends on its version of Unicode.

/** Latin, Greek, Cyrillic, kana and the full-width forms, whose case and composition no version changes. */
const FOLDED = /[^\u0530-\u1dff\u2000-\u303f\u3100-\ufeff\ufff0-\uffff]+/g;
/** A word is a run of anything but spaces and the common scripts' punctuation. ! and ? are words too. */
const WORD =
  /[!?]|[\da-z\u00c0-\u060b\u0620-\u06d3\u06d5-\u0963\u0966-\u1fff\u2070-\u2fff\u3005\u3040-\uffff]+/g;
/** From here on come scripts without spaces, in which one character says much; and emoji. */
export const FIRST_UNSPACED = 0x2600;
/** Keys are whole numbers of 24 bits. */
const KEY_SHIFT = 8;

/** One step of FNV-1a, with the high bits folded back. */
export function mixHash(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x0100_0193);
  return product ^ (product >>> 15);
}

export function keyOf(hash: number): number {
  return Math.imul(hash, 0x9e37_79b1) >>> KEY_SHIFT;
}

const folded = (text: string): string =>
  text.replace(FOLDED, (run) => run.normalize("NFKC").toLowerCase());

export function keyOfTag(written: string): number {
  const tag = folded(written);
  let hash = 1;
  for (let at = 0; at < tag.length; at++) hash = mixHash(hash, tag.charCodeAt(at));
  return keyOf(hash);
}

export function wordsIn(text: string): string[] {
  return folded(text).match(WORD) ?? [];
}

/** Of the whole text, each word, each two in a row, and each three characters of a word, its ends counting as spaces. */
export function keysIn(text: string): Set<number> {
  const keys = new Set<number>();
  let [whole, before] = [1, 2];
  for (const word of wordsIn(text)) {
    let [hash, one, two] = [3, 0, 0];
    for (let at = 0; at <= word.length; at++) {
      const code = word.charCodeAt(at) || 0;
      if (at > 0) keys.add(keyOf(mixHash(two, code)));
      two = mixHash(one, code);
      one = mixHash(0, code);
      if (code >= FIRST_UNSPACED) keys.add(keyOf(one)).add(keyOf(~two));
      hash = mixHash(hash, code);
    }
    keys.add(keyOf(hash)).add(keyOf(mixHash(~before, hash)));
    before = hash;
    whole = mixHash(whole, hash);
  }
  return keys.add(keyOf(whole));
}
