import { spawn, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "vitest";

/** A folder of its own, holding the penguins as p.csv, and the command run there. */
export function workplace() {
  const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const cwd = mkdtempSync(join(tmpdir(), "gbt-cli-"));
  const at = (name) => join(cwd, name);
  copyFileSync(new URL("../../../examples/penguins.csv", import.meta.url), at("p.csv"));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const gbt = (line, options = {}) =>
    spawnSync(process.execPath, [MAIN, ...line.split(" ")], { cwd, encoding: "utf8", ...options });
  return {
    MAIN,
    cwd,
    at,
    gbt,
    text: (name) => readFileSync(at(name), "utf8"),
    start: (line) => spawn(process.execPath, [MAIN, ...line.split(" ")], { cwd }),
    succeed(line, options = {}) {
      const { status, stdout, stderr } = gbt(line, options);
      expect([status, stderr]).toEqual([0, ""]);
      return stdout;
    },
  };
}
