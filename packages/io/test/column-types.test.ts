import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { DMatrix } from "@gbt/dmatrix";
import { Message } from "apache-arrow/fb/message";
import { Schema } from "apache-arrow/fb/schema";
import { Builder } from "flatbuffers";
import { describe, expect, test } from "vitest";
import { readBatches, readTable } from "../src/index.js";
import { expectTypesIn } from "./column-types.js";
import { cellsOf } from "./tables.js";

const fixture = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const other = (name) => fixture(`types/other/${name}`);

test("every type is read, or refused by name without blocking the other columns", () =>
  expectTypesIn(fixture("types")));

test.each([
  ["deltas.arrows", "baca"],
  ["deltas.feather", "baca"],
  ["replaced.arrows", "bayx"],
])("each batch of %s has the dictionary of its time", async (name, cells) => {
  expect(cellsOf(await readTable(other(name))).join("")).toBe(cells);
});

test("a stream from before Arrow 0.15 is read when it is said to be Arrow", async () => {
  expect(cellsOf(await readTable(other("legacy.arrows"), { format: "arrow" })).join("")).toBe("ba");
});

test.each(["encodings", "checksums", "brotli", "lz4", "gzip"])("%s.parquet", async (name) => {
  const rows = [];
  for await (const batch of readBatches(other(`${name}.parquet`), { maxRows: 7 }))
    rows.push(...cellsOf(batch));
  expect(rows).toEqual(
    Array.from({ length: 40 }, (_, row) =>
      [
        row ** 3,
        row % 7 || null,
        row / 4,
        `word ${row}`,
        "x".repeat((row % 5) + 1),
        row % 3 === 0,
      ].map((cell) => cell?.toString() ?? null),
    ),
  );
});

test("a big-endian stream, and one that another follows, are refused", async () => {
  const builder = new Builder();
  Schema.startSchema(builder);
  Schema.addEndianness(builder, 1);
  const schema = Schema.endSchema(builder);
  builder.finishSizePrefixed(Message.createMessage(builder, 4, 1, schema, 0n, 0));
  const bigEndian = new Blob([Int32Array.of(-1), builder.asUint8Array()]);
  await expect(readTable(bigEndian)).rejects.toThrow("is big-endian Arrow");
  const stream = readFileSync(other("replaced.arrows"));
  await expect(readTable(new Blob([stream, stream]))).rejects.toThrow("more follows the end");
});

describe("files of other tools", () => {
  const read = (name) => readTable(fixture(`ecosystem/${name}`));
  const matrix = async (name, options = {}) =>
    DMatrix.fromTable(await read(name), { target: "y", onWarning() {}, ...options });

  test("Polars' LZ4, which has block checksums, is its plain table", async () => {
    const cells = cellsOf(await read("polars-lz4.feather"), "number");
    expect(cells[0]).toEqual([85, 0, 85]);
    expect(cells).toEqual(cellsOf(await read("polars-plain.feather"), "number"));
  });

  test.each(["ns", "us"])("durations in %s are hours", async (unit) => {
    const { values, labels } = await matrix(`duration-${unit}.parquet`);
    expect(values).toEqual(labels.map((days) => 24 * days));
  });

  test("decimals of 64 and 256 bits", async () => {
    expect(cellsOf(await read("decimal64-256.feather"), "number")).toEqual([
      [-1.15, -1.15],
      [0.3, 0.3],
    ]);
  });

  test("pandas' categories, of text or of integers, are categories in Parquet as in Feather", async () => {
    const [parquet, feather] = await Promise.all(
      ["parquet", "feather"].map((format) => matrix(`pandas-category.${format}`)),
    );
    expect(parquet.schema.features.map(({ levels }) => levels)).toEqual([12, 5]);
    expect([parquet.schema, parquet.values]).toEqual([feather.schema, feather.values]);
  });

  test("fastparquet's unnamed index is no column, but can be asked for", async () => {
    const table = await read("fastparquet-index.parquet");
    expect(table.columns.map(({ name, categorical }) => name + (categorical ? "*" : ""))).toEqual([
      "y",
      "s",
      "c*",
      "t",
      "b",
      "I",
      "u",
    ]);
    expect([table.column("index").number(0), table.column("u").number(1)]).toEqual([41, 4e9]);
  });

  test("DuckDB's intervals can be ignored, and are hours otherwise", async () => {
    expect((await matrix("duckdb-interval.parquet", { ignore: "x" })).values.slice(0, 2)).toEqual(
      Float32Array.of(0, 1.5),
    );
    expect((await read("duckdb-interval.parquet")).column("x").number(0)).toBe(60 * 24);
  });

  test("list views are refused by name, and integers of 128 bits are read", async () => {
    await expect(matrix("listview.feather")).rejects.toThrow(/"x" holds a value of type list_view/);
    expect((await matrix("pl-i128.feather")).values.slice(0, 2)).toEqual(Float32Array.of(1, -2));
  });
});

test("integers that a JSON table's schema calls categories are categories", async () => {
  const fields = [{ name: "zone", type: "any", constraints: { enum: [10, 20] } }, { name: "size" }];
  const data = [10, 20].map((zone) => ({ zone, size: zone }));
  const table = await readTable(new Blob([JSON.stringify({ schema: { fields }, data })]));
  expect(DMatrix.fromTable(table).schema.features.map(({ categories }) => categories)).toEqual([
    ["10", "20"],
    undefined,
  ]);
});
