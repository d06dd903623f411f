// Only finders compile the kernels that scan and score, so this makes a finder of them.
import { defineKernels } from "@gbt/runtime";
import { test } from "vitest";
import { compileKernels } from "../../../testing/kernels.js";
import { splitFinderContract } from "../src/index.js";
import { ColumnSearch, midpoint, SCAN_OPTIONS, SortedColumns } from "../src/internal.js";

const wasm = await compileKernels("test/kernels/index.ts", import.meta.url);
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
