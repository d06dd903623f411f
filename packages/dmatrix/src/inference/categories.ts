// Makes a categorical feature of a column of text, unless it is of no use as one.
import {
  type Feature,
  GbtError,
  LIMITS,
  remark,
  show,
  showColumn,
  showList,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { dateText, MISSING_WORD } from "@gbt/model/internal";
import type { RowContext } from "../tables/rows.js";
import { type Column, cellOf } from "../tables/table.js";
import { countTexts } from "./cell-counts.js";
import { spellingsOf } from "./spellings.js";

/** Text is an identifier if this share of its values are distinct, and there are at least so many. */
export const IDENTIFIER = { share: 0.9, values: 20 };
/** Digits with at most separators, a currency sign or a short unit: "12", "10-14", "3 kg". */
const QUANTITY = /^[+-]?\p{Sc}?\s?[+-]?\d[\d.,:/\sT-]*(?:%|\p{Sc}|\p{L}{1,3})?$/u;
/** With this few levels, categories lose little that numbers would keep. */
export const FEW_LEVELS = 12;

interface CategoryOptions {
  /** Whether the user listed it as categorical; and whether there or among the features. */
  readonly declared: boolean;
  readonly wanted: boolean;
  /** Why its digits are categories, if they were not declared so. */
  readonly reason?: string;
}

export function categoricalFeature(
  column: Column,
  context: RowContext,
  { declared, wanted, reason }: CategoryOptions,
  warn: WarningHandler,
): Feature | undefined {
  const { name } = column;
  // Spelled as a single row's cell would be.
  const text = (row: number): string | null => {
    const cell = cellOf(column, row);
    return cell instanceof Date ? dateText(cell) : column.text(row);
  };
  const texts = countTexts({ name, text, number: () => undefined }, context, LIMITS.levels);
  if (reason)
    remark(
      warn,
      "CATEGORIES",
      `Column ${showColumn(name)} is categorical, because ${reason}. If they are amounts, list it in ${showOption("numeric")}.`,
    );
  if (!keepsAsCategories(name, texts, wanted, warn)) return undefined;

  const categories = spellingsOf(name, texts, !declared, warn);
  if (!reason && !declared && !column.categorical)
    remarkOnText(name, categories, "categories", warn);
  const caseless = !declared && categories.some((one) => one.toLowerCase() !== one.toUpperCase());
  return { name, levels: categories.length, categories, ...(caseless && { caseless }) };
}

/** Says why not, if a column with these texts makes no feature. */
function keepsAsCategories(
  name: string,
  texts: ReadonlyMap<string, number>,
  wanted: boolean,
  warn: WarningHandler,
): boolean {
  if (texts.size > LIMITS.levels) {
    const problem = `Column ${showColumn(name)} has more than ${LIMITS.levels} different values, the limit for a categorical feature`;
    if (wanted)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `${problem}. Leave it out with ${showOption("ignore")}.`,
      );
    remark(warn, "COLUMN_LEFT_OUT", `${problem}, so it is left out.`);
    return false;
  }
  const present = [...texts.values()].reduce((sum, count) => sum + count, 0);
  if (wanted || present < IDENTIFIER.values || texts.size < IDENTIFIER.share * present) return true;
  remark(
    warn,
    "COLUMN_LEFT_OUT",
    `Column ${showColumn(name)} is left out, because it looks like an identifier: ${texts.size} of its ` +
      `${present} values are distinct. To keep it, list it in ${showOption("categorical")} or ${showOption("features")}.`,
  );
  return false;
}

/** Points out levels that a reader might take for something else: quantities, or missing values. */
export function remarkOnText(
  name: string,
  levels: readonly unknown[],
  role: "categories" | "classes",
  warn: WarningHandler,
): void {
  const texts = levels.filter((level) => typeof level === "string");
  const quantities = texts.filter((text) => QUANTITY.test(text) && !/^\d+$/.test(text));
  if (quantities.length > Math.max(FEW_LEVELS, levels.length / 2)) {
    remark(
      warn,
      "CATEGORIES",
      `Column ${showColumn(name)} has ${levels.length} unordered ${role}, such as ${show(quantities[0])}, since no ` +
        `one rule reads them as numbers. To confirm that, list it in ${showOption("categorical")}.`,
    );
  }
  const words = role === "categories" ? texts.filter((text) => MISSING_WORD.test(text)) : [];
  if (words.length > 0) {
    remark(
      warn,
      "CATEGORIES",
      `Column ${showColumn(name)} is text, so ${showList(words)} is a category there. If it means "missing", list it in ${showOption("missing")}.`,
    );
  }
}
