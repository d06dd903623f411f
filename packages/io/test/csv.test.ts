import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RecordScanner } from "../src/formats/csv/records.js";
import { readTable } from "../src/index.js";
import { cellsOf, read } from "./tables.js";

const pieces = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.subarray(i * size, (i + 1) * size),
  );

const cell = fc.string({
  unit: fc.constantFrom("a", "1", ".", ",", ";", '"', "\n", "\r\n", " ", "é", "😀"),
  maxLength: 5,
});
const rows = fc.array(fc.array(cell, { minLength: 3, maxLength: 3 }));
const endings = fc.constantFrom("\n", "\r\n", "\r");
const quoted = (text, always) =>
  always || /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

test("any table written by RFC 4180 reads back, with its line numbers", () =>
  fc.assert(
    fc.asyncProperty(
      rows,
      endings,
      fc.constantFrom(",", ";", "\t"),
      fc.boolean(),
      fc.boolean(),
      async (cells, eol, delimiter, bom, last) => {
        const lines = [["x", "y", "z"], ...cells].map((row) =>
          row.map((text) => quoted(text, bom)).join(delimiter),
        );
        const { table } = await read((bom ? "\uFEFF" : "") + lines.join(eol) + (last ? eol : ""), {
          keepEmptyRows: true,
        });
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
    { numRuns: 300 },
  ));

test("the scanner finds the same records however the bytes are cut", () =>
  fc.assert(
    fc.property(
      rows,
      endings,
      fc.integer({ min: 1, max: 9 }),
      fc.nat(20),
      (cells, eol, size, heldBytes) => {
        const bytes = new TextEncoder().encode(
          cells.map((row) => row.map((text) => quoted(text)).join()).join(eol),
        );
        const scan = (chunks) => {
          const rules = {
            delimiter: 44,
            mark: 46,
            fields: 3,
            firstLine: 1,
            keepEmptyRows: true,
            heldBytes,
          };
          const scanner = new RecordScanner("t.csv", rules);
          return [...chunks, undefined].flatMap((chunk) => {
            const { bytes: own, bounds, values, lines } = scanner.scan(chunk);
            return [...lines].map((line, k) => [
              line,
              ...[0, 1, 2].map((field) => [
                values[4 * k + field],
                own.slice(bounds[4 * k + field], bounds[4 * k + field + 1] - 1),
              ]),
            ]);
          });
        };
        expect(scan(pieces(bytes, size))).toEqual(scan([bytes]));
      },
    ),
  ));

test("numbers read as Number() reads them, and in bulk as its float32", () => {
  const digits = fc.stringMatching(/^[+-]?[0-9]{1,12}(\.[0-9]{0,24})?([eE][+-]?[0-9])?$/);
  // Halfway between two float32, and a hair to either side.
  const edge = fc
    .tuple(
      fc.integer({ min: 1 << 23, max: 1 << 24 }),
      fc.constantFrom("5", "500000002", "499999998", "50000000000000001"),
    )
    .map((parts) => parts.join("."));
  const texts = fc.array(
    fc.oneof(digits, edge, fc.double({ min: -1e30, max: 1e30, noNaN: true }).map(String)),
  );
  return fc.assert(
    fc.asyncProperty(texts, fc.constantFrom(".", ","), async (all, decimal) => {
      const { table } = await read(["x", ...all].join("\n").replaceAll(".", decimal), {
        delimiter: ";",
        decimal,
      });
      expect(cellsOf(table, "number").flat()).toEqual(all.map(Number));
      const floats = new Float32Array(all.length);
      const plain = !all.some((text) => /^0\d+$/.test(text));
      expect(table.columns[0].floats(0, floats)).toBe(plain);
      if (plain) expect(floats).toEqual(Float32Array.from(all, Number));
      expect(table.columns[0].fewDigits()).toBe(!all.some((text) => /.{8}|e/i.test(text)));
    }),
    { numRuns: 300 },
  );
});

test.each([
  [[" 7 ", '"7"', "007", "7.", ".7e1", "70e-1"], 7],
  [["", "NA", "n/a", "NaN", "null", "#N/A", '""'], NaN],
  [["-inf"], -Infinity],
  [["0x10", "1_0", "1 0", "1.2.3", "-", ".", "1e", "e-1", '5" disk', "None"], undefined],
])("%j are %s", async (texts, expected) => {
  const { table } = await read(["x,y", ...texts.map((text) => `${text},1`)].join("\n"));
  expect(cellsOf(table, "number").map(([x]) => x)).toEqual(texts.map(() => expected));
});

test.each([
  ["007", false, true],
  [' "007"', false, true],
  ["0", true, true],
  ["00.5", true, true],
  ['"1234567"', true, true],
  ["12345678", true, false],
  ["1e-9", true, false],
  ["1E9", true, false],
])("%s is read in bulk: %s, and has few digits: %s", async (text, plain, few) => {
  const [x] = (await read(`x,y\n1,1\n${text},1`)).table.columns;
  expect([x.floats(0, new Float32Array(2)), x.fewDigits()]).toEqual([plain, few]);
});

test("the missing words can be replaced", async () => {
  const { table } = await read("x,y\nNA,?", { naValues: ["?"] });
  expect(cellsOf(table, "number")).toEqual([[undefined, NaN]]);
});

test("blank lines are skipped, except with one column, where they are missing values", async () => {
  const { table } = await read("\nx,y\n\n1,2\n  \n\n");
  expect([cellsOf(table), table.place(0)]).toEqual([[["1", "2"]], "t.csv, line 4"]);
  expect(cellsOf((await read("x\n1\n\n3\n")).table)).toEqual([["1"], [null], ["3"]]);
});

describe("each layout gives the table a, b, c, and says what was decided", () => {
  const body = "1,x,2.5\n3,y,4.5\n";
  test.each([
    [`a,b,c\n${body}`, {}, ""],
    ["a;b;c\n1;x;2,5\n3;y;4,5", {}, 'separated by ";".*decimal commas'],
    ["a|b|c\n1|x|2.5\n3|y|4.5", {}, 'separated by "\\|"'],
    ["a b c\n1 x 2.5\n3 y 4.5", { delimiter: " " }, ""],
    ["a b c\n1 x 2.5\n3 y 4.5", {}, 'separated by "whitespace"'],
    ['  a  b    c\r\n  1  "x  y" 2.5 \r\n\r\n  3\ty  4.5', {}, 'separated by "whitespace"'],
    ["a  b c\n1 x   2.5\n3 y 4.5", { delimiter: " " }, ""],
    ["a\tb c\n1 x 2.5\n3 y 4.5", { delimiter: "whitespace" }, ""],
    ["a b c\n1 x 2,5\n3 y 4,5", {}, 'separated by "whitespace".*decimal commas'],
    [`# from the lab\n# on Monday\na b c\n1 x 2.5\n3 y 4.5`, {}, "whitespace.*header is on line 3"],
    [`\`\`\`csv\na,b,c\n${body}\`\`\`\n`, {}, "header is on line 2.*1 line of notes"],
    ["sep=;\na;b;c\n1;x;2.5\n3;y;4.5", {}, ""],
    [`Sales; all\n\na,b,c\n${body}`, {}, "header is on line 3, so 2 lines"],
    [`Sales,,\nExported,2025-01-15,\n,,\na,b,c\n${body}`, {}, "header is on line 4"],
    [`"A title\n# one, two, three, four, five\na,b,c\n${body}`, {}, "header is on line 3"],
    [`p,q,r\na,b,c\n${body}`, { headerLine: 2 }, ""],
    [`a,b,c\n${body}Total,,7\n`, { lastLine: 3 }, ""],
    ["a,b,c\n1,x,2.5\n,,\n3,y,4.5", {}, "skipped 1 empty row, the first on line 3"],
    ["Unnamed: 0,a,b,c\n0,1,x,2.5\n1,3,y,4.5", {}, "column 1 has no name"],
    ['"a","b","c"\n"1",1,x,2.5\n"2",3,y,4.5', {}, "column 1 has no name"],
    ["a,b,c\n1,x,2.5,\n3,y,4.5,", {}, "column 4 has no name"],
    [`a,b,c,\n${body}`, {}, ""],
    [Buffer.from(`\uFEFFa,b,c\n${body}`, "utf16le"), {}, "read as utf-16le"],
    ["# made by NumPy today\n# a b c\n1 x 2.5\n3 y 4.5", {}, "header is on line 2"],
    [Buffer.from(`\uFEFFa,b,c\n${body}`, "utf16le").swap16(), {}, "read as utf-16be"],
  ])("%j with %j", async (text, options, said) => {
    const { table, warnings } = await read(text, options);
    expect(table.columns.map(({ name }) => name)).toEqual(["a", "b", "c"]);
    expect(cellsOf(table, "number")).toEqual([
      [1, undefined, 2.5],
      [3, undefined, 4.5],
    ]);
    expect(warnings.join(" ")).toMatch(said ? new RegExp(said) : /^$/);
  });
});

test.each([
  ["1,2.5\n3,4", { headerLine: 0 }, ["f0", "f1"], 2],
  ["0.27 2.27 0\n0.61 1.08 1\n", { headerLine: 0 }, ["f0", "f1", "f2"], 2],
  ["1.5;2;3\n4;5;6\n7;8;9", { headerLine: 0 }, ["f0", "f1", "f2"], 3],
  ["1\t2\n4\t5\n7\t8", { headerLine: 0 }, ["f0", "f1"], 3],
  [
    '18.0  8  307.0\t"ford torino"\n15.0  8  350.0\t"buick"',
    { headerLine: 0 },
    ["f0", "f1", "f2", "f3"],
    2,
  ],
  ["1,2\n3,4,5\n6", { headerLine: 0, padShortRows: true }, ["f0", "f1", "f2"], 3],
  ["a b c\n1  3\n4 5 6\n7 8 ", {}, ["a", "b", "c"], 3],
  ["full name\nAda Lovelace\nAlan Turing\nJohn Doe", {}, ["full name"], 3],
  ["net income\n1 200\n3 400\n5 600", {}, ["net income"], 3],
  ["weight\n5 kg\n6 kg\n7 kg", {}, ["weight"], 3],
  ["day\n7 Apr 2024\n8 Apr 2024\n9 Apr 2024", {}, ["day"], 3],
  ["net weight,x\n5 kg,1\n6 kg,2\n7 kg,3", {}, ["net weight", "x"], 3],
  [",x\n0,5", { keepUnnamed: true }, ["column_1", "x"], 1],
  ["0,1,2\n5,5,5", {}, ["0", "1", "2"], 1],
  ["country,2019,2020\nChad,5.5,5", {}, ["country", "2019", "2020"], 1],
  ["a,,c\nx,y,z\nu,v,w\nr,s,t", {}, ["a", "c"], 3],
  ["name\nSmith; John\nDoe\nRoe", {}, ["name"], 3],
])("%j with %j has the columns %j", async (text, options, names, count) => {
  const { table } = await read(text, options);
  expect([table.columns.map(({ name }) => name), table.rows]).toEqual([names, count]);
});

test.each([
  ["", {}, "t.csv is empty"],
  ["a,b\n1,2\n3\n", {}, "line 3, there is 1 field, but the header has 2"],
  ["a,b,c\n1,2,\n3,4\n5,6\n", {}, /line 3, .*missing, give padShortRows\.$/],
  ["5,?,-,None\n4,4,0,1\n", {}, "line 1, a header should name the columns"],
  ["a,b\n1,5,2\n2,5,3\n", {}, "line 2, there are 3 fields"],
  ['a,b\n"x\ny",2\n3,4,5\n', {}, "line 4, there are 3 fields"],
  ['a,b\n1,2\n"x,2\n3,4\n', {}, "line 3, a quote is opened and never closed"],
  ['a,b\n"x,2\n"y",4\n', {}, "line 2, a quote is opened, but the next one, on line 3,"],
  ["a,b,a\n", {}, 'line 1, the header has a duplicate name, "a"'],
  [
    "5,3,1\n4,4,0\n",
    {},
    'line 1, a header should name the columns, but it holds numbers such as "5"',
  ],
  [
    Buffer.concat([Buffer.from("a,b\né,2\n"), Buffer.from("caf\xe9,3\n", "latin1")]),
    {},
    "line 3, the text is not UTF-8",
  ],
  ["a,b\n1,\0", {}, "line 2, the text is not UTF-8"],
  ["PK\x03\x04rest", {}, "ZIP or Excel file"],
  ["a,b", { headerLine: 3 }, "empty from line 3 on"],
  ["a,b", { delimiter: "::" }, "one character"],
  ["a,b", { encoding: "klingon" }, 'it is "klingon"'],
  ['[{"a":1}]', { delimiter: ";" }, "delimiter is for CSV files, but t.csv is JSON"],
])("refuses %j with %j", (text, options, message) =>
  expect(read(text, options)).rejects.toThrow(message),
);

test.each([
  ["kg,,[m/s]", {}, 3],
  ["$,,-", {}, 3],
  ["kg,,[m/s]", { keepUnits: true }, 4],
  ["?,w,-", {}, 4],
  ["pending,w,5", {}, 4],
  ["pending,x,pending", {}, 4],
])("below the header, %j with %j leaves %i rows", async (first, options, count) => {
  const { table, warnings } = await read(`a,b,c\n${first}\n1,x,2\n3,y,4\n5,z,6`, options);
  expect([table.rows, warnings.length]).toEqual([count, 4 - count]);
});

test("short rows are padded with missing values, in any number", async () => {
  const text = `a,b,c,d,e,f\n1,x,3,4,5,6\n${"7\n8,y\n".repeat(5000)}9`;
  const cells = cellsOf((await read(text, { padShortRows: true })).table, "number");
  expect([cells.length, cells[2], cells.at(-1)]).toEqual([
    10_002,
    [8, undefined, NaN, NaN, NaN, NaN],
    [9, NaN, NaN, NaN, NaN, NaN],
  ]);
});

test("refuses a record past the limit, without reading on", async () => {
  let megabytes = 0;
  async function* endless() {
    yield Buffer.from('a,b\n1,"');
    for (; ; megabytes++) yield Buffer.alloc(1 << 20, "x");
  }
  await expect(readTable(endless())).rejects.toThrow(
    "line 2, a record is longer than the limit of 16 MiB",
  );
  expect(megabytes).toBeLessThan(20);
});
