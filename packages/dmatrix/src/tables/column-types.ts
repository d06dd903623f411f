// Columns whose source declares their type, as Arrow and Parquet do. Each format only finds the stored cells.
import { GbtError, type Notation, showColumn, showOption } from "@gbt/core";
import { DAY_MILLISECONDS, dateText } from "@gbt/model/internal";
import { FOR_LISTS, MemoryColumn } from "./memory-column.js";
import { type Column, cellOf, type DeclaredType, type Place } from "./table.js";

/** A cell as it is stored, or null. */
export type CellAt<Stored = unknown> = (row: number) => Stored | null;

/** Makes a column of stored cells. `place` says where a row is, for messages. */
export type ColumnType = (name: string, cellAt: CellAt, place: Place) => Column;

type Count = number | bigint;
export type Interval = readonly [months: number, days: number, nanoseconds: bigint];

/** What NumPy stores for a missing timestamp or duration. */
const NOT_A_TIME = -(2n ** 63n);
const DAY_NANOSECONDS = BigInt(DAY_MILLISECONDS) * 1_000_000n;
/** The greatest power of ten that a float64 holds exactly. */
const EXACT_SCALE = 22;
/** Of a decimal of 256 bits. */
const MOST_DIGITS = 76;

function refusal(name: string, place: string, what: string, more = ""): GbtError {
  return new GbtError(
    "INVALID_FEATURE",
    `At ${place}, column ${showColumn(name)} holds ${what}, which gbt does not read. ` +
      `Convert it to numbers, text or dates, or leave the column out with ${showOption("ignore")}.${more}`,
  );
}

/** Numbers, booleans and text. */
export const plainType: ColumnType = (name, cellAt, place) => new MemoryColumn(name, cellAt, place);

export function declared(type: DeclaredType, columnType = plainType): ColumnType {
  return (...cells) => Object.assign(columnType(...cells), { type });
}

/** Cells that `convert` makes plain. Those of which it makes nothing are refused as `what`, when they are used. */
export function convertedType<Stored>(convert: (cell: Stored) => unknown, what = ""): ColumnType {
  return (name, cellAt, place) => {
    const plainAt: CellAt = (row) => {
      const cell = cellAt(row);
      const plain = cell === null ? null : convert(cell as Stored);
      if (plain === undefined) throw refusal(name, place(row), what);
      return plain;
    };
    return Object.assign(plainType(name, plainAt, place), { list: undefined });
  };
}

export function unreadType(typeName: string): ColumnType {
  return convertedType(() => undefined, `a value of type ${typeName}`);
}

/** Its stored cells are arrays of stored items. They can be read as lists, and in no other way. */
export function listType(typeName: string, itemType: ColumnType): ColumnType {
  return (name, cellAt, place) => {
    const refused: CellAt = (row) => {
      if (cellAt(row) === null) return null;
      throw refusal(name, place(row), `a value of type ${typeName}`, FOR_LISTS);
    };
    const list = (row: number): unknown[] | null => {
      const stored = cellAt(row) as unknown[] | null;
      const items = itemType(
        name,
        (at) => stored?.[at],
        () => place(row),
      );
      return stored?.map((_, at) => cellOf(items, at)) ?? null;
    };
    return Object.assign(plainType(name, refused, place), { list });
  };
}

/** `stored` is how a model file of version 1 read the same cells. */
export function withStored(type: ColumnType, stored: ColumnType): ColumnType {
  return (...cells) => Object.assign(type(...cells), { stored: stored(...cells) });
}

const looseUtf8 = new TextDecoder("utf-8", { ignoreBOM: true });
const strictUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The stored cell of `textType`: bytes stay as they are unless they are UTF-8. */
export function textOrBytes(bytes: Uint8Array): string | Uint8Array {
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return bytes;
  }
}

/** Text, or binary data, which is all that some writers call their text. */
export const textType: ColumnType = withStored(
  convertedType(
    (cell) => (typeof cell === "string" ? cell : undefined),
    "binary data that is not UTF-8 text",
  ),
  convertedType((cell: string | Uint8Array) =>
    typeof cell === "string" ? cell : looseUtf8.decode(cell),
  ),
);

