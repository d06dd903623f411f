// Each of these runs in a process of its own, with little memory and time.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { readTable } from "../src/index.js";

const folder = mkdtempSync(join(tmpdir(), "gbt-limits-"));
afterAll(() => rmSync(folder, { recursive: true }));
const io = JSON.stringify(new URL("../dist/index.js", import.meta.url));
const program = (body: string): string[] => [
  "--max-old-space-size=128",
  "--input-type=module",
  "--eval",
  `import * as io from ${io}; const path = process.argv[1]; ${body}`,
];

/** Gzip members may follow one another. These come to 16 GiB. */
const gzipped = (start: string, repeated: string): Buffer =>
  Buffer.concat([gzipSync(start), ...Array(1024).fill(gzipSync(Buffer.alloc(1 << 24, repeated)))]);
/** One ZSTD frame, whose blocks each repeat a line feed 128 KiB times. */
const zstd = Buffer.from(`28b52ffd0058${"0200100a".repeat(1 << 17)}`, "hex");

/** Python's own modules make these, of 1 GiB or more. */
const fromPython = (program: string) => (): Buffer =>
  execFileSync(
    process.env.GBT_PYTHON,
    ["-c", `import bz2, lzma, sys, zipfile\nrows = b"a\\n" * (1 << 24)\n${program}`],
    { maxBuffer: 1 << 24 },
  );

test.each([
  [
    "readTable",
    "bzip2",
    fromPython("sys.stdout.buffer.write(bz2.compress(b'1' * (1 << 25)) * 512)"),
  ],
  ["readTable", "xz", fromPython("sys.stdout.buffer.write(lzma.compress(rows, preset=1) * 64)")],
  [
    "readTable",
    "ZIP",
    fromPython(`with zipfile.ZipFile(sys.stdout.buffer, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("a.csv", "w") as file:
      for _ in range(32): file.write(rows)`),
  ],
  ["readTable", "CSV", () => gzipped("a,b\n", "1,2\n")],
  ["readTable", "JSON", () => gzipped("[", "{},\n")],
  ["readTable", "LibSVM", () => gzipped("", "1 10:10\n")],
  ["readTable", "ZSTD", () => zstd],
  ["readModel", "a model", () => gzipped('{"format":"gbt",', " ")],
])("%s refuses %s that expands without bound", (reader, _, bytesOf) => {
  const path = join(folder, "huge");
  writeFileSync(path, bytesOf());
  const body = `const { code, message } = await io.${reader}(path).catch((error) => error);
    console.log(JSON.stringify({ code, message, kilobytes: process.resourceUsage().maxRSS }));`;
  // The shell caps the writable memory, in kilobytes.
  const command = [
    "-c",
    'ulimit -d 1500000 && exec "$@"',
    "sh",
    process.execPath,
    ...program(body),
    path,
  ];
  const { stdout, stderr } = spawnSync("sh", command, { timeout: 30_000, encoding: "utf8" });
  expect(stderr).toBe("");
  const { code, message, kilobytes } = JSON.parse(stdout);
  expect([code, message]).toEqual([
    "LIMIT_EXCEEDED",
    expect.stringContaining("200 times its size"),
  ]);
  expect(kilobytes).toBeLessThan(600_000);
});

test.each(["a FIFO with no writer", "a FIFO with a quiet writer", "standard input"])(
  "a signal ends the reading of %s",
  async (kind) => {
    const path = kind === "standard input" ? "-" : join(folder, kind);
    if (path !== "-") execFileSync("mkfifo", [path]);
    const writer = kind.includes("quiet") ? openSync(path, "r+") : undefined;
    const body = `const stop = new AbortController();
      process.once("SIGTERM", () => stop.abort("stopped"));
      setTimeout(() => console.log("reading"), 100);
      process.exitCode = await io.readTable(path, { signal: stop.signal }).catch((why) => why === "stopped" ? 7 : 1);`;
    const child = spawn(process.execPath, [...program(body), path], {
      timeout: 20_000,
      killSignal: "SIGKILL",
    });
    await once(child.stdout, "data");
    child.kill("SIGTERM");
    expect(await once(child, "exit")).toEqual([7, null]);
    if (writer) closeSync(writer);
  },
);

test("a FIFO is read to its end, though its writer comes late", async () => {
  const path = join(folder, "late");
  execFileSync("mkfifo", [path]);
  setTimeout(() => writeFile(path, `a,b\n${"1,2\n".repeat(500_000)}`), 200);
  expect((await readTable(path)).rows).toBe(500_000);
});
