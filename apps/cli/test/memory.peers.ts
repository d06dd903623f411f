import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { random, randomKey } from "@gbt/core";
import { expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { MAIN, cwd, at, text } = workplace();
const PEAK = `data:text/javascript,import{readFileSync as read}from"node:fs";process.on("exit",()=>console.error(/VmHWM:\\s*(\\d+)/.exec(read("/proc/self/status","utf8"))[1]))`;

test("with bins larger than the room for them, the process keeps to --max-memory and writes the same bytes", () => {
  const key = randomKey(0, "wide");
  const rows = Array.from({ length: 5000 }, (_, row) => {
    const cells = Array.from({ length: 200 }, (_, column) =>
      Math.floor(10 * random(key, 200 * row + column)),
    );
    return `${cells},${cells[0] + cells[150] * cells[199]}\n`;
  }).join("");
  writeFileSync(at("wide.csv"), `${Array.from({ length: 200 }, (_, column) => `x${column}`)},y\n`);
  for (let copy = 0; copy < 120; copy++) appendFileSync(at("wide.csv"), rows);
  mkdirSync(at("temp"));

  const peakOf = (flags) => {
    const words = `train wide.csv --target y --rounds 2 --threads 2 --temp-dir temp ${flags}`.split(
      " ",
    );
    const { status, stderr } = spawnSync(process.execPath, ["--import", PEAK, MAIN, ...words], {
      cwd,
      encoding: "utf8",
    });
    expect(status, stderr).toBe(0);
    return 1024 * Number(stderr);
  };
  expect(peakOf("-o free.json")).toBeGreaterThan(280e6);
  expect(peakOf("-o limited.json --max-memory 260MB")).toBeLessThan(260e6);
  expect(text("limited.json")).toBe(text("free.json"));
  expect(readdirSync(at("temp"))).toEqual([]);
});
