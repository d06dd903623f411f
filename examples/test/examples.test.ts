import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { predictMatrix, train } from "@gbt/kit";
import { expect, test, vi } from "vitest";

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));

test("the penguin is a Gentoo", () => {
  expect(execFileSync(process.execPath, [path("penguins.mjs")], { encoding: "utf8" })).toMatch(
    /^Gentoo\n/,
  );
});

test("the hand-written logistic loss needs three packages, and matches the built-in one", async () => {
  const imports = readFileSync(path("custom-objective.mjs"), "utf8").match(/(?<=from ")[^"]+/g);
  expect(imports).toEqual(["@gbt/booster", "@gbt/dmatrix", "@gbt/split-hist"]);

  vi.spyOn(console, "log").mockImplementation(() => {});
  const { data, model } = await import("../custom-objective.mjs");
  const builtIn = await train(data, { objective: "binary:logistic", rounds: 20, maxDepth: 4 });
  const splits = ({ trees }) =>
    trees.map(({ left, feature, threshold, missingLeft }) => ({
      left,
      feature,
      threshold,
      missingLeft,
    }));
  expect(splits(model)).toEqual(splits(builtIn));
  const [mine, theirs] = await Promise.all(
    [model, builtIn].map((each) => predictMatrix(each, data, { output: "margin" })),
  );
  expect(Math.max(...mine.map((margin, row) => Math.abs(margin - theirs[row])))).toBeLessThan(1e-5);
});

const printed = (name) => execFileSync(process.execPath, [path(name)], { encoding: "utf8" });

test("the churn program refuses the leak, and ends in an offer", () => {
  expect(printed("churn.mjs")).toMatch(
    /^Refused: "cancel_reason".*TIME_ORDER.*Predicts "churned" from a probability of 0\.[01].*Make an offer\.\n$/s,
  );
});

test("the loss with two outputs finds a mean and a spread", () => {
  // Female Gentoos weigh 4,680 g on average, with a standard deviation of 280 g.
  const [, mean, spread] = /weighs (\d+) ± (\d+) g/
    .exec(printed("mean-and-spread.mjs"))
    .map(Number);
  expect([Math.abs(mean - 4680) < 150, spread > 150 && spread < 400]).toEqual([true, true]);
});
