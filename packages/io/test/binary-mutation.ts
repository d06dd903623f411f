import { readdirSync, readFileSync } from "node:fs";
import { GbtError } from "@gbt/core";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { readTable } from "../src/index.js";

const folder = new URL("fixtures/", import.meta.url);

export const binaryFiles = readdirSync(folder, { recursive: true }).filter((name) =>
  /\.(parquet|feather|arrows)$|^excel.*xlsx$|^packed./.test(name),
);

const expected = (error) => {
  if (!(error instanceof GbtError)) throw error;
};

/** Reads every cell in every way. A table that claims very many rows is read in part. */
async function readOrRefuse(bytes) {
  const table = await readTable(bytes, { onWarning() {} }).catch(expected);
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
const mutationsOf = (bytes) =>
  fc
    .array(fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), patch), { minLength: 1, maxLength: 4 })
    .map((patches) => {
      const copy = Uint8Array.from(bytes);
      for (const [at, values] of patches) copy.set(values.slice(0, copy.length - at), at);
      return copy;
    });

/** Damage to a workbook's bytes ends at its checksums, so its XML is damaged too, and packed again. */
function mutationsOfParts(bytes) {
  const entries = unzipSync(bytes, { filter: ({ name }) => !/theme|docProps/.test(name) });
  const digits = (path) =>
    fc
      .tuple(fc.nat(), fc.constantFrom("", "-1", "0", "99999999999", "1e999", "x"))
      .map(([nth, text]) => {
        const xml = strFromU8(entries[path]);
        const numbers = [...xml.matchAll(/\d+/g)];
        const { index, 0: found } = numbers[nth % numbers.length];
        return strToU8(xml.slice(0, index) + text + xml.slice(index + found.length));
      });
  return fc
    .constantFrom(...Object.keys(entries).filter((path) => path.startsWith("xl/")))
    .chain((path) =>
      fc
        .oneof(mutationsOf(entries[path]), digits(path))
        .map((content) => zipSync({ ...entries, [path]: content }, { level: 0 })),
    );
}

export function checkMutations(name, numRuns) {
  const bytes = readFileSync(new URL(name, folder));
  const mutations = name.endsWith(".xlsx")
    ? fc.oneof(mutationsOf(bytes), { arbitrary: mutationsOfParts(bytes), weight: 3 })
    : mutationsOf(bytes);
  return fc.assert(fc.asyncProperty(mutations, readOrRefuse), { numRuns });
}
