import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { heldOutLoss } from "../src/measuring/loss.js";
import { summarise } from "../src/measuring/report.js";

test("losses follow their definitions", () => {
  const loss = (task, predictions, labels) =>
    heldOutLoss(task, Float32Array.from(predictions), Float32Array.from(labels));
  expect(loss("regression", [1, 2], [2, 9])).toBe(5);
  expect(loss("binary", [0.25, 0.75], [1, 0])).toBeCloseTo(Math.log(4));
  expect(loss("multiclass", [0.5, 0.25, 0.25, 0, 0, 1], [1, 2])).toBeCloseTo(Math.log(2));
  const second = Array.from({ length: 100 }, (_, row) => (row === 1 ? 3 : 0));
  expect(
    loss(
      "ranking",
      second.map((_, row) => -row),
      second,
    ),
  ).toBeCloseTo(1 - 1 / Math.log2(3));
});

test("ratios divide each library's median by gbt's", () => {
  const runs = (library, times) =>
    times.map((seconds) => ({
      library,
      version: "1",
      seconds,
      extraBytes: 10 * seconds,
      loss: 0.5,
    }));
  const [, peer] = summarise([...runs("gbt", [9, 1, 2]), ...runs("xgboost", [4, 6])]);
  expect(peer).toMatchObject({ seconds: 5, ratios: { seconds: 2.5, memory: 2.5, loss: 1 } });
});

test("gbt alone needs no Python", () => {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const flags = "small-cold --rounds 10 --runs 1 --json --libraries gbt".split(" ");
  const { benchmarks } = JSON.parse(
    execFileSync(process.execPath, [main, ...flags], { stdio: "pipe" }),
  );
  expect(benchmarks).toMatchObject([
    { name: "small-cold", rows: 7000, rounds: 10, results: [{ library: "gbt" }] },
  ]);
  expect(benchmarks[0].results[0].loss).toBeLessThan(0.66);
});
