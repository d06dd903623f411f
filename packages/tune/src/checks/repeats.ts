// Rows that belong together. Were some trained on and the others scored, the score would be of memory.
import { counted, showColumn, showOption } from "@gbt/core/internal";
import { IDENTIFIER, type MatrixData } from "@gbt/dmatrix/internal";
import { codesOf, NO_CODE, type Source, unusedColumns } from "../columns.js";
import { type Finding, findingOf } from "./findings.js";
import { isNamedAsIdentifier } from "./identifiers.js";

export interface Repeats {
  /** Rows with the same key belong together. A negative key is none. */
  readonly keys: Int32Array;
  readonly finding: Finding;
}

/** Ends a finding about the folds. With groups, folds can only be grouped. */
export function toOverrule({ groups }: MatrixData): string {
  return groups
    ? `To go by the groups alone, give ${showOption("split")} grouped.`
    : `To divide the rows at random, give ${showOption("split")} plain.`;
}

/** Those among the columns that were left out: by their names, or since nearly all their values are distinct. */
export function repeatedIdentifiers(
  data: MatrixData,
  used: Uint32Array,
  source?: Source,
): Repeats[] {
  if (!source) return [];
  const { ignore = [], features } = source.options;
  return unusedColumns(data, source).flatMap((name) => {
    const chosen = features !== undefined || [ignore].flat().includes(name);
    if (chosen && !isNamedAsIdentifier(name)) return [];
    const { codes, texts } = codesOf(source, name, used);
    const repeats = used.filter((row) => codes[row] !== NO_CODE).length - texts.length;
    if (repeats === 0 || texts.length < IDENTIFIER.values) return [];
    const finding = findingOf(
      "action",
      "REPEATED_IDENTIFIER",
      `In ${counted(repeats, "row")}, ${showColumn(name)} is that of an earlier row, so rows with the same one share a fold. ${toOverrule(data)}`,
    );
    return { keys: codes, finding };
  });
}
