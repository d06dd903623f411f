import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { at, text, gbt, succeed } = workplace();

test("a profile and notes are stored, and drift has an exit status of its own", () => {
  succeed("fit p.csv --target species --rounds 5 --folds 2 --profile --notes one --notes two");
  expect(succeed("inspect model.json")).toMatch(/profile +of 344 rows\nnote +one\nnote +two/);
  expect(succeed("drift model.json p.csv")).toBe(
    "No drift, on 344 rows against 344 training rows.\n",
  );

  writeFileSync(at("kg.csv"), text("p.csv").replace(/,([2-6])(\d{3}),(?!$)/gm, ",$1.$2,"));
  expect(gbt("drift model.json kg.csv")).toMatchObject({
    status: 3,
    stderr: "",
    stdout: expect.stringMatching(/^Drift in 1 of 6 .*body_mass_g .* is 4.05, and was 4050/s),
  });
  const { drifted } = JSON.parse(succeed("drift model.json kg.csv --reference kg.csv --json"));
  expect(drifted).toBe(false);
});
