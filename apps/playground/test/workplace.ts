// A folder of files for one test file, and the gbt command to compare the page with.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "vitest";

export const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const DIST = inRepository("apps/playground/dist");
export const PAGES = "packages/kit/test/pages";

export function workplace() {
  const cwd = mkdtempSync(join(tmpdir(), "gbt-playground-"));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const main = inRepository("apps/cli/dist/main.js");
  const pathOf = (name) => join(cwd, name);
  const gbt = (...words) =>
    spawnSync(process.execPath, [main, ...words.map((word) => word.replace(`${cwd}/`, ""))], {
      cwd,
      encoding: "utf8",
    });
  const write = (name, lines) => {
    writeFileSync(pathOf(name), Array.isArray(lines) ? lines.join("\n") : lines);
    return pathOf(name);
  };
  /** The bytes that a command writes to `out`. */
  const written = (out, ...words) => {
    const { status, stderr } = gbt(...words, "-o", out);
    expect(status, stderr).toBe(0);
    return readFileSync(pathOf(out));
  };
  const models = new Map();
  return {
    pathOf,
    gbt,
    write,
    written,
    copy(path) {
      copyFileSync(inRepository(path), pathOf(basename(path)));
      return pathOf(basename(path));
    },
    fitted(...words) {
      if (!models.has(words.join()))
        models.set(words.join(), written("model.json", "fit", ...words));
      return models.get(words.join());
    },
    /** Runs a script that calls gbt, and gives the file that it writes. */
    shell(script, out) {
      rmSync(pathOf(out), { force: true });
      const { status, stderr } = spawnSync(
        "sh",
        ["-c", `gbt() { "$NODE" "$MAIN" "$@"; }\n${script}`],
        {
          cwd,
          encoding: "utf8",
          env: { ...process.env, NODE: process.execPath, MAIN: main },
        },
      );
      expect(status, stderr).toBe(0);
      return readFileSync(pathOf(out));
    },
    /** With so many more columns that say nothing of the price. */
    houses(rows, more = 0) {
      const idle = Array.from({ length: more }, (_, k) => k + 2);
      const lines = Array.from({ length: rows }, (_, i) => {
        const [area, age, town] = [40 + ((i * 7919) % 163), (i * 104_729) % 89, (i * 31) % 7];
        const price = area * (900 + 70 * town) - 400 * age + 9 * ((i * i) % 9973);
        return `${price},${area},${i % 41 ? age : ""},town ${town}${idle.map((k) => `,${(i * i * k) % 101}`).join("")}`;
      });
      const header = ["price,area,age,town", ...idle.map((k) => `x${k}`)].join();
      return write(`houses-${rows}.csv`, [header, ...lines]);
    },
  };
}

export function expectSameBytes(actual, expected) {
  expect(actual.length).toBeGreaterThan(0);
  // A difference is shown by its place, since the files are long.
  const at = actual.findIndex((byte, index) => byte !== expected[index]);
  const near = (bytes) => bytes.toString("latin1", Math.max(0, at - 100), at + 100);
  if (at >= 0) expect(near(actual)).toBe(near(expected));
  expect(actual.length).toBe(expected.length);
}
