// What one cell means. Single rows and whole tables share these rules, so they predict alike.
import { checkType, type Feature } from "@gbt/core";
import { dateText } from "./dates.js";

/** `null`, `undefined`, NaN and the empty string are missing. Zero is a value. */
export type Cell = number | bigint | string | boolean | Date | null | undefined;

/** The code that stands for a category unseen in training. */
const UNSEEN = -1;

export function isBlank(cell: unknown): boolean {
  return cell === null || cell === undefined || cell === "" || Number.isNaN(cell);
}

export function isSeen(code: number, levels: number): boolean {
  return code >= 0 && code < levels && Number.isInteger(code);
}

/** The number or boolean that some text spells, if any. */
export function valueSpelled(text: string): number | boolean | undefined {
  if (/^(true|false)$/i.test(text)) return text.length === "true".length;
  return /^[+-]?[\d.]+(e[+-]?\d+)?$/i.test(text) && !Number.isNaN(+text) ? +text : undefined;
}

type Categories = Pick<Feature, "categories" | "caseless">;

const codeBooks = new WeakMap<Categories, Map<Cell, number>>();

/** How pandas and spreadsheets write a whole number or a boolean that was written otherwise before. */
const RESPELLED = /^(-?\d+\.0+|[1-9]\d{0,14}|0|true|false)$/i;

/** What texts have in common if they are one category: trimmed, with accents composed and no-break spaces plain. */
export function categoryKey(text: string, caseless?: boolean): string {
  return (caseless ? text.toLowerCase() : text).normalize().replaceAll("\u00a0", " ").trim();
}

/**
 * What else finds a category, besides its own text: the number or boolean that it spells, and its
 * key. Each finds nothing if it could mean several.
 */
function aliasesOf({ categories = [], caseless }: Categories): Map<Cell, number> {
  const aliases = new Map<Cell, number>();
  categories.forEach((category, code) => {
    for (const alias of [valueSpelled(category) ?? "", categoryKey(category, caseless)])
      if (alias !== category && alias !== "")
        aliases.set(alias, aliases.has(alias) ? UNSEEN : code);
  });
  return aliases;
}

/**
 * The code of the category that a cell names, however it is spelled; −1 if it is unseen. The empty
 * string gives NaN, for missing, unless another library made a category of it.
 */
export function categoryCode(feature: Categories, cell: Cell): number {
  let codes = codeBooks.get(feature);
  if (!codes) {
    codes = aliasesOf(feature);
    for (const [code, category] of feature.categories?.entries() ?? []) codes.set(category, code);
    codeBooks.set(feature, codes);
  }
  const text = cell instanceof Date ? dateText(cell) : String(cell);
  return (
    codes.get(text) ??
    codes.get(RESPELLED.test(text) ? valueSpelled(text) : cell) ??
    (text === "" ? NaN : (codes.get(categoryKey(text, feature.caseless)) ?? UNSEEN))
  );
}

/**
 * The decimals, dates, durations and UUIDs of database drivers are objects that spell themselves.
 * Gives the number or the text of such a one, and anything else as it is.
 */
export function unwrapped(value: unknown): unknown {
  if (!(value instanceof Object) || value instanceof Date || Symbol.iterator in value) return value;
  const text = `${value}`;
  if (/^-?(\d{1,15}|\d+\.\d+)$/.test(text)) return +text;
  return /^(-?P?T?\d|[\da-f-]{36}$)/.test(text) ? text : value;
}

/** LightGBM writes a name's spaces as underscores. */
export function underscored(name: string): string {
  return name.replaceAll(" ", "_");
}

/** Whether a cell is one of the declared words, or the same float32 as one that is a number. */
export function isDeclaredMissing(words: readonly string[], cell: Cell): boolean {
  if (typeof cell !== "number") return words.includes(String(cell));
  return words.some(
    (word) => Math.fround(Number(word)) === Math.fround(cell) && word.trim() !== "",
  );
}

/** The `missing` option as distinct words, if it has any. NaN, XGBoost's default, is missing anyway. */
export function missingWords(value: unknown = []): readonly string[] | undefined {
  const words = [value]
    .flat()
    .filter((word) => !Number.isNaN(word))
    .map((word) => (typeof word === "number" ? String(word) : word));
  for (const word of words) checkType("Each entry of missing", word ?? null, "string");
  return words.length > 0 ? [...new Set(words as string[])] : undefined;
}
