// Looks over a workbook's ZIP archive before the library, which holds each sheet whole, is given it.
import { GbtError } from "@gbt/core";
import { showBytes } from "@gbt/core/internal";
import { unzipSync } from "fflate";
import { utf8 } from "../bytes.js";

/** Real sheets shrink to between a fifth and a thirtieth. */
const LIMIT = { bytes: 1 << 28, ratio: 100, anyRatioBytes: 1 << 24, cells: 20_000_000 };
/** Deflate needs no more than this to say that there is nothing. */
const EMPTY_BYTES = 16;
const REMEDY = "Save the sheet as CSV";

/** Other archives, by an entry that only they have. */
const OTHERS: readonly (readonly [entry: RegExp, what: string])[] = [
  [/^xl\/workbook\.bin$/, "a binary Excel workbook (.xlsb)"],
  [/^META-INF\/manifest\.xml$/, "an OpenDocument file (.ods)"],
  [/^Index\/Document\.iwa$/, "a Numbers file"],
];
const ADDRESS = /<(?:[^\s<>:]+:)?(?:c|row)\s(?:[^<]{0,999}?\s)?r\s*=\s*["']([a-z]*)([^"'<]*)/gi;

/** Refuses what is no workbook, or is past the limits. Says whether its formulas await their first calculation. */
export function checkArchive(bytes: Uint8Array, name: string): { awaitsCalculation: boolean } {
  const entries: string[] = [];
  let expanded = 0;
  unzipSync(bytes, {
    filter({ name: entry, size, originalSize }) {
      if (entries.length > bytes.length || (originalSize === 0 && size > EMPTY_BYTES))
        throw new Error("its list of contents is not valid");
      entries.push(entry);
      expanded += originalSize;
      return false;
    },
  });
  const [, other] = OTHERS.find(([entry]) => entries.some((one) => entry.test(one))) ?? [];
  if (other || !entries.some((entry) => /(^|\/)workbook\d*\.xml$/i.test(entry))) {
    throw new GbtError(
      "UNSUPPORTED",
      `${name} is ${other ?? "a ZIP archive"}, which gbt does not read. ${other ? `${REMEDY} or .xlsx` : "Unpack it"}.`,
    );
  }
  if (expanded > Math.min(LIMIT.bytes, LIMIT.anyRatioBytes + LIMIT.ratio * bytes.length)) {
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `${name} would expand from ${bytes.length} bytes to ${showBytes(expanded)}, but a workbook's limit is ` +
        `${LIMIT.anyRatioBytes >> 20} MiB more than ${LIMIT.ratio} times its size, and ${LIMIT.bytes >> 20} MiB in all. ${REMEDY}.`,
    );
  }
  let [cells, awaitsCalculation] = [0, false];
  for (const content of Object.values(unzipSync(bytes))) {
    const xml = utf8(content);
    cells += cellsSpanned(xml);
    awaitsCalculation ||= /\sfullCalcOnLoad="(1|true)"/.test(xml);
  }
  if (cells <= LIMIT.cells) return { awaitsCalculation };
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `The sheets of ${name} span ${cells} cells, but the limit is ${LIMIT.cells}. ${REMEDY}, or delete the unused rows and columns.`,
  );
}

/** From A1 to the last row and column that a sheet has an element for. */
function cellsSpanned(xml: string): number {
  let [rows, columns] = [0, 0];
  for (const [, letters, digits] of xml.matchAll(ADDRESS)) {
    if (!/^\d+$/.test(digits)) throw new Error("a cell's address is not valid");
    let column = 0;
    for (const letter of letters) column = 26 * column + Number.parseInt(letter, 36) - 9;
    rows = Math.max(rows, Number(digits));
    columns = Math.max(columns, column);
  }
  return rows * columns;
}
