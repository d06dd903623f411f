// What training would take each column of a table for.
import { DMatrix, GbtError, type Schema, type Table, type TableOptions } from "@gbt/kit";
import {
  type Notice,
  noticeOf,
  type OnWarning,
  orRefusal,
  QUIET,
  unlessRefused,
} from "./outcome.js";
import { withOwnNotations } from "./tables.js";

const SHOWN = { rows: 5, letters: 80 };

/** The options that decide what a column is. */
export type Typing = Pick<TableOptions, "missing"> & {
  readonly categorical?: readonly string[];
  readonly numeric?: readonly string[];
  readonly text?: true | readonly string[];
  readonly lists?: true | readonly string[];
};

export type Kind =
  | "number"
  | "percentage"
  | "date"
  | "time"
  | "boolean"
  | "category"
  | "text"
  | "tags"
  | "vector"
  | "empty"
  | "left out"
  | "unclear";

export interface ColumnPreview {
  readonly name: string;
  readonly kind: Kind;
  /** Its first cells. */
  readonly head: readonly string[];
  /** Why it is unclear. */
  readonly refusal?: Notice;
}

/** Whether the file says what to predict, as a LibSVM file does. */
export function isLabelled(table: Table): boolean {
  const sample = withOwnNotations(table).slice(0, Math.min(table.rows, SHOWN.rows));
  const matrix = unlessRefused(() =>
    DMatrix.fromTable(sample, { ...QUIET, dropInvalidRows: true }),
  );
  return matrix?.labels !== undefined;
}

export function previewColumns(
  table: Table,
  typing: Typing,
  onWarning: OnWarning,
): ColumnPreview[] {
  const names = table.columns.map(({ name }) => name);
  const refusals = new Map<string, Notice>();
  let features = featuresOf(table, names, typing, onWarning);
  if (!features) {
    const own = withOwnNotations(table);
    for (const name of names) {
      const options = { ...typingOf([name], typing), ...QUIET, features: [name] };
      const result = orRefusal(() => DMatrix.fromTable(own, options));
      // A column of too many categories is refused only where it is asked for.
      if (result instanceof GbtError && (result.code !== "LIMIT_EXCEEDED" || isTyped(name, typing)))
        refusals.set(name, noticeOf("error", result));
    }
    const others = names.filter((name) => !refusals.has(name));
    features = featuresOf(table, others, typing, onWarning);
  }
  const byName = new Map(features?.map((feature) => [feature.name, feature]));
  return table.columns.map((column) => ({
    name: column.name,
    kind: refusals.has(column.name) ? "unclear" : kindOf(byName.get(column.name)),
    head: headOf(column, Math.min(table.rows, SHOWN.rows)),
    refusal: refusals.get(column.name),
  }));
}

export function headOf(column: Table["columns"][number], rows: number): string[] {
  return Array.from({ length: rows }, (_, row) =>
    (unlessRefused(() => column.text(row) ?? "") ?? "…").slice(0, SHOWN.letters),
  );
}

/** The same options, for these columns alone. */
export function typingOf(names: readonly string[], typing: Typing): Typing {
  const wanted = new Set(names);
  const among = (listed?: readonly string[]): string[] | undefined =>
    listed?.filter((name) => wanted.has(name));
  const { missing, categorical, numeric, text, lists } = typing;
  return {
    missing,
    categorical: among(categorical),
    numeric: among(numeric),
    text: text === true || among(text),
    lists: lists === true || among(lists),
  };
}

function isTyped(name: string, { categorical, numeric, text, lists }: Typing): boolean {
  return [categorical, numeric, text, lists].flat().includes(name);
}

/** Nothing, and no warning, if any of the columns is refused. */
function featuresOf(
  table: Table,
  names: readonly string[],
  typing: Typing,
  onWarning: OnWarning,
): Schema["features"] | undefined {
  const wanted = new Set(names);
  const warnings: Parameters<OnWarning>[] = [];
  const matrix = unlessRefused(() =>
    DMatrix.fromTable(withOwnNotations(table), {
      ...typingOf(names, typing),
      ignore: table.columns.map(({ name }) => name).filter((name) => !wanted.has(name)),
      onWarning: (...warning) => warnings.push(warning),
    }),
  );
  // A column that is left out comes again among the findings of training.
  for (const [message, warning] of matrix ? warnings : [])
    if (warning.code !== "COLUMN_LEFT_OUT") onWarning(message, warning);
  return matrix?.schema.features;
}

function kindOf(feature: Schema["features"][number] | undefined): Kind {
  if (!feature) return "left out";
  const { empty, content, levels, notation } = feature;
  if (empty) return "empty";
  if (content) return content;
  if (levels !== undefined) return "category";
  return notation?.unit === "%" ? "percentage" : (notation?.kind ?? "number");
}
