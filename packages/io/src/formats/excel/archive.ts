// Looks over a workbook's ZIP archive before the library, which holds each sheet whole, is given it.
import { GbtError, showBytes } from "@gbt/core";
import { utf8 } from "../../bytes/bytes.js";
import { notOneFile, zipEntries } from "../../compression/archives.js";

/** Real sheets shrink to between a fifth and a thirtieth. */
const LIMIT = { bytes: 1 << 28, ratio: 100, anyRatioBytes: 1 << 24, cells: 20_000_000 };
const REMEDY = "Save the sheet as CSV";

/** Other archives, by an entry that only they have. */
const OTHERS: readonly (readonly [entry: RegExp, what: string])[] = [
  [/^xl\/workbook\.bin$/, "a binary Excel workbook (.xlsb)"],
  [/^META-INF\/manifest\.xml$/, "an OpenDocument file (.ods)"],
  [/^Index\/Document\.iwa$/, "a Numbers file"],
];
const ADDRESS = /<(?:[^\s<>:]+:)?(?:c|row)\s(?:[^<]{0,999}?\s)?r\s*=\s*["']([a-z]*)([^"'<]*)/gi;

const WORKBOOK = /(^|\/)workbook\d*\.xml$/i;
const WORKBOOK_LINKS = /(^|\/)workbook\d*\.xml\.rels$/i;

/** What the library does not tell. */
export interface Overview {
  /** Whether the program that wrote it left its formulas to be calculated. */
  readonly awaitsCalculation: boolean;
  /** The indices of the sheets that have no cells, such as charts. */
  readonly charts: ReadonlySet<number>;
}

/** Refuses what is no workbook, or is past the limits. */
export async function checkArchive(bytes: Uint8Array, name: string): Promise<Overview> {
  const entries = await zipEntries(bytes);
  const paths = entries.map(({ filename }) => filename);
  const [, other] = OTHERS.find(([entry]) => paths.some((path) => entry.test(path))) ?? [];
  if (other)
    throw new GbtError(
      "UNSUPPORTED",
      `${name} is ${other}, which gbt does not read. ${REMEDY} or .xlsx.`,
    );
  if (!paths.some((path) => WORKBOOK.test(path))) throw notOneFile(name, paths);
  const expanded = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  if (expanded > Math.min(LIMIT.bytes, LIMIT.anyRatioBytes + LIMIT.ratio * bytes.length)) {
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `${name} would expand from ${bytes.length} bytes to ${showBytes(expanded)}, but a workbook's limit is ` +
        `${LIMIT.anyRatioBytes >> 20} MiB more than ${LIMIT.ratio} times its size, and ${LIMIT.bytes >> 20} MiB in all. ${REMEDY}.`,
    );
  }
  let [cells, workbook, links] = [0, "", ""];
  for (const entry of entries) {
    const xml = utf8(new Uint8Array(await entry.arrayBuffer()));
    if (xml.includes("sheetData")) cells += cellsSpanned(xml);
    if (WORKBOOK.test(entry.filename)) workbook = xml;
    if (WORKBOOK_LINKS.test(entry.filename)) links = xml;
  }
  if (cells <= LIMIT.cells) return overviewOf(workbook, links);
  throw new GbtError(
    "LIMIT_EXCEEDED",
    `The sheets of ${name} span ${cells} cells, but the limit is ${LIMIT.cells}. ${REMEDY}, or delete the unused rows and columns.`,
  );
}

function overviewOf(workbook: string, links: string): Overview {
  const idsOf = (xml: string, tag: RegExp): (string | undefined)[] =>
    xml
      .split("<")
      .filter((element) => tag.test(element))
      .map((element) => /[\s:]id="([^"]*)"/i.exec(element)?.[1]);
  const charts = new Set(idsOf(links, /\/(chart|dialog|xlMacro|xlIntlMacro)sheet"/));
  const sheets = idsOf(workbook, /^(\w+:)?sheet\s/);
  return {
    awaitsCalculation: /\sfullCalcOnLoad="(1|true)"/.test(workbook),
    charts: new Set([...sheets.keys()].filter((index) => charts.has(sheets[index]))),
  };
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
