// Tells a table's last rows from the totals and notes below them.

import { counted, GbtError, remark, show, showOption, type WarningHandler } from "@gbt/core";
import type { SampledRecord } from "./sample.js";
import { isMarkedNote, isMissing, isNumber, isProse, isValue, numberIn } from "./words.js";

/** A footer is looked for among this many records. */
export const MOST_NOTES = 50;

const TOTAL_WORDS =
  "(grand |sub-?|overall )?(totals?|sum)|totale|totaal|totalt|total g[eé]n[eé]ral|summe|gesamt(summe|ergebnis)?|insgesamt|" +
  "somme|suma|soma|razem|celkem|итого|всего|合計|総計|合计|总计|합계";
const TOTAL = new RegExp(`^(${TOTAL_WORDS})\\s*[:：]?$`, "i");
/** These name totals only where the numbers agree. */
const MAYBE_TOTAL = new RegExp(
  `^(${TOTAL_WORDS}|all|overall|average|avg|mean)(?![a-zà-ÿа-я])`,
  "i",
);

/** A table as its first rows show it. */
export interface Head {
  readonly rows: readonly SampledRecord[];
  /** Whether they are all that there is below the header. */
  readonly complete: boolean;
  readonly width: number;
  readonly decimal?: "." | ",";
}

export interface Footer {
  readonly records: readonly SampledRecord[];
  /** Whether any has all the table's fields, and so could be kept as a row. */
  readonly full: boolean;
  readonly totals: boolean;
  /** A row that is labelled as totals are, and whose numbers neither bear that out nor rule it out. */
  readonly doubtful?: SampledRecord;
}

/**
 * Those of a table's last records that are totals or notes, if any are. With `keepTotals`, a record
 * that has all its fields is a row.
 */
export function findFooter(
  head: Head,
  last: readonly SampledRecord[],
  keepTotals = false,
): Footer | undefined {
  if (head.width < 2 || last.length === 0) return undefined;
  const body = new Body(head);
  const isFull = ({ cells }: SampledRecord): boolean => cells.length === head.width;
  let [start, totals] = [last.length, false];
  for (let index = last.length - 1; index >= Math.max(0, last.length - MOST_NOTES); index--) {
    const record = last[index];
    if (record.line <= head.rows[0]?.line || (keepTotals && isFull(record))) break;
    const apart = index > 0 && record.line > last[index - 1].lastLine + 1;
    const summed = body.isSummedUpBy(record);
    if (summed === "perhaps")
      return { records: last.slice(index), full: true, totals, doubtful: record };
    if (summed) [start, totals] = [index, true];
    else if (!body.isForeign(record)) break;
    else if (apart || body.isNote(record)) start = index;
  }
  const records = last.slice(start);
  return records.length > 0 ? { records, full: records.some(isFull), totals } : undefined;
}

/** Says what is skipped, or refuses a row that may be data. */
export function reportFooter(
  { records, full, totals, doubtful }: Footer,
  name: string,
  warn: WarningHandler,
): void {
  if (doubtful)
    throw new GbtError(
      "INVALID_FILE",
      `At ${name}, line ${doubtful.line}, ${show(doubtful.cells[labelOf(doubtful)])} may be a row or the totals: its numbers are not the sums. ` +
        `Give ${showOption("keepTotals")} to keep it, or ${showOption("lastLine")}: ${doubtful.line - 1}.`,
    );
  const [{ cells, line }] = records;
  const lines = (records.at(-1) as SampledRecord).lastLine - line + 1;
  remark(
    warn,
    "SKIPPED_ROWS",
    `${name}: skipped ${counted(lines, "line")} of ${totals ? "totals" : "notes"} below the table, from line ${line}: ` +
      `${show(cells.find(Boolean))}. If that is data, give ${showOption(full ? "keepTotals" : "padShortRows")}` +
      `${full ? "" : ` and ${showOption("keepTotals")}`}.`,
  );
}

/** Letters as "a" and digits as "9", each run once. */
const shapeOf = (cell: string): string => cell.replace(/\p{L}+/gu, "a").replace(/\d+/g, "9");
const labelOf = ({ cells }: SampledRecord): number =>
  cells.findIndex((cell) => !isMissing(cell) && MAYBE_TOTAL.test(cell));

/** The rows that are plainly data, for other records to be compared with. */
class Body {
  readonly #head: Head;
  #plainRows?: readonly SampledRecord[];
  readonly #holdsValues: boolean[] = [];

  constructor(head: Head) {
    this.#head = head;
  }

