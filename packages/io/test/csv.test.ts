import fc from "fast-check";
import { expect, test } from "vitest";
import { csvTables } from "../src/csv-table.js";

/** Reads text that arrives `size` bytes at a time. */
function read(text, size = Infinity, warn = () => {}) {
  const bytes = Buffer.from(text);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
  return csvTables(chunks, "t.csv", warn)
    .next()
    .then(({ value }) => value);
}

const cellsOf = (table, how = "text") =>
  Array.from({ length: table.rows }, (_, row) => table.columns.map((column) => column[how](row)));

test("any table written by RFC 4180 reads back, with its line numbers, however it is chunked", () => {
  const cell = fc.string({
    unit: fc.constantFrom("a", "1", ",", '"', "\n", "\r\n", " ", "é", "😀"),
    maxLength: 5,
  });
  const rows = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }));
  return fc.assert(
    fc.asyncProperty(
      rows,
      fc.constantFrom("\n", "\r\n", "\r"),
      fc.integer({ min: 1, max: 40 }),
      fc.boolean(),
      fc.boolean(),
      async (cells, eol, size, bom, last) => {
        const quote = (text) =>
          /[",\r\n]/.test(text) || bom ? `"${text.replaceAll('"', '""')}"` : text;
        const lines = [["x", "y", "z"], ...cells].map((row) => row.map(quote).join(","));
        const table = await read((bom ? "\uFEFF" : "") + lines.join(eol) + (last ? eol : ""), size);
        expect(table.columns.map(({ name }) => name)).toEqual(["x", "y", "z"]);
        expect(cellsOf(table)).toEqual(cells.map((row) => row.map((text) => text.trim() || null)));
        const lineOf = (row) =>
          lines
            .slice(0, row + 1)
            .join("\n")
            .split("\n").length + 1;
        expect(cells.map((_, row) => table.place(row))).toEqual(
          cells.map((_, row) => `t.csv, line ${lineOf(row)}`),
        );
      },
    ),
    { numRuns: 400 },
  );
});

test("numbers read as Number() reads them", () => {
  const digits = fc.stringMatching(/^[+-]?[0-9]{1,12}(\.[0-9]{0,12})?([eE][+-]?[0-9]{1,2})?$/);
  return fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(digits, fc.double().map(String))), async (texts) => {
      expect(cellsOf(await read(["x", ...texts].join("\n")), "number").flat()).toEqual(
        texts.map(Number),
      );
    }),
    { numRuns: 400 },
  );
});

test("tells numbers, missing values and words apart, and keeps what was written", async () => {
  const kinds = [
    [[" 7 ", '"7"', "007", "7.", ".7e1"], 7],
    [["", "NA", "n/a", "NaN", "null", "#N/A", '""'], NaN],
    [["-inf"], -Infinity],
    [["0x10", "1_0", "1 0", "1.2.3", "-", ".", "1e", '5" disk', "None"], undefined],
  ];
  for (const [texts, expected] of kinds) {
    const table = await read(["x,y", ...texts.map((text) => `${text},`)].join("\n"));
    expect(cellsOf(table, "number").map(([x]) => x)).toEqual(texts.map(() => expected));
  }
  expect(cellsOf(await read("x,y\n007,NA"))).toEqual([["007", "NA"]]);
});

test("blank lines are skipped, except with one column, where they are missing values", async () => {
  const table = await read("\nx,y\n\n1,2\n  \n\n");
  expect([cellsOf(table), table.place(0)]).toEqual([[["1", "2"]], "t.csv, line 4"]);
  expect(cellsOf(await read("x\n1\n\n3\n"))).toEqual([["1"], [null], ["3"]]);
});

test("a column without a name is left out, with a warning", async () => {
  const warnings = [];
  const table = await read(",x,\n0,5,\n", Infinity, (text) => warnings.push(text));
  expect([cellsOf(table), warnings.length]).toEqual([[["5"]], 2]);
});

test.each([
  ["", "t.csv is empty"],
  ["a,b\n1,2\n3\n", "line 3, there is 1 field, but the header has 2"],
  ['a,b\n"x\ny",2\n3,4,5\n', "line 4, there are 3 fields"],
  ['a,b\n1,2\n"x,2\n3,4\n', "line 3, a quote is opened and never closed"],
  ['a,b\n"x,2\n"y",4\n', "line 2, a quote is opened, but the next one, on line 3,"],
  ["a,b,a\n", 'line 1, the header has a duplicate name, "a"'],
  ["a;b\n1,5;2\n", "is not separated by commas"],
  ["a\tb\n1\t2\n", "is not separated by commas"],
  [Buffer.from("a,b\n1,2\ncaf\xe9,3\n", "latin1"), "line 3, the text is not UTF-8"],
  [Buffer.from("\uFEFFa,b\n1,2\n", "utf16le"), "line 1, the text is not UTF-8"],
])("refuses %j", async (text, message) => {
  for (const size of [1, Infinity]) await expect(read(text, size)).rejects.toThrow(message);
});

test("refuses a record past the limit", () =>
  expect(read(`a\n"${"x".repeat(17 << 20)}`, 1 << 20)).rejects.toThrow(
    "line 2, a record is longer than the limit of 16 MiB",
  ));
