import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { DMatrix } from "@gbt/dmatrix";
import { afterAll, expect, test } from "vitest";
import { readBatches, readTable } from "../src/index.js";
import { cellsOf } from "./tables.js";

const quiet = { onWarning() {} };
const temporary = mkdtempSync(join(tmpdir(), "gbt-folders-"));
afterAll(() => rmSync(temporary, { recursive: true }));

function folderOf(files: Record<string, string>): string {
  const root = mkdtempSync(join(temporary, "t-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}
const namesOf = (table) => table.columns.map(({ name }) => name);

test("pyarrow's partitioned folder is its parts' rows, with the column of their folders", async () => {
  const root = fileURLToPath(new URL("fixtures/ecosystem/partitioned", import.meta.url));
  const expected = [];
  for (const s of ["aa", "bb", "cc"]) {
    const part = await readTable(join(root, `s=${s}`, readdirSync(join(root, `s=${s}`))[0]));
    // One part alone has the column only for those who ask for it.
    expect([namesOf(part).includes("s"), part.column("s").text(0)]).toEqual([false, s]);
    expected.push(...cellsOf(part).map((row) => [...row, s]));
  }
  const table = await readTable(root, quiet);
  expect([namesOf(table).at(-1), cellsOf(table)]).toEqual(["s", expected]);
  const batched = [];
  for await (const batch of readBatches(root, quiet)) batched.push(...cellsOf(batch));
  expect(batched).toEqual(expected);
});

test("partitions are nested, escaped or missing, and markers are not parts", async () => {
  const root = folderOf({
    "year=10/city=S%C3%A3o%20Paulo%2F100%/part-10.csv": "x;y\n4;1\n",
    "year=10/city=S%C3%A3o%20Paulo%2F100%/part-2.csv": "y;x\n1;3\n",
    "year=9/city=__HIVE_DEFAULT_PARTITION__/000000_0": "x;y\n1;0\n2;0\n",
    "year=9/city=none/empty.csv": "",
    "year=9/city=none/header.csv": "x;y\n",
    "year=9/city=none/.part.csv.crc": "crc",
    "_temporary/0/part.csv": "x;y\n9;9\n",
    _SUCCESS: "{}",
    _metadata: "PAR1",
    "README.md": "# About",
  });
  const warnings = [];
  const table = await readTable(root, { onWarning: (message) => warnings.push(message) });
  expect([namesOf(table), cellsOf(table)]).toEqual([
    ["x", "y", "year", "city"],
    [
      ["1", "0", "9", null],
      ["2", "0", "9", null],
      ["3", "1", "10", "São Paulo/100%"],
      ["4", "1", "10", "São Paulo/100%"],
    ],
  ]);
  expect(table.place(3)).toMatch(/part-10.csv, line 2$/);
  const { values } = DMatrix.fromTable(table, { target: "y", ignore: "city", ...quiet });
  expect([...values]).toEqual([1, 9, 2, 9, 3, 10, 4, 10]);
  expect(warnings).toEqual(
    ["README.md", 'the columns "year", "city"', "separated by"].map((said) =>
      expect.stringContaining(said),
    ),
  );
});

test("a column that the parts hold themselves is not added again", async () => {
  const root = folderOf({ "k=a/0.csv": "k,x\na,1\n", "k=b/0.csv": "k,x\nb,2\n" });
  expect(cellsOf(await readTable(root, quiet)).join(" ")).toBe("a,1 b,2");
});

test("LibSVM parts stay sparse, and JSON parts may lack a column", async () => {
  const { contents } = await readTable(
    folderOf({ "0.svm": "1 1:5\n0 2:6\n", "1.svm": "1 1:7 3:8\n" }),
  );
  expect(Object.values(contents.entries).map(String)).toEqual(["0,1,2,4", "1,2,1,3", "5,6,7,8"]);
  const table = await readTable(
    folderOf({ "0.json": '{"a":1}', "1.json": '{"a":2,"b":"x"}' }),
    quiet,
  );
  expect(cellsOf(table).flat()).toEqual(["1", null, "2", "x"]);
});

const part = "x,y\n1,2\n";
test.each([
  [{ "_delta_log/0.json": "{}", "k=1/a.csv": part }, "", "is a Delta Lake table"],
  [{ "_delta_log/0.json": "{}", "k=1/a.csv": part }, "k=1", "is a Delta Lake table"],
  [{ "t/_delta_log/0.json": "{}", "t/a.csv": part }, "", "is a Delta Lake table"],
  [{ "metadata/v1.metadata.json": "{}", "data/a.csv": part }, "", "is an Iceberg table"],
  [{ "metadata/v1.metadata.json": "{}", "data/a.csv": part }, "data", "is an Iceberg table"],
  [{ "a.csv": part, "model.json": "{}" }, "", "of different kinds, text and JSON"],
  [{ "a.csv": part, "k=1/b.csv": part }, "", "folders with different keys"],
  [{ "a.csv": part, "b.csv": "x,z\n1,2\n" }, "", 'b.csv has no column "y"'],
  [{ _SUCCESS: "" }, "", "no data files"],
])("refuses %j", (files, inner, message) =>
  expect(readTable(join(folderOf(files), inner), quiet)).rejects.toThrow(message),
);

test("refuses a link that leads in a circle", async () => {
  const root = folderOf({ "a.csv": part });
  symlinkSync(root, join(root, "again"));
  await expect(readTable(root)).rejects.toThrow("again is a link to a folder");
});
