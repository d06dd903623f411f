// What pandas records of a frame in the metadata of an Arrow or Parquet file.
import type { Column } from "./table.js";

/** What pyarrow and fastparquet call an index that has no name. */
const PYARROW_INDEX = /^__index_level_\d+__$/;
const FASTPARQUET_INDEX = /^(index|level_\d+)$/;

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

/** `json` is the metadata of pandas' extension type for periods. */
export function periodFrequency(json: string | undefined): string {
  return String(parsed(json).freq);
}