export const uuidType: ColumnType = convertedType((bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-"),
);

/** IEEE 754 binary16, stored as its bits. */
export const float16Type: ColumnType = convertedType((bits: number) => {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return (sign * (exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction)) / (1 << 24);
});

/** Whole numbers of 10^−scale. With no fraction they keep every digit, as ids need. */
export function decimalType(scale: number, precision = 0): ColumnType {
  const divisor = Number(`1e${scale}`);
  const numbers = convertedType((count: Count) => {
    const exact = Number.isSafeInteger(Number(count));
    if (exact && scale >= 0 && scale <= EXACT_SCALE) return Number(count) / divisor;
    return scale === 0 ? count : Number(`${count}e${-scale}`);
  });
  return (name, cellAt, place) => {
    const type = scale === 0 ? withStored(numbers, convertedType(Number)) : numbers;
    const column = type(name, cellAt, place);
    if (scale >= 0 && scale <= precision && precision > 0 && precision <= MOST_DIGITS)
      Object.assign(column, { type: { kind: "decimal", precision, scale } });
    if (!(scale > 0 && scale < 100)) return column;
    const written = ifPresent(cellAt as CellAt<Count>, (count) => pointed(BigInt(count), scale));
    return Object.assign(column, { written });
  };
}

function ifPresent<From, To>(cellAt: CellAt<From>, convert: (cell: From) => To): CellAt<To> {
  return (row) => {
    const cell = cellAt(row);
    return cell === null ? null : convert(cell);
  };
}

/** A count of 10^−digits, with its decimal point. */
function pointed(count: bigint, digits: number): string {
  const text = String(count < 0n ? -count : count).padStart(digits + 1, "0");
  const point = text.length - digits;
  return `${count < 0n ? "-" : ""}${text.slice(0, point)}${digits ? "." : ""}${text.slice(point)}`;
}

function floorDivide(count: bigint, divisor: bigint): bigint {
  return count / divisor - (count % divisor < 0n ? 1n : 0n);
}

function countsOf(cellAt: CellAt): CellAt<Count> {
  return (row) => {
    const count = cellAt(row) as Count | null;
    return count === NOT_A_TIME ? null : count;
  };
}

function calendarColumn(
  name: string,
  kind: Notation["kind"],
  countAt: CellAt<Count>,
  number: (count: Count) => number,
  text: (count: Count) => string,
): Column {
  return {
    name,
    notation: { kind },
    number(row) {
      const count = countAt(row);
      return count === null ? NaN : number(count);
    },
    text: ifPresent(countAt, text),
  };
}

/** Dates, stored as counts that `milliseconds` turns into those since 1970. */
export function dateType(milliseconds: (count: Count) => number): ColumnType {
  const text = (count: Count): string => {
    const date = new Date(milliseconds(count));
    // DuckDB and PostgreSQL store an endless date as the greatest count.
    return Number.isNaN(+date) ? `${count < 0 ? "-" : ""}infinity` : dateText(date);
  };
  const days = (count: Count): number => milliseconds(count) / DAY_MILLISECONDS;
  return (name, cellAt) => calendarColumn(name, "date", countsOf(cellAt), days, text);
}

export const dayType: ColumnType = declared(
  { kind: "date" },
  dateType((days) => Number(days) * DAY_MILLISECONDS),
);

/** In ISO 8601, of a count of 10^−digits seconds since 1970. Nothing if a Date cannot hold it. */
function isoText(count: Count, digits: number): string | undefined {
  const perSecond = 10n ** BigInt(digits);
  const seconds = floorDivide(BigInt(count), perSecond);
  const fraction = pointed(BigInt(count) - seconds * perSecond, digits).slice(1);
  return new Date(Number(seconds) * 1000).toJSON()?.replace(".000Z", fraction);
}

/** Counts of 10^−digits seconds since 1970. They are rounded to milliseconds, as text and Dates are. */
export function timestampType(digits: number, zoned: boolean, zone = "UTC"): ColumnType {
  const finer = 10n ** BigInt(Math.max(0, digits - 3));
  const dates = dateType(
    digits > 3
      ? (count) => Number(floorDivide(BigInt(count) + finer / 2n, finer))
      : (count) => Number(count) * (digits === 3 ? 1 : 1000),
  );
  return (name, cellAt, place) => {
    const column = dates(name, cellAt, place);
    const exactAt = ifPresent(countsOf(cellAt), (count) => isoText(count, digits));
    const written = (row: number): string | null =>
      exactAt(row)?.concat(zoned ? "Z" : "") ?? column.text(row);
    return {
      ...column,
      written,
      type: { kind: "timestamp", digits, zone: zoned ? zone : undefined },
    };
  };
}

const hoursIn = (digits: number): ((count: Count) => number) => {
  const perHour = Number(`3600e${digits}`);
  return (count) => Number(count) / perHour;
};

/** Counts of 10^−digits seconds since midnight. */
export function timeType(digits: number): ColumnType {
  const exact = (count: Count): string => isoText(count, digits)?.split("T")[1] ?? String(count);
  return (name, cellAt) => ({
    ...calendarColumn(name, "time", countsOf(cellAt), hoursIn(digits), (count) =>
      exact(count).slice(0, "00:00:00".length),
    ),
    written: ifPresent(countsOf(cellAt), exact),
    type: { kind: "time", digits },
  });
}

/** Counts of 10^−digits seconds. Their text is ISO 8601's, which is the same in any unit. */
export function durationType(digits: number): ColumnType {
  const text = (count: Count): string =>
    pointed(BigInt(count), digits)
      .replace(/\.0*$|(\.\d*[1-9])0+$/, "$1")
      .replace(/^-?/, "$&PT")
      .concat("S");
  return (name, cellAt, place) => ({
    ...calendarColumn(name, "time", countsOf(cellAt), hoursIn(digits), text),
    stored: plainType(name, cellAt, place),
    type: { kind: "duration", digits },
  });
}

/** A duration, unless it has months. */
export const intervalType: ColumnType = (name, cellAt, place) => {
  const nanosecondsAt: CellAt = (row) => {
    const interval = cellAt(row) as Interval | null;
    if (interval?.[0]) throw refusal(name, place(row), "an interval of months, of no fixed length");
    return interval && BigInt(interval[1]) * DAY_NANOSECONDS + interval[2];
  };
  return { ...durationType(9)(name, nanosecondsAt, place), stored: undefined };
};

/** Where a period starts, in milliseconds since 1970, by its frequency and its number. */
const PERIOD_STARTS: readonly (readonly [RegExp, (ordinal: number) => number])[] = [
  [/^[AY]-DEC$/, (years) => Date.UTC(1970, 12 * years)],
  [/^Q-DEC$/, (quarters) => Date.UTC(1970, 3 * quarters)],
  [/^M$/, (months) => Date.UTC(1970, months)],
  [/^W-SUN$/, (weeks) => (7 * weeks - 10) * DAY_MILLISECONDS],
  [/^D$/, (days) => days * DAY_MILLISECONDS],
  [/^[Hh]$/, (hours) => hours * 3_600_000],
  [/^(T|min)$/, (minutes) => minutes * 60_000],
  [/^[Ss]$/, (seconds) => seconds * 1000],
];

/** A period is the date on which it starts. `frequency` is pandas' name for its length. */
export function periodType(frequency: string): ColumnType {
  const [, start] = PERIOD_STARTS.find(([pattern]) => pattern.test(frequency)) ?? [];
  const type = start
    ? dateType((ordinal) => start(Number(ordinal)))
    : unreadType(`period[${frequency}]`);
  return withStored(type, plainType);
}

/** Makes a table's columns of the cells that a file stores. Counts are numbers or BigInts. */
export const columnTypes = {
  /** Numbers, booleans, text and Dates. */
  plain: plainType,
  /** Another type, by default the plain one, with what the file declares it to be. Output in a typed format keeps that. */
  declared,
  /** Counts that a function turns into milliseconds since 1970. */
  date: dateType,
  /** Counts of 10^−digits seconds since 1970, in a zone or in none. */
  timestamp: timestampType,
  /** Counts of 10^−digits seconds since midnight. */
  time: timeType,
  /** Counts of 10^−digits seconds. */
  duration: durationType,
  /** Counts of 10^−scale. */
  decimal: decimalType,
};
