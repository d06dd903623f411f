// Decides what each column of a training table is: numbers in some notation, categories, or of no use.
import { type Feature, GbtError, type Notation, type WarningHandler } from "@gbt/core";
import {
  MAX_LEVELS,
  remark,
  type Steps,
  showColumn,
  showList,
  showOption,
} from "@gbt/core/internal";
import { canonical, codeOf, MISSING_WORD } from "@gbt/model/internal";
import {
  checkFinite,
  isMostlyNumbers,
  readNumbers,
  strayWord,
  warnIfQuantities,
} from "../columns/features.js";
import { allocateValues, byCodePoint, isKept, type RowContext } from "../matrices/matrix-data.js";
import { keepColumns, storeColumn, storingPlainColumns } from "../matrices/plain-numbers.js";
import type { Column, TextStyle } from "../tables/table.js";
import { withMissing } from "./column-views.js";
import { chooseNotation, describeNotation, withNotation } from "./notations.js";
import { warnOfLostPrecision } from "./precision.js";

/** Text is an identifier if this share of its values are distinct, and there are at least so many. */
const IDENTIFIER = { share: 0.9, values: 20 };

export interface Inference extends RowContext {
  readonly style: TextStyle;
  /** The columns declared to be categories, and the words declared to be missing. */
  readonly categorical: ReadonlySet<string>;
  readonly missing?: readonly string[];
  readonly onWarning: WarningHandler;
}

/** The features, and their row-major values. */
export function* inferFeatures(
  given: readonly Column[],
  inference: Inference,
): Steps<{ features: Feature[]; values: Float32Array }> {
  const { rows, categorical, missing, style, onWarning } = inference;
  const columns = given.map((column) => withMissing(column, missing));
  const values = allocateValues(rows, columns.length);
  const plain = yield* storingPlainColumns(
    columns.map((column) => (categorical.has(column.name) ? undefined : column)),
    rows,
    values,
  );
  const encoded = new Float32Array(plain.every(Boolean) ? 0 : rows);
  const readAs = new Map<string, string[]>();
  function featureOf(column: Column, index: number): Feature | undefined {
    const { name } = column;
    const numeric = plain[index]
      ? column
      : categorical.has(name) || given[index].categorical
        ? undefined
        : numericView(column, inference, encoded);
    const feature = numeric ? { name } : categoricalFeature(column, inference, encoded);
    if (feature && !plain[index]) storeColumn(values, index, encoded);
    if (!numeric) return feature;

    if (!inference.counts) warnOfLostPrecision(numeric, inference, onWarning);
    if (numeric.notation && !column.notation) {
      const description = describeNotation(numeric.notation);
      readAs.set(description, [...(readAs.get(description) ?? []), name]);
    }
    const notation: Notation | undefined =
      numeric.notation ?? (style.decimal === "," ? { kind: "number", decimal: "," } : undefined);
    return notation ? { name, notation } : feature;
  }
  const found: (Feature | undefined)[] = [];
  for (const [index, column] of columns.entries()) {
    found.push(featureOf(column, index));
    yield;
  }
  for (const [description, names] of readAs) {
    remark(
      onWarning,
      "NOTATION",
      `The text in ${showList(names)} is read as ${description}. To keep it as text, give ${showOption("categorical")}.`,
    );
  }
  const kept = [...found.keys()].filter((index) => found[index]);
  return {
    features: found.filter((feature) => feature !== undefined),
    values: keepColumns(values, columns.length, kept),
  };
}

/** The column as numbers, which are written to `out`; or nothing, if it is text. */
function numericView(column: Column, inference: Inference, out: Float32Array): Column | undefined {
  const notation = isCodes(column, inference)
    ? undefined
    : chooseNotation(column, inference, inference.style);
  const view = notation ? withMissing(withNotation(column, notation), inference.missing) : column;
  const { numbers, words, firstWord } = readNumbers(view, inference, out);
  if (!isMostlyNumbers(numbers, words)) return undefined;
  if (words > 0) {
    throw strayWord(
      column,
      inference.place,
      firstWord,
      `${numbers} of its ${numbers + words} values are ${notation && notation.kind !== "number" ? `${notation.kind}s` : "numbers"}. ` +
        `Correct it, list the word in ${showOption("missing")}, or list the column in ${showOption("categorical")}`,
    );
  }
  checkFinite(view, inference, out);
  return view;
}

