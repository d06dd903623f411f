// Column names as types, so that the compiler checks the options that name one.

import type { DMatrix } from "../encoding/dmatrix.js";
import type { ArrowTable } from "../tables/arrow-table.js";
import type { Table } from "../tables/table.js";
import type { Batches, TableStream } from "../tables/table-stream.js";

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
