// Streams files, in one process or several, and reads the same files whole.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { failTogether } from "@gbt/core/internal";
import { readTrainingData } from "@gbt/dmatrix";
import { localCollectives } from "@gbt/split-core";
import { afterAll, expect } from "vitest";
import { readTable, streamFiles, withStorage } from "../src/index.js";
import { contentsOf, quiet } from "./matrices.js";

/** A folder for one file of tests, and a way to save a file in it. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "gbt-streams-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  function saved(name, contents) {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  }
  return { folder, saved };
}

export const csvOf = (rows, names = Object.keys(rows[0])) =>
  [names, ...rows.map((row) => names.map((name) => `"${row[name] ?? ""}"`))].join("\n");

/** What so many processes hold together, or the message with which all refuse the data. */
export const outcome = (dataOf, options, ranks = 1) =>
  withStorage({}, async (storage) => {
    const results = await Promise.all(
      localCollectives(ranks).map((own) =>
        failTogether(own, async (collective) =>
          readTrainingData(await dataOf(collective.rank), {
            ...quiet,
            ...options,
            collective,
            storage,
          }),
        ).catch((error) => (error.code ? error.message : Promise.reject(error))),
      ),
    );
    expect(new Set(results.map((own) => JSON.stringify(own.schema ?? own))).size).toBe(1);
    return typeof results[0] === "string" ? results[0] : contentsOf(...results);
  });

export async function expectSameFiles(whole, paths, options, reading = {}) {
  const expected = await outcome(() => readTable(whole, { ...quiet, ...reading }), options);
  for (const ranks of [1, 5])
    expect(
      await outcome(() => streamFiles(paths, { ...quiet, ...reading }), options, ranks),
    ).toEqual(expected);
  return expected;
}
