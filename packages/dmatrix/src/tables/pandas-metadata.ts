// What pandas records of a frame in the metadata of an Arrow or Parquet file.
import { DAY_MILLISECONDS } from "@gbt/model/internal";
import { type ColumnType, dateType, plainType, unreadType, withStored } from "./column-types.js";
import type { Column } from "./table.js";

/** What pyarrow and fastparquet call an index that has no name. */
const PYARROW_INDEX = /^__index_level_\d+__$/;
const FASTPARQUET_INDEX = /^(index|level_\d+)$/;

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

/** Metadata is a writer's own, so what is not JSON says nothing. */
function parsed(json: string | undefined): Record<string, unknown> {
  try {
    return Object(JSON.parse(json ?? "{}"));
  } catch {
    return {};
  }
}

/** Gives a column the marks of an unnamed index and of categories. `json` is the metadata "pandas". */
export function pandasMarks(
  json: string | undefined,
): (column: Column, categorical?: boolean) => Column {
  const { columns, index_columns, creator } = parsed(json);
  const categories = new Set(
    [columns]
      .flat()
      .map(Object)
      .filter((column) => column.pandas_type === "categorical")
      .map((column) => column.field_name ?? column.name),
  );
  const index = Object(creator).library === "fastparquet" ? [index_columns].flat() : [];
  return (column, categorical = false) => {
    const { name } = column;
    return Object.assign(column, {
      categorical: categorical || categories.has(name),
      hidden: PYARROW_INDEX.test(name) || (FASTPARQUET_INDEX.test(name) && index.includes(name)),
    });
  };
}

/** A period is the date on which it starts. `json` is the metadata of the extension type. */
export function periodType(json: string | undefined): ColumnType {
  const frequency = String(parsed(json).freq);
  const [, start] = PERIOD_STARTS.find(([pattern]) => pattern.test(frequency)) ?? [];
  const type = start
    ? dateType((ordinal) => start(Number(ordinal)))
    : unreadType(`period[${frequency}]`);
  return withStored(type, plainType);
}
