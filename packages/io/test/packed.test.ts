// Files that are compressed whole, or in archives. packed.py wrote the fixtures.
import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readBatches, readTable } from "../src/index.js";
import { cellsOf } from "./tables.js";

const folder = new URL("fixtures/packed/", import.meta.url);
const bytesOf = (name) => Uint8Array.from(readFileSync(new URL(name, folder)));
const names = readdirSync(folder).filter((name) => !name.startsWith("several"));
const text = `a,b\n1,x\n2,y\n${"3,z\n".repeat(40)}`;
const quiet = { onWarning() {} };
const read = async (bytes) => cellsOf(await readTable(bytes, quiet));
const expected = await read(strToU8(text));

test.each(names)("%s is the table", async (name) => {
  expect(await read(bytesOf(name))).toEqual(expected);
});

// This LZ4 has no checksum of its contents.
test.each(names.filter((name) => name !== "two.lz4"))(
  "%s with a changed byte is the same table, or is refused",
  async (name) => {
    const bytes = bytesOf(name);
    // Past the signature, without which it is some other file.
    for (let at = 10; at < bytes.length; at += 3) {
      const changed = bytes.with(at, bytes[at] ^ (1 << (at % 8)));
      const found = await read(changed).catch((error) => error);
      if (found instanceof Error) expect(found.name).toBe("GbtError");
      else expect(found, `byte ${at}`).toEqual(expected);
    }
  },
);

test.each(names)("%s is refused if it is cut short", async (name) => {
  for (const cut of [1, 4, 12])
    await expect(read(bytesOf(name).subarray(0, -cut))).rejects.toThrow("damaged or incomplete");
});

test("a tar archive that ends within its file is refused", async () => {
  const tar = gunzipSync(bytesOf("one.tar.gz"));
  expect(await read(tar)).toEqual(expected);
  const cut = tar.subarray(0, tar.indexOf("3,z") + 4);
  await expect(read(cut)).rejects.toThrow("damaged or incomplete tar");
});

test("an archive of several files, or of none, is refused", async () => {
  const zip = zipSync({ "train.csv": strToU8(text), "test.csv": strToU8(text) });
  for (const bytes of [zip, bytesOf("several.tar.gz")])
    await expect(read(bytes)).rejects.toThrow('among them "train.csv", "test.csv". Unpack it');
  await expect(read(zipSync({ "README.md": strToU8("a") }))).rejects.toThrow("no data file");
});

test("two files in xz can be open at once", async () => {
  const [first, second] = ["one.xz", "two.xz"].map((name) => readBatches(bytesOf(name)));
  for await (const outer of first)
    for await (const inner of second) expect(cellsOf(inner)).toEqual(cellsOf(outer));
  expect.assertions(1);
});

test.each([
  ["an ORC file", "ORC\n\x06\x12\x04\x08"],
  ["an Avro file", "Obj\x01\x02\x16avro.schema"],
  ["a Python pickle", "\x80\x05\x95\x1b\x03\0"],
  ["a Stata file", "r\x02\x01\0\x02\0"],
  ["a 7-Zip archive", "7z\xbc\xaf\x27\x1c"],
  ["a picture", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"],
  ["a picture", "\xff\xd8\xff\xe0\0\x10JFIF"],
  ["a picture", "GIF89a\x01\0\x01\0"],
  ["a picture", "RIFF\x1a\0\0\0WEBPVP8L"],
  ["a picture", "II*\0\x08\0\0\0"],
  ["a picture", "BM\x3a\0\0\0\0\0\0\0\x36\0"],
  ["a picture", "\0\0\0\x18ftypheic"],
  ["a PDF document", "%PDF-1.7\n"],
])("%s is refused by name", (what, start) =>
  expect(read(Buffer.from(start, "latin1"))).rejects.toThrow(`is ${what}, which gbt does not read`),
);

test("a column's name is not taken for a signature", async () => {
  for (const name of ["ORC", "BZh9", "r", "PK", "BMI", "II", "RIFF"])
    expect((await readTable(strToU8(`${name}\né\n`), quiet)).rows).toBe(1);
});
