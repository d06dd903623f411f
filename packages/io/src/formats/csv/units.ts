// Tells a row of units, below the header, from the first row of data.
import { remark, showList, showOption, type WarningHandler } from "@gbt/core";
import type { FormatOptions } from "../options.js";
import type { SampledRecord } from "./sample.js";
import { isMissing, isValue } from "./words.js";

const COMPARED_ROWS = 20;
/** In brackets, with a symbol, a few letters, or a unit's full name. */
const UNIT =
  /^[[(].*[\])]$|[%°/²³^\p{Sc}]|^\p{L}{1,4}\d?$|^(year|month|day|hour|minute|second|met(er|re)|degree|percent|count|gram|dollar)/iu;
/** Database clients draw one below the header. */
const RULE = /^[-=+:|, ]+$/;

/**
 * Whether the first of the rows is one, which is then reported. It has no value, and in at least two columns
 * of values it has a dash or a word; and the rows below it have none of its words. A line of dashes is one too.
 */
export function skipsUnits(
  rows: readonly SampledRecord[],
  name: string,
  { model, naValues }: Pick<FormatOptions, "model" | "naValues">,
  warn: WarningHandler,
): boolean {
  if (RULE.test(rows[0]?.cells.join() ?? "") && rows[0].cells.some((cell) => cell.includes("---")))
    return true;
  const declared = [model?.schema.missing ?? [], naValues ?? []].flat();
  const below = rows.slice(1);
  if (below.length < 3 || rows[0].cells.some(isValue)) return false;
  const { cells, line } = rows[0];
  const overValues = cells.filter((cell, field) => {
    if (cell !== "-" && isMissing(cell)) return false;
    const column = below.slice(0, COMPARED_ROWS).map((row) => row.cells[field] ?? "");
    return column.some(isValue) && column.every((one) => isValue(one) || isMissing(one));
  });
  const words = overValues.filter(
    (cell) => UNIT.test(cell) && !isMissing(cell) && !declared.includes(cell),
  );
  const recurs = (cell: string, field: number): boolean =>
    !isMissing(cell) && below.some((row) => row.cells[field] === cell);
  if (overValues.length < 2 || words.length === 0 || cells.some(recurs)) return false;
  remark(
    warn,
    "SKIPPED_ROWS",
    `${name}: line ${line} holds units, such as ${showList(words.slice(0, 3))}, and is skipped. If it is data, give ${showOption("keepUnits")}.`,
  );
  return true;
}