/** Where cells have types, digits were made text to keep their leading zeros. */
function isCodes(column: Column, { rows, weights }: RowContext): boolean {
  for (let row = 0; column.cell && row < rows; row++) {
    const cell = column.cell(row);
    if (typeof cell === "string" && isKept(weights, row) && /^0\d+$/.test(cell)) return true;
  }
  return false;
}

/** Writes codes to `out`. They follow code-point order, so they do not depend on the order of the rows. */
function categoricalFeature(
  column: Column,
  inference: Inference,
  out: Float32Array,
): Feature | undefined {
  const { rows, weights, counts, categorical, onWarning } = inference;
  const { name } = column;
  const declared = categorical.has(name);
  // Numbered in order of arrival first, and renumbered once all are known.
  const arrivals = new Map<string, number>();
  let present = 0;
  for (let row = 0; row < rows && arrivals.size <= MAX_LEVELS; row++) {
    const text = isKept(weights, row) ? column.text(row) : null;
    if (text !== null && !arrivals.has(text)) arrivals.set(text, arrivals.size);
    out[row] = text === null ? NaN : (arrivals.get(text) as number);
    if (text !== null) present += counts ? counts[row] : 1;
  }
  const texts = [...arrivals.keys()];
  if (!keepsAsCategories(name, texts, present, declared, onWarning)) return undefined;

  const categories = categoriesOf(texts);
  const recoded = texts.map((text) => codeOf(categories, text));
  for (let row = 0; row < rows; row++) {
    const code = isKept(weights, row)
      ? recoded[out[row]]
      : codeOf(categories, column.text(row) ?? "");
    out[row] = code >= 0 ? code : NaN;
  }
  return { name, levels: categories.length, categories };
}

/** Texts that look alike are one category, spelled canonically if any of them is. */
function categoriesOf(texts: readonly string[]): string[] {
  const spellings = new Map<string, string>();
  for (const text of [...texts].sort(byCodePoint)) {
    const key = canonical(text);
    if (key === text || !spellings.has(key)) spellings.set(key, text);
  }
  return [...spellings].sort(([a], [b]) => byCodePoint(a, b)).map(([, text]) => text);
}

/** Whether a column with these distinct texts, among so many present cells, makes a feature. Says why not. */
function keepsAsCategories(
  name: string,
  texts: readonly string[],
  present: number,
  declared: boolean,
  warn: WarningHandler,
): boolean {
  if (texts.length > MAX_LEVELS) {
    const problem = `Column ${showColumn(name)} has more than ${MAX_LEVELS} different values, the limit for a categorical feature`;
    if (declared)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `${problem}. Leave it out with ${showOption("ignore")}.`,
      );
    remark(
      warn,
      "COLUMN_LEFT_OUT",
      `${problem}, so it is left out. If they are numbers, list the words among them in ${showOption("missing")}.`,
    );
    return false;
  }
  if (declared) return true;
  warnIfQuantities(name, texts, "categories", warn);
  if (present >= IDENTIFIER.values && texts.length >= IDENTIFIER.share * present) {
    remark(
      warn,
      "COLUMN_LEFT_OUT",
      `Column ${showColumn(name)} is left out, because it looks like an identifier: ${texts.length} of its ` +
        `${present} values are distinct. To keep it, list it in ${showOption("categorical")}.`,
    );
    return false;
  }
  const words = texts.filter((text) => MISSING_WORD.test(text)).sort();
  if (words.length > 0)
    remark(
      warn,
      "CATEGORIES",
      `Column ${showColumn(name)} is text, so ${showList(words)} is a category there. If it means "missing", list it in ${showOption("missing")}.`,
    );
  return true;
}
