// The texts that find a category, for languages that can only look text up in a list.
import type { Feature } from "@gbt/core";
import { codeOf, valueSpelled } from "@gbt/model/internal";

/** Half of a surrogate pair, which UTF-8 cannot hold. */
export const LONE_SURROGATE = /\p{Cs}/u;

/** The code of a category that training never saw. */
export const UNSEEN = -1;

/** All that every engine's lower case does alike. */
export function asciiLower(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** What the model makes of a text: a code, −1 for an unseen category, or NaN for a missing one. */
export function codeOfText(feature: Feature, missing: readonly string[], text: string): number {
  return missing.includes(text) ? NaN : codeOf(feature, text);
}

/** How programs write the numbers and booleans that the categories and the missing words spell, each with its code. */
export function valueSpellings(feature: Feature, missing: readonly string[]): [string, number][] {
  const { categories = [] } = feature;
  const isMissing = (value: number | boolean): boolean =>
    missing.some((word) => valueSpelled(word) === value);
  return [...categories, ...missing].flatMap((category) => {
    const value = valueSpelled(category);
    if (value === undefined) return [];
    const text = String(value);
    const texts =
      typeof value === "boolean"
        ? [text, text.toUpperCase(), text[0].toUpperCase() + text.slice(1)]
        : [text, ...(/^-?\d+$/.test(text) ? [`${text}.0`] : [])];
    return texts.map((own): [string, number] => {
      const found = codeOfText(feature, missing, own);
      return [own, isMissing(value) ? NaN : found < 0 ? codeOf(feature, value) : found];
    });
  });
}
