// Tells a header from the titles above it, and from a first row of data.
import { counted, GbtError, remark, show, showOption, type WarningHandler } from "@gbt/core";
import { type SampledRecord, usualWidth } from "./sample.js";
import { isMissing, isNumber, isValue } from "./words.js";

/** The header is looked for among this many records. */
const MOST_TITLES = 50;

const filled = ({ cells }: SampledRecord): number => cells.filter(Boolean).length;

/** The header's index among the records, or −1 if `headerLine` is 0, which says that there is none. */
export function findHeader(
  records: readonly SampledRecord[],
  name: string,
  headerLine: number | undefined,
): number {
  if (headerLine !== undefined) {
    if (headerLine === 0 || records[0].line === headerLine) return headerLine === 0 ? -1 : 0;
    throw new GbtError(
      "INVALID_FILE",
      `At ${name}, line ${headerLine}, there is no header: the line is empty. Correct ${showOption("headerLine")}.`,
    );
  }
  const index = indexPastTitles(records);
  const { cells, line } = records[index];
  if (!looksLikeData(cells)) return index;
  throw new GbtError(
    "INVALID_FILE",
    `At ${name}, line ${line}, a header should name the columns, but it holds numbers such as ${show(cells.find(isNumber))}. ` +
      `Add one, or give ${showOption("headerLine")}: 0 for no header, or ${line} if these are the names.`,
  );
}

export function reportTitles(headerLine: number, name: string, warn: WarningHandler): void {
  remark(
    warn,
    "SKIPPED_ROWS",
    `${name}: the header is on line ${headerLine}, so ${counted(headerLine - 1, "line")} above it ` +
      `${headerLine === 2 ? "is" : "are"} skipped. If it is not, give ${showOption("headerLine")}.`,
  );
}

function indexPastTitles(records: readonly SampledRecord[]): number {
  const { width } = usualWidth(records.slice(records.length >> 1));
  const rows = records.filter(({ cells }) => cells.length === width);
  let used = 0;
  for (let field = 0; field < width; field++) if (rows.some(({ cells }) => cells[field])) used++;
  // An index column may lack its name.
  const isFull = (record: SampledRecord): boolean =>
    filled(record) + +(record.cells[0] === "") >= used;
  const isNames = (record: SampledRecord): boolean => isFull(record) && !record.cells.some(isValue);

  for (const [index, record] of records.slice(0, MOST_TITLES).entries()) {
    const [next, after] = [records[index + 1], records[index + 2]];
    const fits = Math.abs(record.cells.length - width) <= 1;
    if (!next || (fits && isNames(record))) return index;
    const slight =
      (2 * filled(record) <= used && !isFull(record)) || (!fits && record.cells[0].startsWith("#"));
    // A fuller title, such as "Exported, 2025-01-15", is known by the header that follows it.
    const aboveHeader = records.slice(index + 1, index + 6).some((below, k) => {
      const between = records.slice(index + 1, index + 1 + k);
      return (
        isNames(below) &&
        below.cells.length === width &&
        records[index + k + 2]?.cells.some(isValue) &&
        !between.some(isFull)
      );
    });
    if (
      slight ||
      (aboveHeader && after && (!isFull(record) || record.cells.some(isValue) || !fits))
    )
      continue;
    return index > 0 && looksLikeData(record.cells) ? 0 : index;
  }
  return 0;
}

/** Names may be whole numbers that count up, as years and pandas' defaults do. */
function looksLikeData(cells: readonly string[]): boolean {
  const present = cells.filter((cell) => !isMissing(cell));
  const numbers = present.filter(isNumber);
  const countsUp = numbers.every(
    (cell, i) => /^\d+$/.test(cell) && (i === 0 || +cell === +numbers[i - 1] + 1),
  );
  const ascends =
    numbers.length > 4 &&
    numbers.length < present.length &&
    numbers.every((cell, i) => i === 0 || +cell > +numbers[i - 1]);
  return (
    2 * numbers.length > present.length &&
    !ascends &&
    !(countsUp && (numbers.length > 1 || numbers[0] === "0"))
  );
}
