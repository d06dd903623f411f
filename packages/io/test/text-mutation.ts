import { gzipSync } from "node:zlib";
import { GbtError } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import fc from "fast-check";
import { readTable } from "../src/index.js";

const csv =
  'x,day,"a, b",y\n1.5,2024-01-02,"é ""q""",0\n-2e-3,2024-01-03,"two\nlines",1\n007,,NA,1\n4,2024-02-01,c,0\n';
const rows = [
  { x: 1.5, t: "é\\", on: true, y: 0 },
  { x: null, t: "2024-01-02", on: false, y: 1 },
];

export const textFiles: Record<string, Uint8Array> = Object.fromEntries(
  Object.entries({
    "plain.csv": csv,
    "report.csv":
      "Sales\r\n\r\n;x;y\r\na;1.200,5 €;1\r\nb;2,5 €;2\r\nTotal;1.203 €;3\r\nSource: an office\r\n",
    "spaces.data": '# x t y\n 1.5  "a b"  0\n 2.5\tc  1\n 3 d 1\n',
    "wide.csv": Buffer.from(`\uFEFF${csv}`, "utf16le"),
    "latin.csv": Buffer.from(csv, "latin1"),
    "zipped.csv": gzipSync(csv),
    "rows.json": JSON.stringify(rows, null, 1),
    "rows.jsonl": `${rows.map((row) => JSON.stringify(row)).join("\n")}\n{"x":NaN,"t":12345678901234567,"y":1}`,
    "columns.json": '{"x":[1,2,null],"y":[0,1,1]}',
    "split.json": '{"columns":["x","y"],"index":[0,1],"data":[[1,0],[2,1]]}',
    "index.json": '{"x":{"0":1,"1":2},"y":{"0":0,"1":1}}',
    "table.json": '{"schema":{"primaryKey":["index"]},"data":[{"index":0,"x":1,"y":0}]}',
    "ranks.svm": "# c\n1:0.5 qid:1 1:0.25 3:1e-3\n0:2 qid:1 2:4 # d\n2:1 qid:2 1:-1\n",
  }).map(([name, contents]) => [name, Buffer.from(contents)]),
);

const TOKENS = [
  ...'",;\t|: \n\r\0#{}[]\\-.e0\xff\xc3',
  ...[
    "",
    "null",
    "1e999",
    "99999999999",
    "{}",
    "[]",
    '"__proto__"',
    '"toString"',
    '{"toString":1}',
    "Total",
  ],
];
const edit = fc.tuple(
  fc.noBias(fc.nat(1 << 16)),
  fc.constantFrom(0, 0, 1, 1, 2, 5, 20, 1000),
  fc.oneof(fc.constantFrom(...TOKENS), fc.nat(255).map(String.fromCharCode), fc.nat(1 << 16)),
);
const csvOptions = fc.constantFrom(
  {},
  {},
  { headerLine: 0 },
  { padShortRows: true, keepEmptyRows: true },
);

/** Each copy has a few places replaced by a token or by a piece of itself, and must give a matrix or a GbtError. */
export function checkTextMutations(name: string, numRuns: number): Promise<void> {
  const edits = fc.array(edit, { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(edits, csvOptions, async (all, options) => {
    let text = Buffer.from(textFiles[name]).toString("latin1");
    for (const [position, length, added] of all) {
      const at = position % (text.length + 1);
      const piece =
        typeof added === "number" ? text.slice(added % (text.length + 1)).slice(0, 12) : added;
      text = text.slice(0, at) + piece + text.slice(at + length);
    }
    const quiet = { onWarning() {} };
    try {
      const file = new File([Buffer.from(text, "latin1")], name);
      const table = await readTable(file, { ...quiet, ...(/csv|data/.test(name) && options) });
      DMatrix.fromTable(table, {
        ...quiet,
        target: name.endsWith("svm") ? undefined : table.columns.at(-1)?.name,
      });
    } catch (error) {
      if (!(error instanceof GbtError)) throw error;
    }
  });
  return fc.assert(property, { numRuns });
}
