// Divides rows by the option `by`, and scores each part.
import {
  counted,
  GbtError,
  type Metric,
  remark,
  show,
  showOption,
  turnOfEventLoop,
  type WarningHandler,
} from "@gbt/core";
import type { MatrixData, Table } from "@gbt/dmatrix";
import { isArrayLike } from "@gbt/dmatrix/internal";
import { byName, type Predicted, scoresOn } from "./predicted.js";

/** A column of fractions with more different values than this is cut into `RANGES` of about equal size. */
const MOST_FRACTIONS = 20;
const RANGES = 10;
/** Scoring a segment costs about as much as scoring so many more rows. */
const ROWS_PER_SEGMENT = 100;
const ROWS_PER_TURN = 100_000;

/** A column's name, or a value for each row. */
export type SegmentBy = string | ArrayLike<string | number | boolean | null | undefined>;

export interface Part {
  /** The value that its rows have, or their range. It is null for those that have none. */
  readonly segment: string | null;
  readonly listed: Uint32Array;
}

export interface SegmentScores extends Pick<Part, "segment"> {
  readonly rows: number;
  readonly scores: Record<string, number>;
}

interface Cells {
  text(row: number): string | null;
  number(row: number): number | undefined;
}

/** In the order of their numbers, or else of their texts. Each keeps the order of the listed rows. */
export function partsBy(
  by: SegmentBy,
  table: Table | undefined,
  { rows, schema: { missing = [] } }: MatrixData,
  listed: Uint32Array,
): Part[] {
  const cells = cellsOf(by, table, rows);
  const byText = new Map<string, number[]>();
  const lacking: number[] = [];
  for (const row of listed) {
    const text = cells.text(row);
    if (text === null || missing.includes(text)) lacking.push(row);
    else if (byText.has(text)) byText.get(text)?.push(row);
    else byText.set(text, [row]);
  }
  const values = Array.from(byText, ([text, own]) => ({ text, own, number: cells.number(own[0]) }));
  const isNumeric = values.every(({ number }) => number !== undefined);
  if (!isNumeric) values.sort((a, b) => (a.text < b.text ? -1 : 1));
  // Among words, "NA" may be a country.
  const absent = isNumeric ? values.filter(({ number }) => Number.isNaN(number)) : [];
  const present = isNumeric
    ? values
        .filter(({ number }) => !Number.isNaN(number))
        .sort((a, b) => (a.number as number) - (b.number as number))
    : values;
  const isContinuous =
    isNumeric &&
    present.length > MOST_FRACTIONS &&
    present.some(({ number }) => !Number.isInteger(number));

  const places = new Uint32Array(rows);
  for (let at = 0; at < listed.length; at++) places[listed[at]] = at;
  const partOf = (segment: string | null, own: readonly number[]): Part => ({
    segment,
    listed: Uint32Array.from(own, (row) => places[row])
      .sort()
      .map((at) => listed[at]),
  });
  return [
    ...(isContinuous ? inRanges(present) : present).map(({ text, own }) => partOf(text, own)),
    partOf(null, [...lacking, ...absent.flatMap(({ own }) => own)]),
  ].filter((part) => part.listed.length > 0);
}

interface Value {
  readonly text: string;
  readonly own: readonly number[];
}

function inRanges(ascending: readonly Value[]): Value[] {
  const total = ascending.reduce((sum, { own }) => sum + own.length, 0);
  const ranges = Array.from({ length: RANGES }, (): Value[] => []);
  let before = 0;
  for (const value of ascending) {
    ranges[Math.floor((RANGES * before) / total)].push(value);
    before += value.own.length;
  }
  return ranges
    .filter(({ length }) => length > 0)
    .map((range) => ({
      text: [...new Set([range[0].text, range[range.length - 1].text])].join(" to "),
      own: range.flatMap(({ own }) => own),
    }));
}

function cellsOf(by: SegmentBy, table: Table | undefined, rows: number): Cells {
  if (typeof by === "string" && table) return table.column(by, "to divide the rows by");
  if (typeof by === "string" || !isArrayLike(by) || by.length !== rows)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("by")} must be ${table ? "a column's name or " : ""}an array with a value for each of the ${counted(rows, "row")}, ` +
        `but it ${typeof by !== "string" && isArrayLike(by) ? `has ${by.length}` : `is ${show(by)}`}.`,
    );
  return {
    text: (row) => ((by[row] ?? "") === "" ? null : String(by[row])),
    number: (row) => (typeof by[row] === "number" ? (by[row] as number) : undefined),
  };
}

/** Whether it scores the order within each group, where there are groups. */
export function scoresGroups({ scope, groupLabels }: Metric): boolean {
  return scope === "group" || groupLabels !== undefined;
}

/** A metric of the order within groups then sees only some of a group's rows at a time. */
export function remarkOnDividedGroups(
  parts: readonly Part[],
  { groups, place }: MatrixData,
  metrics: readonly Metric[],
  onWarning: WarningHandler,
): void {
  const metric = metrics.find(scoresGroups);
  if (!groups || !metric) return;
  const owners = new Map<number, Part>();
  for (const part of parts) {
    for (const row of part.listed) {
      if ((owners.get(groups[row]) ?? part) === part) {
        owners.set(groups[row], part);
        continue;
      }
      remark(
        onWarning,
        "SETTINGS",
        `At ${place(row)}, ${showOption("by")} differs within a group. So a segment's ${metric.name} is of the order among its own rows of each group.`,
      );
      return;
    }
  }
}

/** Maps the parts in turn, and gives the event loop its turns. */
export async function eachPart<Result>(
  parts: readonly Part[],
  signal: AbortSignal | undefined,
  work: (part: Part) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  let rows = 0;
  for (const part of parts) {
    results.push(await work(part));
    rows += part.listed.length + ROWS_PER_SEGMENT;
    if (rows < ROWS_PER_TURN) continue;
    rows = 0;
    await turnOfEventLoop();
    signal?.throwIfAborted();
  }
  return results;
}

export function scoresBySegment(
  predicted: Predicted,
  metrics: readonly Metric[],
  parts: readonly Part[],
  { signal, onWarning }: { readonly signal?: AbortSignal; readonly onWarning: WarningHandler },
): Promise<SegmentScores[]> {
  remarkOnDividedGroups(parts, predicted.rows, metrics, onWarning);
  return eachPart(parts, signal, async ({ segment, listed }) => ({
    segment,
    rows: listed.length,
    scores: byName(metrics, await scoresOn(predicted, metrics, listed)),
  }));
}
