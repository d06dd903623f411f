import { readFileSync } from "node:fs";
import { DMatrix } from "@gbt/dmatrix";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { cellsOf, read } from "./tables.js";

const bytesOf = (name) => readFileSync(new URL(`fixtures/${name}.xlsx`, import.meta.url));
const open = (name, options) => read(bytesOf(`excel/${name}`), options, "t.xlsx");
const namesOf = ({ columns }) => columns.map(({ name }) => name);

/** A workbook with its first sheet's XML changed. */
function edited(name, edit, options) {
  const entries = unzipSync(bytesOf(`excel/${name}`));
  const path = "xl/worksheets/sheet1.xml";
  return zipSync({ ...entries, [path]: strToU8(edit(strFromU8(entries[path]))) }, options);
}

test("a workbook of pandas'", async () => {
  const { table, warnings } = await read(bytesOf("ecosystem/churn"), {}, "churn.xlsx");
  expect([table.rows, table.columns.length, warnings]).toEqual([500, 11, []]);
  expect(cellsOf(table)[0]).toEqual([
    ...["100000", "u0@x.com", "2024-01-01T00:02:45.000Z", "c29", "09897", "plus", "58", "3"],
    ...["89.29", null, "stayed"],
  ]);
});

test("a title, totals, notes, charts, and empty and hidden sheets are passed over", async () => {
  const { table, warnings } = await open("report");
  expect([namesOf(table), table.rows]).toEqual([["shop", "units", "price"], 8]);
  expect([cellsOf(table)[7], table.place(7)]).toEqual([
    ["shop 1", "50", "1.75"],
    't.xlsx, sheet "Sales", row 11',
  ]);
  expect(warnings).toEqual([
    expect.stringContaining("the header is on line 3"),
    expect.stringContaining('from line 12: "Total"'),
  ]);
});

test("the lines that are stated are obeyed", async () => {
  const { table, warnings } = await open("report", { headerLine: 3, lastLine: 12 });
  expect([cellsOf(table).at(-1), warnings]).toEqual([["Total", "148", "7"], []]);
  await expect(open("report", { headerLine: 2 })).rejects.toThrow("line 2, there is no header");
  await expect(open("sheets", { sheet: "Bare" })).rejects.toThrow("a header should name");
  const bare = (await open("sheets", { sheet: "Bare", headerLine: 0 })).table;
  expect([namesOf(bare), bare.rows]).toEqual([["f0", "f1"], 2]);
});

test("a sheet is chosen by name or number, and must be where several have data", async () => {
  await expect(open("sheets")).rejects.toMatchObject({
    options: ["sheet"],
    message: expect.stringContaining('"Train", "1", "Bare"'),
  });
  const cells = async (name, options) => cellsOf((await open(name, options)).table).join(" ");
  expect(await cells("sheets", { sheet: 1 })).toBe("1,2");
  expect(await cells("sheets", { sheet: "1" })).toBe("3,4 5,6");
  expect(await cells("sheets", { sheet: "2", keepEmptyRows: true })).toBe("3,4 , 5,6");
  expect(await cells("report", { sheet: "Lists" })).toBe("1");
  await expect(open("sheets", { sheet: 4 })).rejects.toThrow("has no sheet 4");
  await expect(open("report", { sheet: "Empty" })).rejects.toThrow('no data in "Empty"');
  await expect(read("a\n1\n", { sheet: 1 })).rejects.toThrow("sheet is for Excel files");
});

describe.each(["1900", "1904"])("with dates from %s", (system) => {
  test("each cell is what its format shows", async () => {
    const { table, warnings } = await open(`cells-${system}`);
    const { schema, values } = DMatrix.fromTable(table, { ignore: "formula", onWarning() {} });
    const found = schema.features.map(({ name, notation, categories }, field) => [
      name,
      categories ?? notation?.kind,
      ...[0, 1, 2].map((row) => values[row * schema.features.length + field]),
    ]);
    expect(found.toSpliced(1, 1)).toEqual([
      ["day", "date", 19_820, Date.UTC(1904, 1, 1) / 864e5, 0],
      ["clock", "time", 13.5, 0, NaN],
      ["span", "time", 60.5 * 24, -0.5, 59.5 * 24],
      ["flag", undefined, 1, 0, NaN],
      ["ratio", undefined, Math.fround(0.12), NaN, NaN],
      ["zip", ["01234", "99999"], 0, 1, NaN],
      ["region", ["North", "South"], 0, 0, 1],
      ["mixed", "date", 19_820, 19_821, NaN],
    ]);
    expect([0, 1, 2].map(table.column("moment").written)).toEqual([
      "2024-01-01T00:02:45",
      "2024-01-02T00:00:00",
      null,
    ]);
    expect(warnings).toEqual([expect.stringContaining('in "ratio" are read as missing')]);
  });
});

test("a day before March 1900 allows for Excel's false leap day", async () => {
  const bytes = edited("cells-1900", (xml) => xml.replace("<v>45389</v>", "<v>59</v>"));
  expect((await read(bytes)).table.column("day").text(0)).toBe("1900-02-28");
});

test("a formula is its stored value, and is refused if it has never been calculated", async () => {
  const formulaWith = async (stored) => {
    const bytes = edited("cells-1900", (xml) =>
      xml.replace(/<\/f><v ?\/>|<\/f><v><\/v>/, `</f>${stored}`),
    );
    return (await read(bytes, {}, "t.xlsx")).table.column("formula").number(0);
  };
  expect(await formulaWith("<v>2</v>")).toBe(2);
  for (const stored of ["", "<v>0</v>"])
    await expect(formulaWith(stored)).rejects.toThrow(
      /row 2, column "formula" .* never calculated/,
    );
});

test("an entry that does not match its checksum is refused", async () => {
  const bytes = Buffer.from(edited("report", (xml) => xml, { level: 0 }));
  bytes.write("<v>51</v>", bytes.indexOf("<v>50</v>"));
  await expect(read(bytes)).rejects.toThrow(/cannot be read as an Excel workbook \(Invalid CRC32/);
});

test("an amount whose currency has a date's letters is a number", async () => {
  const entries = unzipSync(bytesOf("excel/report"));
  const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0.00 [$€-de-DE]"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>`;
  const rows = ["price", 100.55, -0.07, 1234567.89].map((cell, row) =>
    row === 0
      ? `<row r="1"><c r="A1" t="str"><v>${cell}</v></c></row>`
      : `<row r="${row + 1}"><c r="A${row + 1}" s="1"><v>${cell}</v></c></row>`,
  );
  const sheet = `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`;
  const changed = { "xl/styles.xml": strToU8(styles), "xl/worksheets/sheet1.xml": strToU8(sheet) };
  const { table } = await read(zipSync({ ...entries, ...changed }));
  expect(cellsOf(table, "number")).toEqual([[100.55], [-0.07], [1234567.89]]);
});

test("a sheet that spans too many cells is refused", async () => {
  const bytes = edited("report", (xml) => xml.replace('<c r="B14"', '<c r="XFD1048576"'));
  await expect(read(bytes)).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
});

const archiveOf = (...paths) =>
  zipSync(Object.fromEntries(paths.map((path) => [path, strToU8("x")])));

test.each([
  ["an OpenDocument file (.ods)", archiveOf("mimetype", "META-INF/manifest.xml")],
  ["a binary Excel workbook (.xlsb)", archiveOf("[Content_Types].xml", "xl/workbook.bin")],
  ["an old (.xls) or password-protected Excel workbook", Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0)],
])("%s is refused by name", async (what, bytes) => {
  await expect(read(bytes)).rejects.toThrow(`is ${what}, which gbt does not read`);
});
