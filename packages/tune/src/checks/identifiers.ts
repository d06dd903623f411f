// Columns that only name rows. Trees would learn from them whatever the table was sorted by.
import { showColumn, showOption } from "@gbt/core";
import type { Column } from "@gbt/dmatrix";
import { IDENTIFIER, planOf, withMissing } from "@gbt/dmatrix/internal";
import { type Finding, findingOf, wordsOf } from "../findings.js";
import type { Source } from "../rows/columns.js";

const LAST_WORD =
  /^(no|nr|num|number|key|index|idx|pk|uuid|guid|identifier|serial|invoice|row|(user|customer|client|row|record|order|item|patient|passenger|employee|student|product|account|transaction)?id)$/;
/** Fewer values are often all different by chance. */
const LEAST_VALUES = 10;

export function isNamedAsIdentifier(name: string): boolean {
  const words = wordsOf(name);
  return (words[0] === "id" && words.length <= 2) || LAST_WORD.test(words.at(-1) ?? "");
}

/**
 * A finding for each column of distinct whole numbers that is named as an identifier, unless the
 * options name it or it is `wanted`. Those of text are left out as any table is read.
 */
export function numericIdentifiers(source: Source, wanted: (name: string) => boolean): Finding[] {
  const { table, options } = source;
  const { listed, named, missing } = planOf(options);
  if (listed) return [];
  return table.columns.flatMap((column) => {
    const { name, notation } = column;
    if (!isNamedAsIdentifier(name) || notation || named.includes(name) || wanted(name)) return [];
    const { present, distinct } = wholeNumbersIn(withMissing(column, missing), table.rows);
    if (present < LEAST_VALUES || distinct < IDENTIFIER.share * present) return [];
    return findingOf(
      "action",
      "IDENTIFIER",
      `Column ${showColumn(name)} is left out, because it is named as an identifier, and ${distinct} of its ` +
        `${present} values are distinct. To keep it, list it in ${showOption("features")} or ${showOption("numeric")}.`,
    );
  });
}

/** None, if the column holds anything else. It stops counting once too many repeat. */
function wholeNumbersIn(column: Column, rows: number): { present: number; distinct: number } {
  const seen = new Set<number | string | null>();
  let present = 0;
  for (let row = 0; row < rows && present - seen.size <= (1 - IDENTIFIER.share) * rows + 1; row++) {
    const value = column.number(row);
    if (Number.isNaN(value)) continue;
    if (!Number.isInteger(value)) return { present: 0, distinct: 0 };
    seen.add(Number.isSafeInteger(value) ? (value as number) : column.text(row));
    present++;
  }
  return { present, distinct: seen.size };
}
