import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkpointFile, withStorage } from "../src/index.js";
import { scratchFolder } from "./streams.js";

const { folder } = scratchFolder();
const TEXT = '{"format":"gbt","version":2,"checkpoint":{}}';

async function loaded(checkpoint, resume) {
  const warnings = [];
  const bytes = await checkpointFile({ checkpoint, resume }, (text) => warnings.push(text)).load();
  return [bytes && Buffer.from(bytes).toString(), warnings.join()];
}

test("a checkpoint is loaded only to resume, and a fresh start says so", async () => {
  const checkpoint = join(folder, "run.checkpoint.gz");
  expect(await loaded(checkpoint, false)).toEqual([undefined, ""]);
  expect(await loaded(checkpoint, true)).toEqual([
    undefined,
    expect.stringContaining("no checkpoint"),
  ]);
  await checkpointFile({ checkpoint }).save(TEXT);
  expect(await loaded(checkpoint, true)).toEqual([TEXT, ""]);
  expect(await loaded(checkpoint, false)).toEqual([
    undefined,
    expect.stringContaining("starts afresh"),
  ]);
});

test("another file is not overwritten, and resuming needs a file", async () => {
  const checkpoint = join(folder, "data.csv");
  writeFileSync(checkpoint, "x,y\n");
  await expect(loaded(checkpoint, false)).rejects.toThrow("would be overwritten");
  expect(checkpointFile({})).toBeUndefined();
  expect(() => checkpointFile({ resume: true })).toThrow("needs a file");
});

test("a limit on memory is bytes, or a size in either kind of unit", () => {
  const sizes = [undefined, 2e6, "400MB", "2GiB"];
  expect(sizes.map((maxMemory) => withStorage.limitOf({ maxMemory }))).toEqual([
    Infinity,
    2e6,
    4e8,
    2 ** 31,
  ]);
  expect(() => withStorage.limitOf({ maxMemory: 400 })).toThrow("at least 1MB");
});
