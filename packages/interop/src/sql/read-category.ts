// Finds a category as the model does. Each text is folded to a key, in SQL and here alike, and the model says what each key means.
import { categoryCode } from "@gbt/model";
import { MISSING_CODE } from "../formulas/features.js";
import {
  asciiLower,
  codeOfText,
  keySpellings,
  UNSEEN,
  valueSpellings,
} from "../formulas/spellings.js";
import { lookUp } from "./arithmetic.js";
import type { Cell } from "./cell.js";
import { caseOf, chunks, type Sql } from "./syntax.js";

/** Each is a level of nesting, of which SQLite before 3.46 allows about 30. */
const REPLACEMENTS_IN_A_STEP = 12;
const WHOLE_WITH_ZEROS = /^(-?\d+)\.0+$/;
const BOOLEAN_WORDS = /^(?:(true|t|yes|y)|false|f|no|n)$/i;

/** The code, −1 for an unseen category, or NULL. */
export function readCategory(cell: Cell): Sql {
  const { dialect, steps, feature, missing } = cell;
  const { categories = [], caseless } = feature;
  const spellings = keySpellings(feature);
  const values = valueSpellings(feature, missing);
  const hasNumbers = values.some(([text]) => WHOLE_WITH_ZEROS.test(text));
  const replacements = new Map([["\u00a0", " "], ...(caseless ? lowerCases(spellings) : [])]);

  const fold = (text: string): string => {
    let key = text.trim();
    for (const [from, to] of replacements) key = key.replaceAll(from, to);
    if (caseless) key = asciiLower(key);
    return hasNumbers ? key.replace(WHOLE_WITH_ZEROS, "$1") : key;
  };
  let key = cell.trim(cell.text);
  for (const own of chunks([...replacements], REPLACEMENTS_IN_A_STEP))
    key = steps.keep(own.reduce((text, [from, to]) => cell.replace(text, from, to), key));
  if (caseless) key = steps.keep(dialect.lower(key));
  if (hasNumbers) {
    const cut = `rtrim(${key}, '0')`;
    const isWhole = `${key} LIKE '%_.%0' AND ltrim(${cut}, '-0123456789') = '.'`;
    key = steps.keep(caseOf([[isWhole, `rtrim(${cut}, '.')`]], key));
  }

  const meaning = (text: string): [string, number] => [text, codeOfText(feature, missing, text)];
  const known = (entries: [string, number][]): [string, number][] =>
    entries
      .filter(([text]) => dialect.canHold(text))
      .map(([text, code]) => [text, Number.isNaN(code) ? MISSING_CODE : code]);
  // A word is missing only as it was declared, so those are among the exceptions.
  const keys = spellings.map((text): [string, number] => [text, categoryCode(feature, text)]);
  const byKey = new Map<string, number>();
  for (const [text, code] of known([...keys, ...values]))
    if (code !== UNSEEN && text !== "" && !byKey.has(fold(text))) byKey.set(fold(text), code);
  const exceptions = known([
    ...["", ...missing, ...categories, ...spellings].map(meaning),
    ...values,
  ]).filter(([text, code]) => code !== (byKey.get(fold(text)) ?? UNSEEN));
  const text = steps.keep(`COALESCE(${cell.text}, '')`);
  const code = `COALESCE(${lookUp(dialect, text, new Map(exceptions))}, ${lookUp(dialect, key, byKey)}, ${UNSEEN})`;
  const found = `CAST(NULLIF(${code}, ${MISSING_CODE}) AS ${dialect.double})`;
  return steps.keep(caseOf([[`${cell.value} IS NULL`, "NULL"], ...loadedBooleans(cell)], found));
}

/** The letters beyond A to Z that these texts could be written with. What an engine's `lower` does to them depends on its build. */
function lowerCases(texts: readonly string[]): [string, string][] {
  const letters = new Set(texts.flatMap((text) => [...text, ...text.toUpperCase()]));
  return [...letters]
    .filter((letter) => letter > "\x7f" && (letter.toLowerCase() !== letter || letter === "ς"))
    .map((letter) => [letter, letter.toLowerCase().replace("ς", "σ")]);
}

/** A column of "Yes" and "No" may have been loaded as booleans, as DuckDB does unasked. SQLite stores those as 1 and 0. */
function loadedBooleans({
  dialect,
  feature: { categories = [] },
  value,
  text,
}: Cell): [Sql, Sql][] {
  const truths = categories.map((category) => BOOLEAN_WORDS.exec(category)?.[1] !== undefined);
  if (
    !categories.every((category) => BOOLEAN_WORDS.test(category)) ||
    new Set(truths).size < truths.length
  )
    return [];
  return truths.map((truth, code) => [
    `${text} = '${dialect.boolean(truth)}' AND NOT ${dialect.isText(value)}`,
    dialect.number(code),
  ]);
}
