import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

/** A temporary folder of what a script writes, which lasts for the calling file's tests. */
export function writtenBy(script) {
  const folder = mkdtempSync(join(tmpdir(), "gbt-io-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  execFileSync(process.env.GBT_PYTHON, [fileURLToPath(new URL(script, import.meta.url)), folder]);
  return folder;
}
