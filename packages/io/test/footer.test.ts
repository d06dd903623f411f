import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readBatches } from "../src/index.js";
import { cellsOf, read } from "./tables.js";

/** Rows with a site, a count and an amount, and the line of their totals. */
function sales(rows: number): { text: string; sums: string } {
  const lines = Array.from({ length: rows }, (_, row) => `s${row % 3},${row % 7},${row % 5}.5\n`);
  const sum = (field: number): number =>
    lines.reduce((total, line) => total + Number(line.split(",")[field]), 0);
  return { text: `site,x,y\n${lines.join("")}`, sums: `${sum(1)},${sum(2)}` };
}

describe.each([30, 3000])("below %i rows", (rows) => {
  const { text, sums } = sales(rows);
  test.each([
    "Source: made-up survey office",
    "Source: made-up survey office,,\n",
    "\nNotes:\n1. Provisional\n2. Revised, in part, twice, by hand\n",
    ",,\nConfidential,,\n",
    '"Quoted" words in a note, and a " alone',
    "(30 rows)\n",
    "# written by a script\n",
    "Exported,2025-01-15\n",
    `Total,${sums}\n`,
    `Grand Total:,${sums}\n${",,\n".repeat(10_000)}`,
    `Total (all sites),${sums}\nSource: an office\n`,
    `Summe,,${sums.split(",")[1]}`,
    `Total,${sums.split(",")[0]}`,
  ])("footer %# is skipped and reported", async (footer) => {
    const { table, warnings } = await read(text + footer);
    expect(table.rows).toBe(rows);
    expect(warnings.slice(-1)).toEqual([
      expect.stringMatching(/skipped \d+ lines? of (notes|totals) below/),
    ]);
  });

  test.each([
    ...["Total,3,2.5", "Total Energies,3,2.5", "Summit,900,900", "New site,,", "s1,pending,"],
    ...["Bank of New York Mellon,,", "Page Industries,,", "Source Energy,NA,NA", "created,,"],
  ])("%j is a row", async (last) => {
    const { table, warnings } = await read(text + last);
    expect([table.rows, warnings]).toEqual([rows + 1, []]);
  });

  test.each(["s1,2", "s1", "s", "Oslo", "Page, Larry,12,13", "Source: an office\ns1,2,2.5"])(
    "%j is a ragged row, and no footer",
    (last) => expect(read(text + last)).rejects.toThrow(`line ${rows + 2}, there`),
  );

  test("keepTotals and lastLine overrule", async () => {
    const totalled = `${text}Total,${sums}\nSource: an office`;
    expect((await read(totalled, { keepTotals: true })).table.rows).toBe(rows + 1);
    expect((await read(totalled, { lastLine: rows + 2 })).table.rows).toBe(rows + 1);
  });
});

test.each([
  ["a,b\nx,1\ny,2\nTotal,3", 2],
  ["year,b\n2020,1\n2021,2\nTotal,4", 2],
  ["a,b\nu,1\nv,2\nw,3\nx,4\ny,7\nTotal,17\nAverage,3.4", 5],
  ["a,b\nu,1\nv,2\nw,3\nx,4\ny,7\n,17", 5],
  ["a;b\nu;1.000,5 €\nv;2,25 €\nGesamt;1.002,75 €", 2],
  ["sex,b\nMale,1\nTotal,1\nMale,2\nTotal,4", 4],
  ["a,b\n1,2\nSource: one\nSource: two\nSource: three\nSource: four", 1],
  ["a,b\nit was a fine day,1\nwhat a bad film it is,0\nwe shall see about that,", 3],
  ["a,b\n1,x\n2,y\npending,z", 3],
  ["id,a\n1,5\n2,6\nNEW-1,", 3],
  ["status,plan\nopen,free\nclosed,pro\ncreated,pro", 3],
  ["subject,label\nhello,ham\nwin,spam\nFwd: offer,spam\nNote to self,ham\nRe: invoice,", 5],
  ["a,b\n0,1\n1,0\n0,0\n1,1\n0,0\n2,2", 6],
  ["a,b,c\nFoo,unknown,unknown\nx,1,2\ny,2,3\nz,3,4", 4],
  [" a | b \n---+---\n 1 | 2\n 3 | 4\n(2 rows)", 2],
  ['"a" "b" "y"\n"1" 0.5 "x" 2\n"2" 1.5 "z" 3\n"3" 2.5 "x" 4\n', 3],
])("%j has %i rows", async (text, rows) => expect((await read(text)).table.rows).toBe(rows));

test("a row that may be totals is refused until it is said which", async () => {
  const text = `${sales(30).text}Suma,250,2.5`;
  await expect(read(text)).rejects.toMatchObject({ options: ["keepTotals", "lastLine"] });
  expect((await read(text, { keepTotals: true })).table.rows).toBe(31);
});

test("a word that the model takes for a missing value is no unit", async () => {
  const text = "a,b,c\nFoo,unk,unk\nx,1,2\ny,2,3\nz,3,4";
  const model = { schema: { features: [], missing: ["unk"] } };
  expect((await read(text, { model })).table.rows).toBe(4);
});

test("a file that is cut short anywhere never loses its last row as a note", () => {
  const text =
    "day,name,y\n7 Apr 2024,Ada King,1.5\n8 Apr 2024,Alan Turing,2e-3\n9 May 2024,Kurt,-4\n";
  return fc.assert(
    fc.asyncProperty(fc.integer({ min: 36, max: text.length }), async (end) => {
      const { warnings } = await read(text.slice(0, end)).catch(() => ({ warnings: [] }));
      expect(warnings).toEqual([]);
    }),
  );
});

test("batches skip a footer that lies across two chunks", async () => {
  const row = `${"s".repeat(59)},1,2\n`;
  const rows = (5 << 20) / row.length - 1;
  const text = `site,x,y\n${row.repeat(rows)}Total,${rows},${2 * rows}\nSource: ${"an office ".repeat(9)}`;
  let [count, last] = [0, undefined];
  for await (last of readBatches(Buffer.from(text), { onWarning: () => {} })) count += last.rows;
  expect([count, cellsOf(last.slice(last.rows - 1, last.rows))[0][1]]).toEqual([rows, "1"]);
});
