import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { formatOfName } from "../src/files/names.js";
import { CONFIG, checkOutput, MODEL, partialPath } from "../src/files/output-path.js";
import { workplace } from "./gbt.js";

const { cwd, at, text, gbt, start, succeed } = workplace();
const TRAIN = "train p.csv --target species --rounds 1";
const THEIRS = '{"format":"layers-model","learning_rate":0.1}';

beforeAll(() => void succeed(`${TRAIN} -o m.json`));

test("another tool's model.json is not replaced unasked, nor is JSON named .ubj", () => {
  writeFileSync(at("model.json"), THEIRS);
  expect([gbt(TRAIN).status, text("model.json")]).toEqual([2, THEIRS]);
  expect([gbt(`${TRAIN} -o m.ubj`).status, existsSync(at("m.ubj"))]).toEqual([2, false]);
});

test("an unfinished result takes a name that is free, or its own kind's", async () => {
  writeFileSync(at("a.partial.json"), '{"learning_rate":0.1}');
  writeFileSync(at("a.partial-2.json"), text("m.json"));
  expect(await partialPath(at("a.json"), MODEL)).toBe(at("a.partial-2.json"));
  expect(await partialPath(at("a.json"), CONFIG)).toBe(at("a.partial-3.json"));
});

test("a name says a format, whatever its case and compression", () => {
  const formatOf = (name) => formatOfName(name, ["CSV", "JSON Lines"]);
  expect(["a.NDJSON.GZ", "a.jsonl/b", "a.txt", "jsonl", "/dev/stdout"].map(formatOf)).toEqual([
    "JSON Lines",
    ...Array(4).fill("CSV"),
  ]);
  for (const name of ["a.xlsx", "a.csv.zst", "a.parquet.gz"])
    expect(() => formatOf(name)).toThrow("a name that ends in .csv or .jsonl");
});

test.runIf(process.seteuid)(
  "a file that can be written, in a folder that cannot, is refused",
  async () => {
    mkdirSync(at("locked"));
    writeFileSync(at("locked/m.json"), "");
    for (const [name, mode] of Object.entries({
      ".": 0o755,
      "locked/m.json": 0o666,
      locked: 0o555,
    }))
      chmodSync(at(name), mode);
    // Root may write anywhere.
    const root = process.geteuid() === 0;
    onTestFinished(() => {
      if (root) process.seteuid(0);
      chmodSync(at("locked"), 0o755);
    });
    if (root) process.seteuid(65534);
    await expect(checkOutput(at("locked/m.json"), MODEL, [])).rejects.toThrow(
      "does not allow a new file in its folder (EACCES)",
    );
  },
);

test("a part of the folder that is read is not overwritten", async () => {
  mkdirSync(at("parts/year=1"), { recursive: true });
  for (const name of ["parts/year=1/a.csv", "parts.csv"]) writeFileSync(at(name), "x\n1\n");
  const check = (name) => checkOutput(at(name), { formats: ["CSV"] }, [at("parts")]);
  await expect(check("parts/year=1/a.csv")).rejects.toThrow("is also an input");
  await expect(check("parts.csv")).resolves.toBeUndefined();
});

test("SIGHUP leaves no temporary file", async () => {
  const drafts = () => readdirSync(cwd).filter((name) => name.endsWith(".tmp"));
  const child = start("predict m.json - -o out.csv");
  while (drafts().length === 0 && child.exitCode === null) await sleep(5);
  child.kill("SIGHUP");
  const [status] = await once(child, "exit");
  expect([status, drafts(), existsSync(at("out.csv"))]).toEqual([130, [], false]);
});

test("SIGTERM ends the wait for settings from a quiet pipe", async () => {
  execFileSync("mkfifo", [at("settings")]);
  const child = start(`${TRAIN} --config settings -o never.json`);
  // This returns once the command has opened the other end.
  const pipe = await open(at("settings"), "w");
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([null, "SIGTERM"]);
  await pipe.close();
});

test("a message never offers a flag as the command's own when it is another's", () => {
  writeFileSync(at("x.csv"), "x,y\n1,2\n3,4\n5,6\n");
  writeFileSync(at("nested.jsonl"), '{"x":[1],"y":2}\n{"x":[3],"y":4}\n');
  gbt("train x.csv --target y -o x.json");
  expect(gbt("train nested.jsonl --target y -o x.json").stderr).toContain("with --ignore");
  expect(gbt("predict x.json nested.jsonl").stderr).toContain("with gbt fit's --ignore");
});
