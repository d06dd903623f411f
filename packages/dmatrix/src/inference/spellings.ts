// Which different texts are one category or class, and how that one is spelled.

import { type Feature, remark, show, showColumn, showOption, type WarningHandler } from "@gbt/core";
import { categoryCode } from "@gbt/model";
import { categoryKey } from "@gbt/model/internal";

/** Orders text by code point, which `<` does not do beyond the basic plane. */
function byCodePoint(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    if (a[i] !== b[i]) return (a.codePointAt(i) as number) - (b.codePointAt(i) as number);
  }
  return a.length - b.length;
}

/**
 * One spelling for each set of texts that look alike, or if `caseless` differ only in letter case:
 * the commonest. They follow code-point order, so they do not depend on the order of the rows.
 */
export function spellingsOf(
  column: string,
  texts: ReadonlyMap<string, number>,
  caseless: boolean,
  warn: WarningHandler,
): string[] {
  const alike = new Map<string, { text: string; count: number }>();
  for (const [text, count] of texts) {
    const key = categoryKey(text);
    const known = alike.get(key) ?? { text, count: 0 };
    const preferred = text === key || (known.text !== key && byCodePoint(text, known.text) < 0);
    alike.set(key, { text: preferred ? text : known.text, count: known.count + count });
  }

  const chosen = new Map<string, { text: string; count: number }>();
  let merged: string | undefined;
  for (const [key, spelling] of [...alike].sort(([a], [b]) => byCodePoint(a, b))) {
    const folded = categoryKey(key, caseless);
    const earlier = chosen.get(folded);
    if (earlier) merged ??= `${show(earlier.text)} and ${show(spelling.text)}`;
    if (earlier && earlier.count >= spelling.count) continue;
    // Deleted first, so that it takes its own place in the order.
    chosen.delete(folded);
    chosen.set(folded, spelling);
  }
  if (merged) {
    remark(
      warn,
      "CATEGORIES",
      `In column ${showColumn(column)}, values that differ only in letter case, such as ${merged}, are one. ` +
        `To keep them apart, list it in ${showOption("categorical")}.`,
    );
  }
  return Array.from(chosen.values(), ({ text }) => text);
}

/** The texts that are none of a feature's categories: the first spelling of each. */
export function newSpellings(feature: Feature, texts: readonly string[]): string[] {
  const added = new Map<string, string>();
  for (const text of texts) {
    const key = categoryKey(text, feature.caseless);
    if (categoryCode(feature, text) < 0 && !added.has(key)) added.set(key, text);
  }
  return [...added.values()];
}
