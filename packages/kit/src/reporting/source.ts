// What a report tells of the table that its rows came from.
import { GbtError, type Notation, type Schema } from "@gbt/core";
import type { MatrixData, Table, TableOptions } from "@gbt/dmatrix";
import { quantitiesIn } from "@gbt/dmatrix/internal";
import type { ReportFacts } from "@gbt/explain/internal/report";

/** Without its folders, which are no business of the reader's. */
export function nameOf(table?: Table): string {
  const source = table?.source;
  return !source || source === "The table" ? "the data" : (source.split(/[/\\]/).at(-1) as string);
}

export function findingsAbout(
  table: Table | undefined,
  findings: ReportFacts["findings"],
): ReportFacts["findings"] {
  const path = table?.source.match(/^.*[/\\].*$/s)?.[0];
  return findings.map(({ code, kind, template }) => ({
    code,
    kind,
    template: path ? template.replaceAll(path, () => nameOf(table)) : template,
  }));
}

/** How the table writes its one column of numeric labels: as dates, say, or percentages. */
export function labelNotation(
  table: Table | undefined,
  { target = [], classes }: Pick<Schema, "target" | "classes">,
  options: TableOptions,
  rows: Pick<MatrixData, "rows" | "weights">,
): Notation | undefined {
  const [name, ...others] = [target].flat();
  if (classes || others.length > 0 || !table?.has(name)) return undefined;
  try {
    return quantitiesIn(table, name, options, rows)?.notation;
  } catch (error) {
    // The model's own rules read what a table alone may leave in doubt.
    if (error instanceof GbtError) return undefined;
    throw error;
  }
}
