// Columns that only name rows. Trees would learn from them whatever the table was sorted by.
import { showColumn, showOption } from "@gbt/core/internal";
import { IDENTIFIER, planOf } from "@gbt/dmatrix/internal";
import { codesOf, NO_CODE, type Source } from "../columns.js";
import { type Finding, findingOf, wordsOf } from "./findings.js";

const LAST_WORD =
  /^(no|nr|num|number|key|index|idx|pk|uuid|guid|identifier|(user|customer|client|row|record|order|item|patient)?id)$/;
/** Fewer values are often all different by chance. */
const LEAST_VALUES = 10;

export function isNamedAsIdentifier(name: string): boolean {
  const words = wordsOf(name);
  return words[0] === "id" || LAST_WORD.test(words.at(-1) ?? "");
}

/**
 * A finding for each column of distinct whole numbers that is named as an identifier, unless the
 * options name it or it is `wanted`. Those of text are left out as any table is read.
 */
export function numericIdentifiers(source: Source, wanted: (name: string) => boolean): Finding[] {
  const { table, options } = source;
  const { listed, named } = planOf(options);
  if (listed) return [];
  return table.columns.flatMap((column) => {
    const { name, notation } = column;
    if (!isNamedAsIdentifier(name) || notation || named.includes(name) || wanted(name)) return [];
    const rows = [...Array(table.rows).keys()];
    const { codes, texts } = codesOf(source, name, rows);
    const present = rows.filter((row) => codes[row] !== NO_CODE);
    const isIdentifier =
      present.length >= LEAST_VALUES &&
      texts.length >= IDENTIFIER.share * present.length &&
      present.every((row) => Number.isInteger(column.number(row)));
    if (!isIdentifier) return [];
    return findingOf(
      "action",
      "IDENTIFIER",
      `Column ${showColumn(name)} is left out, because it is named as an identifier, and ${texts.length} of its ` +
        `${present.length} values are distinct. To keep it, list it in ${showOption("features")} or ${showOption("numeric")}.`,
    );
  });
}
