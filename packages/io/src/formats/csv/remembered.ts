// A file for a model may be laid out as its training file was, or may show another layout.
import { counted, GbtError, type Schema, type Warning, type WarningHandler } from "@gbt/core";
import { type FormatOptions, rememberedBy, withRemembered } from "../options.js";
import { type FileStart, findLayout, type Layout, type LayoutOptions } from "./layout.js";
import { isValue } from "./words.js";

interface Attempt {
  readonly layout?: Layout;
  readonly error?: GbtError;
  readonly warnings: readonly Warning[];
}

/** As `findLayout`. A delimiter or a header line that the model remembers holds if it leads to the model's columns. */
export function layoutFor(
  start: FileStart,
  given: FormatOptions,
  warn: WarningHandler,
): Layout | undefined {
  const remembered = rememberedBy(given);
  const options = { ...withRemembered(given), decimal: given.decimal, dateOrder: given.dateOrder };
  const choices = <Value>(stated?: Value, usual?: Value): (Value | undefined)[] =>
    stated !== undefined || usual === undefined ? [stated] : [usual, undefined];
  const delimiters = choices(given.delimiter, remembered.delimiter);
  const lines = choices(given.headerLine, remembered.headerLine);
  const attempts = (headerLine?: number): Attempt[] =>
    delimiters.map((delimiter) =>
      attempt(start, { ...options, delimiter, headerLine, usualDecimal: remembered.decimal }),
    );
  const wanted = given.model?.schema.features.map(({ name }) => name) ?? [];
  const matches = ({ layout }: Attempt): number => {
    const names = new Set(layout?.names);
    return layout ? wanted.filter((name) => names.has(name)).length : -1;
  };

  // With no header every name matches, so one that is there comes first, and the cells choose the delimiter.
  const headed = lines.filter((line) => line !== 0).flatMap(attempts);
  let chosen = headed.length > 0 ? most(headed, matches) : undefined;
  if (!chosen || (lines[0] === 0 && 2 * matches(chosen) <= wanted.length)) {
    chosen = most(attempts(0), (one) => matches(one) + shareOfValues(one.layout));
    if (chosen.layout && given.model && !options.padShortRows)
      checkWidth(start.name, chosen.layout.names, given.model.schema);
  }
  if (chosen.error) throw chosen.error;
  for (const warning of chosen.warnings) warn(warning.message, warning);
  return chosen.layout;
}

/** With no header, columns are known by their places. So only the target's, at the end, may be lacking. */
function checkWidth(name: string, names: Layout["names"], { readOptions, target }: Schema): void {
  const fields = Number(readOptions?.fields ?? names.length);
  const hasTarget = [target].flat().some((one) => names.includes(one as string));
  if (names.length === fields || (names.length < fields && !hasTarget)) return;
  throw new GbtError(
    "INVALID_FILE",
    `${name} has no header and ${counted(names.length, "field")} a row, but the model's training file had ${fields}. ` +
      "Give it the same columns, or a header that names them as f0, f1, … were in training.",
  );
}

function attempt(start: FileStart, options: LayoutOptions): Attempt {
  const warnings: Warning[] = [];
  try {
    return { layout: findLayout(start, options, (_, warning) => warnings.push(warning)), warnings };
  } catch (error) {
    if (!(error instanceof GbtError)) throw error;
    return { error, warnings };
  }
}

/** The earliest wins a tie. */
function most(tried: readonly Attempt[], score: (one: Attempt) => number): Attempt {
  return tried.reduce((best, one) => (score(one) > score(best) ? one : best));
}

/** Of the first rows' cells; none if they were not split at all. */
function shareOfValues(layout: Layout | undefined): number {
  const cells = layout?.head.rows.slice(0, 20).flatMap((row) => row.cells) ?? [];
  return cells.length > 0 && layout?.head.width !== 1
    ? cells.filter(isValue).length / cells.length
    : 0;
}
