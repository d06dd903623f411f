// Fits labels without a browser to measure them in, and so in whatever font the reader has.
import { printable } from "./text.js";

/** In pixels. A line has room for ideographs, which are taller than Latin letters. */
export const FONT_SIZE = 12;
export const LINE_HEIGHT = 18;

const MOST_LINES = 3;
const ELLIPSIS = "…";

const IDEOGRAPH = /[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7ff\uf900-\ufaff\uff00-\uff60]/u;
/** In ems: no less than in DejaVu Sans and Verdana, the widest of the common fonts. The first that matches counts. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/^[ ',.:;ijlI|/\\]/, 0.36],
  [/^[-!"()[\]frt]/, 0.46],
  [/^[mwMW%@…]/, 1.04],
  [/^[\da-zß-åç-ÿ_$?*{}]/, 0.65],
  [/^[ -ÿ−≤≥]/, 0.85],
  [/^[жмфшщыюæœ]/u, 1],
  [/^[а-џά-ώ]/u, 0.72],
  [IDEOGRAPH, 1.02],
];
/** Of any other letter, or an emoji. */
const WIDEST = 1.3;

/** Each with its accents, and with whatever is joined to it. */
function lettersOf(text: string): string[] {
  return text.match(/.(?:\u200d.|\p{M})*/gsu) ?? [];
}

/** An upper bound, in pixels. */
export function widthOf(text: string): number {
  const ems = lettersOf(text).map(
    (letter) => WIDTHS.find(([kind]) => kind.test(letter))?.[1] ?? WIDEST,
  );
  return FONT_SIZE * ems.reduce((sum, own) => sum + own, 0);
}

/** Breaks between words where it can. Joined, the lines are the text. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  let line: string[] = [];
  let used = 0;
  for (const letter of lettersOf(text)) {
    const own = widthOf(letter);
    if (used + own > width && line.length > 0) {
      const last = line.findLastIndex((at) => /[ _/-]/.test(at) || IDEOGRAPH.test(at));
      lines.push(line.slice(0, last < line.length / 2 ? undefined : last + 1).join(""));
      line = last < line.length / 2 ? [] : line.slice(last + 1);
      used = widthOf(line.join(""));
    }
    line.push(letter);
    used += own;
  }
  return [...lines, line.join("")];
}

/**
 * The lines of each name's label. One that is too long keeps its start, and the place where it
 * first differs from the name most like it. Different names never get the same label.
 */
export function labelsOf(names: readonly string[], width: number, most = MOST_LINES): string[][] {
  const all = names.map((name) => lettersOf(printable(name)));
  const owners = new Map<string, string>();
  return all.map((letters, at) => {
    const shared = Math.max(
      0,
      ...all.map((other) => letters.findIndex((letter, i) => letter !== other[i])),
    );
    for (let copy = 1; ; copy++) {
      const lines = fitted(letters, shared, copy > 1 ? ` (${copy})` : "", width, most);
      const key = lines.join("").trim();
      if (!owners.has(key)) owners.set(key, names[at]);
      if (owners.get(key) === names[at]) return lines;
    }
  });
}

function fitted(
  letters: readonly string[],
  shared: number,
  suffix: string,
  width: number,
  most: number,
): string[] {
  // No letter is narrower than a third of an em.
  for (let kept = Math.min(letters.length, Math.ceil((3 * most * width) / FONT_SIZE)); ; kept--) {
    const head = Math.floor(kept / 3);
    const from = Math.min(Math.max(head, shared - head), letters.length - (kept - head));
    const parts = [
      ...letters.slice(0, head),
      from > head ? ELLIPSIS : "",
      ...letters.slice(from, from + kept - head),
      from + kept - head < letters.length ? ELLIPSIS : "",
    ];
    const lines = wrapped(parts.join("") + suffix, width);
    if (lines.length <= most || kept <= 1) return lines;
  }
}
