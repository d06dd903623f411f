// Only finders compile the kernels that scan and score, so this makes a finder of them.
import { fileURLToPath } from "node:url";
import { defineKernels } from "@gbt/runtime";
import asc from "assemblyscript/asc";
import { test } from "vitest";
import { splitFinderContract } from "../src/index.js";
import { ColumnSearch, midpoint, SCAN_OPTIONS, SortedColumns } from "../src/internal.js";

const FLAGS =
  "--runtime stub --noAssert --use abort= --enable simd,threads --disableWarning 112 " +
  "--importMemory --sharedMemory --initialMemory 1 --maximumMemory 65536 --outFile search.wasm";

let wasm = null;
const { error, stderr } = await asc.main(
  [
    "test/kernels/index.ts",
    ...FLAGS.split(" "),
    "--baseDir",
    fileURLToPath(new URL("..", import.meta.url)),
  ],
  {
    writeFile(_, bytes) {
      wasm = bytes;
    },
  },
);
if (error) throw new Error(stderr.toString());
const { search } = defineKernels(wasm, {
  search: ["rules", "table", "shard", "nodes", "count", "results", "stride"],
});

const finder = {
  name: "columns",
  supports: { ...SCAN_OPTIONS, sparse: true },
  prepare: async (data, context) =>
    new ColumnSearch(
      await SortedColumns.of(data, context.executor),
      { kernel: search, threshold: midpoint },
      { maxCatToOnehot: 4, maxCatThreshold: 64 },
      context,
    ),
};

// The finders' own tests run the large tables.
const small = splitFinderContract(finder, { exhaustiveUpTo: 100, tables: 8 }).slice(0, 5);
test.each(small)("$name", ({ run }) => run());