  get #rows(): readonly SampledRecord[] {
    if (this.#plainRows) return this.#plainRows;
    const head = this.#head;
    const hasNumber = ({ cells }: SampledRecord): boolean => cells.some(isNumber);
    const numeric = head.rows.slice(0, MOST_NOTES).some(hasNumber);
    // Only the last rows of all can be notes.
    const sure = head.complete ? head.rows.length - MOST_NOTES : Infinity;
    this.#plainRows = head.rows.filter(
      (row, index) =>
        index < Math.max(1, sure) ||
        (numeric ? hasNumber(row) : row.cells.filter(Boolean).length > 1),
    );
    return this.#plainRows;
  }

  /** Whether it is neither a row nor the start of one that was cut short. */
  isForeign(record: SampledRecord): boolean {
    const { cells } = record;
    const field = cells.findIndex(Boolean);
    const [first, rest] = [cells[field], cells.slice(field + 1)];
    if (isValue(first) || isMissing(first)) return false;
    const { width, rows } = this.#head;
    if (
      rows.some(
        (row) =>
          row.line < record.line &&
          row.cells[field] === first &&
          row.cells.length === width &&
          row.cells.every(Boolean),
      )
    )
      return false;
    const marked = isMarkedNote(first);
    const ragged = cells.length !== width;
    const hasValue = rest.some((cell, k) => isValue(cell) && this.#isOfValues(field + 1 + k));
    if (hasValue && !(ragged && marked)) return false;
    // With all its fields and several cells, it is a row unless its words stand where numbers do.
    const mayGoOn = ragged
      ? marked || isProse(cells.join(" "))
      : isProse(first) && this.#isOfValues(field);
    if (rest.some(Boolean) && !mayGoOn) return false;
    const column = this.#above(record, field);
    if (marked) return !column.some(isMarkedNote);
    if (!/\p{L}{2}/u.test(first)) return false;
    const shape = shapeOf(first);
    if (this.#isOfValues(field)) return !column.some((cell) => shapeOf(cell).startsWith(shape));
    return !column.some((cell) => cell.startsWith(first) || (isProse(first) && isProse(cell)));
  }

  /** Whether a foreign record is surely a note, even with no other above it. */
  isNote({ cells }: SampledRecord): boolean {
    const field = cells.findIndex(Boolean);
    const [first, belowValues] = [cells[field], this.#isOfValues(field)];
    if (cells.length !== this.#head.width) return isProse(first) || belowValues;
    // It may be a row with a long name, or a new kind of id, and no other values.
    return belowValues ? isProse(first) : isMarkedNote(first) && !/^\p{L}+$/u.test(first);
  }

  /** Whether it is a row of totals, as its label and its numbers together show. */
  isSummedUpBy(record: SampledRecord): boolean | "perhaps" {
    const { cells, line } = record;
    const { complete, width } = this.#head;
    const label = labelOf(record);
    if (cells.length > width || (label < 0 && !complete)) return false;
    if (label < 0 && !cells.every((cell) => isMissing(cell) || isNumber(cell))) return false;
    if (label >= 0 && this.#above(record, label).includes(cells[label])) return false;
    const named = label >= 0 && TOTAL.test(cells[label]);
    if (named && this.#isOfValues(label)) return true;

    // Totals and averages may stand one below the other.
    const rows = this.#rows.filter((row) => row.line < line);
    while (rows.length > 0 && TOTAL.test(rows.at(-1)?.cells[label] ?? "")) rows.pop();
    const counts = { numbers: 0, sums: 0, means: 0, beyond: 0 };
    for (const [field, cell] of cells.entries()) {
      const value = this.#numberIn(cell);
      if (value === undefined) continue;
      const column = rows.map((row) => this.#numberIn(row.cells[field] ?? "")).filter(isDefined);
      const sum = column.reduce((total, one) => total + one, 0);
      const largest = column.reduce((most, one) => Math.max(most, Math.abs(one)), 0);
      const near = (exact: number): boolean =>
        complete && Math.abs(value - exact) <= roundingOf(cell) + 1e-9 * Math.abs(exact);
      const beyond = column.length > 4 && Math.abs(value) > 2 * largest;
      // With no label, a small sum may be a row's number by chance.
      const summed = complete
        ? near(sum) && (label >= 0 || beyond)
        : beyond && Math.abs(value) > Math.abs(sum);
      counts.numbers++;
      counts.sums += +(summed && column.filter(Boolean).length > 1);
      counts.means += +(column.length > 4 && !column.includes(value) && near(sum / column.length));
      counts.beyond += +beyond;
      if (label < 0 && counts.sums < counts.numbers) return false;
    }
    const { numbers, sums, means, beyond } = counts;
    if (label < 0) return rows.length > 4 && numbers > +(numbers === cells.length);
    const unlikeRows = 2 * (Math.max(sums, beyond) + means) >= numbers;
    if (named && !complete) return unlikeRows;
    if (named) return sums > 0 || beyond + means >= numbers || (unlikeRows && "perhaps");
    return numbers > 0 && 2 * sums + (means === numbers ? 2 * means : 0) >= numbers;
  }

  #numberIn(cell: string): number | undefined {
    return numberIn(cell, this.#head.decimal ?? ".");
  }

  #above({ line }: SampledRecord, field: number): string[] {
    return this.#rows.flatMap((row) => (row.line < line && row.cells[field]) || []);
  }

  /** Whether a column holds numbers, dates or times. */
  #isOfValues(field: number): boolean {
    if (this.#holdsValues[field] === undefined) {
      const present = this.#rows
        .map(({ cells }) => cells[field] ?? "")
        .filter((cell) => !isMissing(cell) && !MAYBE_TOTAL.test(cell))
        .slice(0, 100);
      const values = present.filter(isValue).length;
      this.#holdsValues[field] = values > 0 && values >= 0.9 * present.length;
    }
    return this.#holdsValues[field];
  }
}

const isDefined = (value: number | undefined): value is number => value !== undefined;

/** Half a unit in the last place that is written. */
function roundingOf(cell: string): number {
  const places = /[.,](\d+)\D*$/.exec(cell)?.[1].length ?? 0;
  return 0.5 * 10 ** -(places + (cell.includes("%") ? 2 : 0));
}
