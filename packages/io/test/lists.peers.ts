// Columns of lists, as pyarrow and Polars write them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readTable } from "../src/index.js";

const WRITER = `
import json, polars, pyarrow as pa, pyarrow.feather as feather, pyarrow.parquet as parquet
tags = [None if row % 7 == 0 else [None if k == 3 else f"é{(row * k) % 11}" for k in range(row % 6)] for row in range(900)]
vectors = [[row / 4, -row / 8, 0.5] for row in range(900)]
ids = [list(range(row % 4)) for row in range(900)]
required = pa.list_(pa.field("item", pa.int64(), nullable=False))
schema = pa.schema([("tags", pa.large_list(pa.string())), ("vectors", pa.list_(pa.float32(), 3)), pa.field("ids", required, nullable=False)])
table = pa.table([tags, vectors, ids], schema=schema)
for version in ("1.0", "2.0"):
    for dictionary in (True, False):
        parquet.write_table(table, f"{version}-{dictionary}.parquet", data_page_version=version, use_dictionary=dictionary, data_page_size=200, write_batch_size=50, row_group_size=400)
feather.write_feather(table, "pyarrow.arrow", chunksize=250)
polars.from_arrow(table).write_parquet("polars.parquet")
polars.from_arrow(table).write_ipc("polars.arrow")
json.dump(table.to_pylist(), open("rows.json", "w"))
`;

test("every file gives the lists that were written, and a damaged one gives them or a clear error", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "gbt-lists-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  execFileSync(process.env.GBT_PYTHON, ["-c", WRITER], { cwd });
  const expected = JSON.parse(readFileSync(join(cwd, "rows.json"), "utf8"));
  const rowsIn = async (source) => {
    const { rows, columns } = await readTable(source, { onWarning() {} });
    const cellOf = (column, row) =>
      column.list?.(row)?.map((item) => (typeof item === "bigint" ? Number(item) : item)) ?? null;
    return Array.from({ length: rows }, (_, row) =>
      Object.fromEntries(columns.map((column) => [column.name, cellOf(column, row)])),
    );
  };
  const names = readdirSync(cwd);
  expect(names).toHaveLength(8);
  for (const name of names) {
    expect(await rowsIn(join(cwd, name)), name).toEqual(expected);
    const bytes = readFileSync(join(cwd, name));
    for (let at = 11; at < bytes.length; at += Math.ceil(bytes.length / 40))
      await rowsIn(Uint8Array.from(bytes).with(at, bytes[at] ^ 0x5a)).catch((error) =>
        expect(error.name, `${name} ${at} ${error}`).toBe("GbtError"),
      );
  }
}, 120_000);
