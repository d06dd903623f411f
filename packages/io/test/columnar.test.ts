import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readTable } from "../src/index.js";
import { expectTheTable } from "./columnar.js";

const folder = new URL("fixtures/pyarrow/", import.meta.url);

describe.each(readdirSync(folder))("%s, written by pyarrow", (name) => {
  const bytes = readFileSync(new URL(name, folder));

  test("reads from a file, a Blob and gzipped bytes", async () => {
    for (const source of [new URL(name, folder), new Blob([bytes]), gzipSync(bytes)])
      await expectTheTable(source);
  });

  test("is refused by name when cut short", async () => {
    for (const length of [20, bytes.length >> 1, bytes.length - 99])
      await expect(readTable(new File([bytes.subarray(0, length)], name))).rejects.toThrow(
        `${name} cannot be read as`,
      );
  });
});
