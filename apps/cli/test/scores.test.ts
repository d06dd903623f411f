import { copyFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { at, text, gbt, succeed } = workplace();
copyFileSync(new URL("../../../examples/churn.csv", import.meta.url), at("churn.csv"));
const CHURN = "churn.csv --target status --eta 0.3 --threads 1 --ignore zip";
const cells = (csv) =>
  csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));

test("a leak is refused in the command's own words, with what was found before it", () => {
  expect(gbt(`fit ${CHURN}`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(
      /"customer_id" is left out.*"cancel_reason" alone spells out.*--ignore.*--features/s,
    ),
  });
});

test("the summary has the class, the threshold's confusion matrix and the findings, and predict obeys them", () => {
  const line = `fit ${CHURN},cancel_reason,snapshot --threshold 0.1`;
  expect(succeed(line)).toMatch(
    /positive +churned.*threshold +churned from a probability of 0.1\n.*recall.*predicted churned +predicted stayed\nis churned +\d+ +\d+\n.*\n- Column "customer_id".*\n- The rows come in the order of "snapshot".*--split plain/s,
  );
  const [classes, chances] = ["", " --output probability"].map((more) =>
    cells(succeed(`predict model.json churn.csv${more}`)).slice(1),
  );
  expect(classes.flat()).toEqual(chances.map(([chance]) => (chance >= 0.1 ? "churned" : "stayed")));
  expect(succeed("eval model.json churn.csv --metrics recall --threshold 0")).toBe(
    "recall    1\npositive  churned\n",
  );
  expect(JSON.parse(succeed(`${line} --metrics auc --json`))).toMatchObject({
    positiveClass: "churned",
    findings: [
      { code: "IDENTIFIER", columns: ["customer_id"] },
      { code: "TIME_ORDER", options: ["split"], message: expect.stringContaining("--split plain") },
    ],
  });
});

test("cv writes each row's fold and probabilities, whose folds' mean score is its own", () => {
  const line = `cv ${CHURN},cancel_reason,snapshot --rounds 5 --keep status --json --predictions`;
  const { scores } = JSON.parse(succeed(`${line} held.csv`));
  const [header, ...rows] = cells(text("held.csv"));
  expect([header, rows.length, rows[0]]).toEqual([
    ["status", "fold", "churned", "stayed"],
    1500,
    ["stayed", "", "", ""],
  ]);
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const losses = ["1", "2", "3", "4", "5"].map((fold) =>
    mean(
      rows.filter((row) => row[1] === fold).map((row) => -Math.log(row[header.indexOf(row[0])])),
    ),
  );
  expect(mean(losses)).toBeCloseTo(scores.logloss.score, 6);
  succeed(`${line} held.json`);
  expect([0, 1499].map((row) => JSON.parse(text("held.json"))[row])).toMatchObject([
    { fold: null, churned: null },
    { fold: 5 },
  ]);
  expect(gbt(`${line} churn.csv`).stderr).toContain("is also an input");
});

test("intervals come as three columns, from a fit that is scored on --valid", () => {
  const [header, ...lines] = text("churn.csv").trim().split("\n");
  for (const part of [0, 1])
    writeFileSync(
      at(`${part}.csv`),
      [header, ...lines.filter((_, row) => row % 2 === part)].join("\n"),
    );
  expect(
    succeed(
      "fit 0.csv --valid 1.csv --target spend --features plan,tenure --interval 0.9 --eta 0.3",
    ),
  ).toMatch(/held out +750 rows of --valid\ninterval +for 90% of new rows/);
  const [names, ...rows] = cells(
    succeed("predict model.json 1.csv --output interval --keep spend"),
  );
  expect(names).toEqual(["spend", "prediction", "lower", "upper"]);
  expect(
    rows.filter(([spend, , lower, upper]) => +lower <= spend && spend <= +upper).length / 750,
  ).toBeCloseTo(0.9, 1.3);
});
