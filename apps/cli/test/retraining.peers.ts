import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { at, gbt, start, succeed, text } = workplace();
const [header, ...lines] = text("p.csv").trimEnd().split("\n");
const write = (name, rows) => writeFileSync(at(name), `${[header, ...rows].join("\n")}\n`);
const isFirst = (line, row) => row % 2 === 0 && !line.includes("Torgersen");
write("a.csv", lines.filter(isFirst));
write(
  "b.csv",
  lines.filter((line, row) => !isFirst(line, row)),
);
const json = (line) => JSON.parse(succeed(`${line} --json --verbosity 0`));
const first = json("fit a.csv --target species --eta 0.3 --rounds 3 --split stratified -o a.json");

test("fit goes on from a model, over several files, and scores only the rows that are new to it", () => {
  const summary = json("fit a.csv b.csv --init-model a.json --split stratified -o b.json");
  expect([summary.rows, summary.scoredRows]).toEqual([lines.length, lines.length - first.rows]);
  expect(summary.rounds).toBe(3 + summary.settings.rounds);
  expect(summary.features).toContainEqual({ name: "island", levels: 3 });
  expect(summary.scores.mlogloss.score).toBeLessThan(summary.scores.mlogloss.start);
  expect(gbt("cv b.csv --init-model a.json --rounds 2").stdout).toContain("starting model");
  expect(gbt("tune b.csv --init-model a.json -o a.json").status).not.toBe(0);
});

test("train refreshes a model, and reads several files whole to derive features", () => {
  expect(json("train b.csv --init-model a.json --refresh -o r.json").rounds).toBe(3);
  expect(gbt("train b.csv --target species --refresh").stderr).toContain("--init-model");
  json("train a.csv b.csv --target species --derive linear --rounds 2 -o d.json");
  expect(json("train a.csv b.csv --init-model d.json --rounds 2 -o e.json").rounds).toBe(4);
});

test("an interrupted run with derived features keeps its rounds", async () => {
  const line = "train p.csv --target species --derive linear --rounds 1000000 -o long.json";
  const run = start(`${line} --checkpoint-every 1`);
  const ended = new Promise((resolve) => run.on("close", resolve));
  await expect
    .poll(() => text("long.json.checkpoint"), { timeout: 100_000 })
    .toContain('"derived"');
  run.kill("SIGINT");
  await ended;
  expect(succeed("predict long.json.checkpoint p.csv").trimEnd().split("\n")).toHaveLength(
    lines.length + 1,
  );
});

test("cv takes a horizon and a window", () => {
  const { folds, split } = json(
    "cv p.csv --target body_mass_g --drop-invalid-rows --horizon 100 --window 50 --rounds 2",
  );
  expect([folds, split]).toEqual([2, "time"]);
});
