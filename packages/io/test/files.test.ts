import {
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, test } from "vitest";
import { readBatches, readModel, readTable, writeAtomically } from "../src/index.js";

let folder = "";
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "gbt-io-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

function write(name, contents, options?) {
  writeFileSync(join(folder, name), contents, options);
  return join(folder, name);
}

const ROWS = 300_000;
const csv = `n,text\n${Array.from({ length: ROWS }, (_, row) => `${row},"é${row}"`).join("\r\n")}`;

test("reads a file of several chunks, plain or gzipped under any name", async () => {
  for (const file of [pathToFileURL(write("a.gz", csv)), write("b.csv", gzipSync(csv))]) {
    const table = await readTable(file);
    const [n, text] = table.columns;
    expect(table.rows).toBe(ROWS);
    expect(
      [...Array(ROWS).keys()].findLast(
        (row) => n.number(row) !== row || text.text(row) !== `é${row}`,
      ),
    ).toBeUndefined();
  }
});

test("names the file that it cannot read", async () => {
  await expect(readTable(join(folder, "none.csv"))).rejects.toThrow(
    /Cannot read .*none.csv: no such file/,
  );
  await expect(readTable(folder)).rejects.toThrow("is a folder with no data files");
  await expect(readTable(write("cut.gz", gzipSync(csv).subarray(0, 99_999)))).rejects.toThrow(
    "cut.gz is a damaged or incomplete gzip",
  );
  await expect(readTable(write("a.csv", csv), { signal: AbortSignal.abort("why") })).rejects.toBe(
    "why",
  );
  await expect(
    readModel(write("m.json", "{}"), undefined, { signal: AbortSignal.abort("why") }),
  ).rejects.toBe("why");
  await expect(readModel(write("empty.json", ""))).rejects.toThrow(/empty.json: .*it is empty/);
  await expect(readModel(write("cut.json", '{"format":"gbt",'))).rejects.toThrow(
    /cut.json: .*cut short/,
  );
});

test("a write that fails leaves the earlier file, and nothing else", async () => {
  const path = write("out", "before");
  function* failing() {
    yield "x".repeat(100_000);
    throw Object.assign(new Error("full"), { code: "ENOSPC", errno: -28 });
  }
  await expect(writeAtomically(path, failing())).rejects.toThrow(
    /Cannot write .*out: the disk is full/,
  );
  await expect(
    writeAtomically(path, "after", { signal: AbortSignal.abort() }),
  ).rejects.toMatchObject({ name: "AbortError" });
  await expect(writeAtomically(join(folder, "no", "out"), "x")).rejects.toMatchObject({
    code: "FILE_ACCESS",
  });
  expect([readdirSync(folder), readFileSync(path, "utf8")]).toEqual([["out"], "before"]);
});

test("a write follows a link and keeps permissions", async () => {
  const path = write("out", "before", { mode: 0o600 });
  symlinkSync(path, join(folder, "link"));
  await writeAtomically(join(folder, "link"), ["af", "ter"]);
  expect([readFileSync(path, "utf8"), statSync(path).mode & 0o777]).toEqual(["after", 0o600]);
});

test("a name that ends in .gz is compressed", async () => {
  await writeAtomically(join(folder, "out.gz"), ["é", "2"]);
  expect(gunzipSync(readFileSync(join(folder, "out.gz"))).toString()).toBe("é2");
});

test.each([
  ["big.csv", "id,note\n", (row) => `${row},"two\nlines of padding"\n`, 2],
  ["big.svm", "# id\n", (row) => `${row} 1:0.25 2:0.5 3:0.125\n`, 1],
])(
  "%s comes in batches that hold each row once, with its place",
  async (name, header, line, height) => {
    const rows = 250_000;
    const path = write(name, header + Array.from({ length: rows }, (_, row) => line(row)).join(""));
    const sizes = [];
    let next = 0;
    for await (const batch of readBatches(path, { maxRows: 100_000 })) {
      expect(batch.place(0)).toBe(`${path}, line ${2 + next * height}`);
      for (let row = 0; row < batch.rows && batch.columns[0].number(row) === next; row++) next++;
      sizes.push(batch.rows);
    }
    expect([next, sizes[0], sizes.length > 2]).toEqual([rows, 100_000, true]);
  },
);

test("a small file is read however far it expands", async () => {
  const bytes = gzipSync(`a,b\n${`0,${"0".repeat(1021)}\n`.repeat(4096)}`);
  expect((await readTable(bytes)).rows).toBe(4096);
});

test("a stream that has gone quiet is not waited for after an abort", async () => {
  const stop = new AbortController();
  const quiet = new ReadableStream({
    pull: () => new Promise(() => setTimeout(() => stop.abort("why"))),
  });
  await expect(readTable(quiet, { signal: stop.signal })).rejects.toBe("why");
});
