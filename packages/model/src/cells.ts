// What one cell means. Single rows and whole tables share these rules, so they predict alike.

/** `null`, `undefined`, NaN and the empty string are missing. Zero is a value. */
export type Cell = number | bigint | string | boolean | null | undefined;

/** The code that stands for a category unseen in training. */
export const UNSEEN = -1;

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

const codeBooks = new WeakMap<readonly string[], ReadonlyMap<Cell, number>>();

/**
 * A category's code. Text must match exactly. A number or a boolean also finds the category that
 * spells it another way ("1.0", "True"), unless several do.
 */
export function codeOf(categories: readonly string[], cell: Cell): number {
  let codes = codeBooks.get(categories);
  if (!codes) {
    const book = new Map<Cell, number>();
    categories.forEach((category, code) => {
      const value = valueSpelled(category);
      book.set(category, code);
      if (value !== undefined) book.set(value, book.has(value) ? UNSEEN : code);
    });
    codes = book;
    codeBooks.set(categories, codes);
  }
  return codes.get(String(cell)) ?? codes.get(cell) ?? UNSEEN;
}

/** Whether a cell is one of the declared words, or the same float32 as one that is a number. */
export function isDeclaredMissing(words: readonly string[], cell: Cell): boolean {
  if (typeof cell !== "number") return words.includes(String(cell));
  return words.some(
    (word) => Math.fround(Number(word)) === Math.fround(cell) && word.trim() !== "",
  );
}
