import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

test("the monthly job promotes a model only in the month when a store opens", () => {
  const path = fileURLToPath(new URL("../monthly-job.mjs", import.meta.url));
  const printed = execFileSync(process.execPath, [path], { encoding: "utf8", stdio: "pipe" });
  expect(printed.trim().split("\n")).toEqual([
    "January: Trained the first model.",
    expect.stringMatching(/^February: Kept/),
    expect.stringMatching(/^March: Promoted.* Bodø\.$/),
    // March's model is the one in use by then.
    expect.stringMatching(/^April: Kept the model: rmse 1\d\./),
  ]);
});
