// Tells free text from categories and identifiers.
import { FIRST_UNSPACED, wordsIn } from "@gbt/model/internal";
import { isKept, type RowContext } from "../tables/rows.js";
import type { Column } from "../tables/table.js";
import { IDENTIFIER } from "./categories.js";
import { holdsLists } from "./lists.js";

/** Among at least so many values, this share are different, and they have so many words on average. */
const FREE_TEXT = { values: 20, leastShare: 0.3, mostShare: 1, words: 2.5 };
/** Categories such as job titles: too many to learn one by one, and alike where their words are. */
const PHRASES = { values: 100, leastShare: 0, mostShare: IDENTIFIER.share, words: 1.5 };
/** Words are counted in so many values. */
const SAMPLE = 300;
/** In scripts without spaces, a word has about so many characters. Thai is the first of them. */
const UNSPACED = { from: 0xe00, to: 0x10a0, alphabetic: 4, others: 2 };

/** Only words with no digit count, so that dates, codes and UUIDs are not text. */
function wordCount(text: string): number {
  let count = 0;
  for (const word of wordsIn(text)) {
    const code = word.charCodeAt(0);
    if (code >= FIRST_UNSPACED) count += Math.max(1, word.length / UNSPACED.others);
    else if (code >= UNSPACED.from && code < UNSPACED.to)
      count += Math.max(1, word.length / UNSPACED.alphabetic);
    else if (!/[\d!?]/.test(word)) count++;
  }
  // Addresses on the web and paths have words, but no spaces.
  return /\s|[^ -~]/.test(text) ? count : 0;
}

export function isFreeText(column: Column, rows: RowContext): boolean {
  return isWorded(column, rows, [FREE_TEXT]);
}

/** Whether it is free text, or has many categories of several words. */
export function isWorthScoring(column: Column, rows: RowContext): boolean {
  return isWorded(column, rows, [FREE_TEXT, PHRASES]);
}

function isWorded(
  column: Column,
  { rows, weights }: RowContext,
  kinds: readonly (typeof FREE_TEXT)[],
): boolean {
  if (column.notation || column.categorical || holdsLists(column, { rows })) return false;
  const textAt = (row: number): string | null =>
    isKept(weights, row) && column.number(row) === undefined ? column.text(row) : null;
  let [sampled, words] = [0, 0];
  // Categories repeat, so few need to be split into words.
  const counts = new Map<string, number>();
  const step = Math.max(1, rows / SAMPLE / 10);
  for (let at = 0; at < rows; at += step) {
    const text = textAt(Math.floor(at));
    if (text === null) continue;
    const count = counts.get(text) ?? wordCount(text.slice(0, SAMPLE));
    counts.set(text, count);
    words += count;
    // Most columns are seen at once to be something else.
    if (++sampled >= FREE_TEXT.values && words < sampled / 2) return false;
  }
  const possible = kinds.filter((kind) => words >= kind.words * sampled);
  if (sampled === 0 || possible.length === 0) return false;
  const distinct = new Set<string>();
  let present = 0;
  for (let row = 0; row < rows; row++) {
    const text = textAt(row);
    if (text === null) continue;
    present++;
    distinct.add(text);
  }
  return possible.some(
    ({ values, leastShare, mostShare }) =>
      distinct.size >= Math.max(values, leastShare * present) &&
      distinct.size <= mostShare * present,
  );
}
