import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { random } from "@gbt/core";
import { expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { at, text, gbt, start, succeed } = workplace();

test("fit says what it took the task to be, and how good the model is", () => {
  expect(succeed("fit - --target species --eta 0.5 --threads 1", { input: text("p.csv") })).toMatch(
    /classification \(multi:softprob\), because "species" has 3 classes.*5 stratified folds.*baseline.*merror +0\.0\d+ +0\.\d+ +0\.5581/s,
  );
  expect(JSON.parse(text("model.json")).defaultOutput).toBe("class");
});

test("what tune finds, cv confirms through --config", () => {
  const found = JSON.parse(
    succeed(
      "tune p.csv --target species --ignore sex --eta 0.5 --folds 2 --trials 2 --threads 1 --json",
    ),
  );
  const { scores } = JSON.parse(
    succeed("cv p.csv --config config.json --folds 2 --threads 1 --json"),
  );
  expect(scores.mlogloss.score).toBe(Math.min(...found.trials.map(({ score }) => score)));
});

test("a file is read as its flags say", () => {
  writeFileSync(at("odd.txt"), "notes\nday:x:y\n01/02/2024:1,500:0\n02/01/2024:?:1\nthe end");
  const reading =
    "--delimiter : --header-line 2 --last-line 4 --decimal , --date-order dmy --na-values ?";
  expect(gbt(`train odd.txt --target y -o odd.json ${reading}`).status).toBe(0);
  expect(succeed(`predict odd.json odd.txt ${reading}`)).toMatch(
    /^prediction\n0\.00.*\n0\.99.*\n$/,
  );
});

const TRAIN =
  "train p.csv --target species --subsample 0.6 --colsample-bynode 0.5 --rounds 120 --eta 0.02";
const rounds = (name) => (existsSync(at(name)) ? JSON.parse(text(name)).trees.at(-1).round : 0);

test("killed at random moments and resumed, a run ends in the same bytes", async () => {
  succeed(`${TRAIN} -o whole.json`);
  const line = `${TRAIN} -o killed.json --checkpoint run.json --checkpoint-every 1 --resume`;
  for (let kill = 0; kill < 3; kill++) {
    const before = rounds("run.json");
    const child = start(line);
    const exit = once(child, "exit");
    while (rounds("run.json") === before && child.exitCode === null) await sleep(5);
    await sleep(40 * random(1, kill));
    child.kill("SIGKILL");
    await exit;
  }
  expect(gbt(`${line} --max-depth 2`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--max-depth was 6, and is now 2"),
  });
  expect([gbt(line).status, text("killed.json")]).toEqual([0, text("whole.json")]);
});

test("Ctrl-C keeps the rounds done, and leaves the earlier model", async () => {
  writeFileSync(at("kept.json"), "earlier");
  const child = start(
    "train p.csv --target species --rounds 999999999 -o kept.json --checkpoint-every 2",
  );
  const message = once(child.stderr, "data");
  while (rounds("kept.json.checkpoint") === 0) await sleep(5);
  child.kill("SIGINT");
  expect([(await once(child, "exit"))[0], text("kept.json")]).toEqual([130, "earlier"]);
  expect(String(await message)).toContain(
    `kept.json.checkpoint has the ${rounds("kept.json.checkpoint")} rounds done`,
  );
});
