// Chooses the delimiter that splits a file's first records most evenly.
import { SPACE } from "../../bytes/bytes.js";
import { type Delimiter, delimiterNamed, WHITESPACE } from "./delimiters.js";
import { type Excerpt, type SampledRecord, sampleRecords, usualWidth } from "./sample.js";
import { isNumber, isProse, isValue } from "./words.js";

/** By preference, where they split the records equally well: a comma is the likeliest to be in a value. */
const MARKS = ["\t", ";", "|", ","].map(delimiterNamed);
const [TAB, , , COMMA] = MARKS;
/** A mark that is not in this much of the start is not tried. */
const SEARCHED_BYTES = 1 << 17;
const ONE_SPACE = delimiterNamed(" ");

export interface Split {
  readonly delimiter: Delimiter;
  readonly records: readonly SampledRecord[];
  /** About the share of the records that have the usual number of fields, or 0 if most have one. */
  readonly score: number;
}

export function findDelimiter(start: Excerpt, given: string | undefined): Split {
  const split = (delimiter: Delimiter): Split => {
    const sampled = sampleRecords(start, delimiter);
    const records = delimiter.byte === SPACE ? withWholeComments(sampled) : sampled;
    return { delimiter, records, score: scoreOf(records) };
  };
  if (given === ONE_SPACE.name) return bestOf([ONE_SPACE, WHITESPACE].map(split));
  if (given !== undefined) return split(delimiterNamed(given));

  const tried = MARKS.filter(
    (mark) => mark === COMMA || start.bytes.subarray(0, SEARCHED_BYTES).includes(mark.byte),
  ).map(split);
  const best = bestOf(tried);
  const marked = best.score > 0 ? best : byFirstLine(tried);
  if (!mayBeSpaced(marked)) return marked;
  const spaced = bestOf([WHITESPACE, ONE_SPACE].map(split));
  const better = spaced.score > marked.score || (marked.delimiter === TAB && hasRuns(marked));
  return better && isTable(spaced) ? spaced : marked;
}

/** The comments at the start are not cut into words, but for a last one that names the columns, as NumPy's does. */
function withWholeComments(records: readonly SampledRecord[]): SampledRecord[] {
  const end = records.findIndex(({ cells }) => !cells[0].startsWith("#"));
  return records.map((record, index) => {
    if (index >= end) return record;
    const [{ cells }, next] = [record, records[end].cells];
    const names = cells[0] === "#" && cells.length > next.length ? cells.slice(1) : cells;
    const isHeader = index === end - 1 && names.length === next.length && next.some(isNumber);
    return { ...record, cells: isHeader ? names : [cells.join(" ")] };
  });
}

const bestOf = (tried: readonly Split[]): Split =>
  tried.reduce((most, one) => (one.score > most.score ? one : most));

/** The records down to the last that is not one cell of prose, as notes are. */
export function aboveNotes(records: readonly SampledRecord[]): readonly SampledRecord[] {
  let end = records.length;
  while (end > 0 && records[end - 1].cells.length === 1 && isProse(records[end - 1].cells[0]))
    end--;
  return end > 1 ? records.slice(0, end) : records;
}

function scoreOf(all: readonly SampledRecord[]): number {
  const records = aboveNotes(all);
  const { width, count } = usualWidth(records);
  const split = records.filter(({ cells }) => cells.length > 1).length;
  if (2 * split <= records.length) return 0;
  // One line of a title must not decide.
  const even = (width > 1 ? count : 1) + (records[0].cells.length === width ? 0.5 : 0);
  // Nor should numbers that split at their decimal commas, below a header that does not split.
  const headed = records
    .slice(0, 50)
    .some(({ cells }) => cells.length > 1 && !cells.every((cell) => /^[-\d.]*$/.test(cell)));
  const whole = records[0].cells.length === width && (width > 2 || hasPoint(records));
  return headed || whole ? even / records.length : 0;
}

const hasPoint = (records: readonly SampledRecord[]): boolean =>
  records.some(({ cells }) => cells.some((cell) => cell.includes(".")));

/** With too few rows to go by: the last delimiter that splits the first line, or else a comma. */
function byFirstLine(tried: readonly Split[]): Split {
  const splits = ({ records }: Split): boolean =>
    records[0]?.cells.length > 1 &&
    (records.length <= 2 || usualWidth(records).count === records.length);
  return tried.filter(splits).at(-1) ?? (tried.at(-1) as Split);
}

/** Spaces are in many values, so they are tried only where the best mark does not make a plain table. */
function mayBeSpaced(marked: Split): boolean {
  const { delimiter, records, score } = marked;
  if (score === 0 || hasRuns(marked)) return true;
  return score < 1 && (delimiter === TAB || records[0].cells.length === 1);
}

/** Whether a cell of the last record is several numbers with spaces between them. */
function hasRuns({ records }: Split): boolean {
  const isRun = (cell: string): boolean => {
    const words = cell.split(/ +/);
    return words.length > 2 && !isValue(cell) && words.every(isNumber);
  };
  const first = records[0]?.cells[0] ?? "";
  return isRun(first) && records.every(({ cells }) => cells[0].includes(" "));
}

/** Whether it is split into columns, one of which holds numbers, and is not one column of dates or amounts. */
function isTable({ records: all }: Split): boolean {
  const records = aboveNotes(all);
  const { width } = usualWidth(records);
  const rows = records.filter(({ cells }) => cells.length === width);
  const { cells } = rows[rows.length >> 1];
  // R quotes its names, and gives the rows' own none.
  const fromR = records[0].startsQuoted && records[0].cells.length === width - 1 && width > 2;
  const titled = records[0].cells.length !== width && !fromR;
  return (
    width > 1 &&
    2 * rows.length > records.length &&
    cells.some(isNumber) &&
    // One column with a name of one word is not a table with a title.
    !(titled && rows[0].cells.some(isNumber) && !records[0].cells[0].startsWith("#")) &&
    !rows.slice(1).every((row) => isValue(row.cells.join(" ")))
  );
}
