import { DMatrix, GbtError, type Table } from "@gbt/kit";

const SHOWN = { rows: 5, columns: 50 };

export interface Preview {
  readonly rows: number;
  readonly columns: readonly string[];
  /** The first cells of the first rows. */
  readonly head: readonly (readonly string[])[];
  /** Whether the file says what to predict, as LibSVM files do. */
  readonly labelled: boolean;
}

export function previewOf(table: Table): Preview {
  const shown = table.columns.slice(0, SHOWN.columns);
  const head = Array.from({ length: Math.min(table.rows, SHOWN.rows) }, (_, row) =>
    shown.map((column) => unlessRefused(() => column.text(row) ?? "", "…")),
  );
  const columns = table.columns.map(({ name }) => name);
  const sample = table.slice(0, head.length);
  const labelled = unlessRefused(
    () =>
      DMatrix.fromTable(sample, { onWarning: () => {}, dropInvalidRows: true }).labels !==
      undefined,
    false,
  );
  return { rows: table.rows, columns, head, labelled };
}

/** Training will say what is wrong, if it still is once the user has chosen the columns. */
function unlessRefused<Value>(read: () => Value, otherwise: Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof GbtError) return otherwise;
    throw error;
  }
}
