import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadCodec } from "../src/compression/codecs.js";
import { readRuns } from "../src/formats/parquet/runs.js";
import { readTable } from "../src/index.js";
import { cellsOf } from "./tables.js";

const text = Buffer.from(`${"abc".repeat(12)}-the end`);
const hex = (digits) => Buffer.from(digits, "hex");
const block = "3f61626303000e802d74686520656e64";
const zstd = hex("28b52ffd242c8d0000586162632d74686520656e6401008e6e08fa559d66");

// The frames are from the zstd and lz4 commands.
test.each([
  ["ZSTD", zstd],
  ["LZ4_FRAME", hex(`04224d186440a710000000${block}00000000b68abccc`)],
  ["LZ4_FRAME", hex(`04224d187c402c00000000000000b910000000${block}7ed8c3d700000000b68abccc`)],
  ["GZIP", gzipSync(text)],
])("no change to a bit of %s data gives other contents", async (codec, bytes) => {
  const decompress = await loadCodec(codec, "f");
  const contents = (data, length = text.length) => Buffer.from(decompress(data, length)).toString();
  expect(contents(bytes)).toBe(`${text}`);
  expect(contents(Buffer.concat([bytes, bytes]), 2 * text.length)).toBe(`${text}${text}`);
  for (const length of [text.length - 1, text.length + 1])
    expect(() => contents(bytes, length)).toThrow();
  const found = new Set();
  for (let bit = 0; bit < 8 * bytes.length; bit++) {
    const changed = Uint8Array.from(bytes);
    changed[bit >> 3] ^= 1 << (bit & 7);
    try {
      found.add(contents(changed));
    } catch {
      found.add("refused");
    }
  }
  found.delete(`${text}`);
  expect([...found]).toEqual(["refused"]);
});

test("Parquet's LZ4 is read bare and in Hadoop's framing, and never padded", async () => {
  const decompress = await loadCodec("LZ4", "f");
  const framed = `0000002c00000010${block}`;
  expect(`${Buffer.from(decompress(hex(block), 44))}`).toBe(`${text}`);
  expect(`${Buffer.from(decompress(hex(framed + framed), 88))}`).toBe(`${text}${text}`);
  expect(() => decompress(hex(block), 45)).toThrow();
});

test.each([
  ["types/other/checksums.parquet", 60, "whole", "real"],
  ["ecosystem/polars-lz4.feather", 1000, "a", "y"],
])("a changed byte in %s is found, and blocks only its column", async (name, at, bad, good) => {
  const bytes = readFileSync(new URL(`fixtures/${name}`, import.meta.url));
  const sound = (await readTable(Uint8Array.from(bytes))).column(good).number(1);
  bytes[at] ^= 1;
  const table = await readTable(bytes);
  expect(() => table.column(bad).number(0)).toThrow(
    expect.objectContaining({
      code: "INVALID_FILE",
      columns: [bad],
      message: expect.stringContaining("checksum does not match"),
    }),
  );
  expect(table.column(good).number(1)).toBe(sound);
});

test("a file in ZSTD is read as its frames' contents, and refused if any is damaged", async () => {
  const skippable = hex("502a4d18020000000000");
  const table = await readTable(Buffer.concat([zstd, skippable, zstd]), { headerLine: 0 });
  expect(cellsOf(table)).toEqual([[`${text}${text}`]]);
  for (let at = 9; at < zstd.length; at++) {
    const changed = Uint8Array.from(zstd, (byte, index) => (index === at ? byte ^ 64 : byte));
    for (const bytes of [changed, zstd.subarray(0, at)])
      await expect(readTable(bytes)).rejects.toThrow("damaged or incomplete ZSTD");
  }
});

test("bit-packed runs of any width hold their values", () => {
  const runs = fc
    .integer({ min: 1, max: 31 })
    .chain((width) =>
      fc.tuple(fc.constant(width), fc.array(fc.nat(2 ** width - 1), { maxLength: 24 })),
    );
  fc.assert(
    fc.property(runs, ([width, values]) => {
      const bits = values.reduceRight((sum, value) => (sum << BigInt(width)) | BigInt(value), 0n);
      const packed = Array.from({ length: 3 * width }, (_, at) =>
        Number((bits >> BigInt(8 * at)) & 255n),
      );
      expect([...readRuns(Uint8Array.of((3 << 1) | 1, ...packed), width, values.length)]).toEqual(
        values,
      );
    }),
  );
});
