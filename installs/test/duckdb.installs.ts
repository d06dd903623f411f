// DuckDB is installed only here, since it is large and no package depends on it.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fromTarballs, install, project, run } from "./scratch.js";

test("DuckDB's results are data, with their BigInts, decimals, dates and intervals", () => {
  const program = readFileSync(new URL("duckdb.mjs", import.meta.url), "utf8");
  const folder = project("duckdb", fromTarballs("kit"), { "main.mjs": program });
  install(folder, "@duckdb/node-api@2.0.0-r.1");
  expect(run(folder, "node", "main.mjs")).toBe("3000 rows agree\n");
}, 300_000);
