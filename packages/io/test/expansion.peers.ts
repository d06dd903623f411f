// Files past the limits are refused in a process that has little memory and time.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writtenBy } from "./python.js";

const folder = writtenBy("expanding.py");
const PROGRAM = `
  import { readTable } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
  const { code } = await readTable(process.argv[1]).catch((error) => error);
  console.log(JSON.stringify({ code, megabytes: process.resourceUsage().maxRSS / 1024 }));
`;

test.each(readdirSync(folder))("%s is refused before it expands", (name) => {
  const node = [process.execPath, "--max-old-space-size=100", "--input-type=module", "-e", PROGRAM];
  const { stdout, stderr } = spawnSync(
    "sh",
    ["-c", 'ulimit -t 20; exec "$@"', "sh", ...node, join(folder, name)],
    { encoding: "utf8" },
  );
  expect(stderr).toBe("");
  const { code, megabytes } = JSON.parse(stdout);
  expect(code).toBe(name.startsWith("understated") ? "INVALID_FILE" : "LIMIT_EXCEEDED");
  expect(megabytes).toBeLessThan(200);
});
