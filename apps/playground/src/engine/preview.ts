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
    shown.map((column) => column.text(row) ?? ""),
  );
  const columns = table.columns.map(({ name }) => name);
  return { rows: table.rows, columns, head, labelled: hasLabels(table.slice(0, head.length)) };
}

function hasLabels(sample: Table): boolean {
  try {
    return (
      DMatrix.fromTable(sample, { onWarning: () => {}, dropInvalidRows: true }).labels !== undefined
    );
  } catch (error) {
    // Training will say what is wrong, knowing the whole table and the user's choices.
    if (error instanceof GbtError) return false;
    throw error;
  }
}
