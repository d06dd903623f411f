import { readdirSync, readFileSync } from "node:fs";
import { GbtError } from "@gbt/core";
import fc from "fast-check";
import { readTable } from "../src/index.js";

const folder = new URL("fixtures/", import.meta.url);

export const binaryFiles = readdirSync(folder, { recursive: true }).filter((name) =>
  /\.(parquet|feather|arrows)$/.test(name),
);

const expected = (error) => {
  if (!(error instanceof GbtError)) throw error;
};

/** Reads every cell in every way. A table that claims very many rows is read in part. */
export async function readOrRefuse(bytes, options = {}) {
  const table = await readTable(bytes, { ...options, onWarning() {} }).catch(expected);
  for (const column of table?.allColumns ?? []) {
    try {
      for (let row = 0; row < Math.min(table.rows, 100); row++)
        for (const how of ["number", "text", "cell", "written"]) column[how]?.(row);
    } catch (error) {
      expected(error);
    }
  }
}

const patch = fc.oneof(
  fc.uint8Array({ minLength: 1, maxLength: 1 }),
  fc.uint8Array({ minLength: 1, maxLength: 8 }),
  fc.constantFrom(
    [0],
    [255],
    [255, 255, 255, 127],
    [255, 255, 255, 255, 15],
    [254, 255, 255, 255, 7],
  ),
);

/** Copies with a few places overwritten. */
export const mutationsOf = (bytes) =>
  fc
    .array(fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), patch), { minLength: 1, maxLength: 4 })
    .map((patches) => {
      const copy = Uint8Array.from(bytes);
      for (const [at, values] of patches) copy.set(values.slice(0, copy.length - at), at);
      return copy;
    });

export function checkMutations(name, numRuns) {
  const property = fc.asyncProperty(mutationsOf(readFileSync(new URL(name, folder))), readOrRefuse);
  return fc.assert(property, { numRuns });
}
