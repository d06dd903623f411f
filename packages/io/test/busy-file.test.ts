import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

// In a process of its own, so that rename is replaced before anything has imported it.
const PROGRAM = `
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
const { rename } = fs;
let refusals = 3;
const busy = Object.assign(new Error("operation not permitted"), { code: "EPERM", errno: -4048 });
fs.rename = (from, to, done) => (refusals-- > 0 ? done(busy) : rename(from, to, done));
syncBuiltinESMExports();
const { writeAtomically } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))});
await writeAtomically("out", "after");
console.log(refusals, ["SIGINT", "SIGTERM"].map((name) => process.listenerCount(name)).join());
`;

test("a file that is busy for a moment, as on Windows, is replaced; signals stay the program's", () => {
  const cwd = mkdtempSync(join(tmpdir(), "gbt-io-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "out"), "before");
  const said = execFileSync(process.execPath, ["--input-type=module", "-e", PROGRAM], { cwd });
  expect(String(said)).toBe("-1 0,0\n");
  expect([readdirSync(cwd), readFileSync(join(cwd, "out"), "utf8")]).toEqual([["out"], "after"]);
});
