import type { Batches, DMatrix, Table, TableLike, TableStream } from "@gbt/dmatrix";
import type { ArrowTable } from "@gbt/dmatrix/internal";

/** A table, rows in an array or from an iterable, an object of columns, an Arrow table, a DuckDB result or a DMatrix. */
export type Data = TableLike | DMatrix;

/** The names of the data's columns, where its type shows them. */
export type ColumnOf<D> = D extends DMatrix | Table | ArrowTable | TableStream | Batches
  ? string
  : D extends readonly ArrayLike<unknown>[] | { columnNames: unknown }
    ? string
    : D extends Iterable<infer Row> | AsyncIterable<infer Row>
      ? NamesOf<Row extends readonly (infer Inner)[] ? Inner : Row>
      : NamesOf<D>;
type NamesOf<Fields> = Fields extends unknown
  ? [keyof Fields] extends [never]
    ? string
    : `${keyof Fields & (string | number)}`
  : never;
