import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { expectTheTable } from "./columnar.js";

test("reads what today's pyarrow writes", async () => {
  const folder = mkdtempSync(join(tmpdir(), "gbt-io-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync(process.env.GBT_PYTHON, [
    fileURLToPath(new URL("columnar.py", import.meta.url)),
    folder,
  ]);
  expect(readdirSync(folder)).toHaveLength(6);
  for (const name of readdirSync(folder)) await expectTheTable(join(folder, name));
});
