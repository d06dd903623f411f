// What finds a category, for languages that must list it.
import type { Feature } from "@gbt/core";
import { categoryCode } from "@gbt/model";
import { categoryKey, valueSpelled } from "@gbt/model/internal";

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
  return missing.includes(text) ? NaN : categoryCode(feature, text);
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
      return [own, isMissing(value) ? NaN : found < 0 ? categoryCode(feature, value) : found];
    });
  });
}

/** The finite numbers and the booleans that find a category. */
export function categoryValues(feature: Feature): (number | boolean)[] {
  return (feature.categories ?? [])
    .flatMap((category) => valueSpelled(category) ?? [])
    .filter((value) => Number.isFinite(+value) && categoryCode(feature, value) >= 0);
}

/** For a language that can trim and fold text, but not compose accents: what each category may then look like. */
export function keySpellings({ categories = [], caseless }: Feature): string[] {
  return categories.flatMap((category) => {
    const key = categoryKey(category, caseless);
    return [key, key.normalize("NFD"), category.trim()];
  });
}

/** For a language that cannot even do that: the usual cases, accents and paddings of a category. */
export function likelySpellings(category: string): string[] {
  const [plain, lower] = [categoryKey(category), categoryKey(category, true)];
  const capitalised = [/^./u, /(?<!\p{L})./gu].map((start) =>
    lower.replace(start, (own) => own.toUpperCase()),
  );
  const texts = [
    plain,
    lower,
    lower.toUpperCase(),
    ...capitalised,
    plain.normalize("NFD"),
    plain.replaceAll(" ", "\u00a0"),
  ];
  return [
    category,
    ...[...new Set(texts)].flatMap((text) => [text, ` ${text}`, `${text} `, ` ${text} `]),
  ];
}
