import { existsSync } from "node:fs";
import * as kit from "@gbt/kit";
import { expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { at, text, gbt, succeed } = workplace();
const FIT = "fit p.csv --target species --rounds 5 --folds 2";

test("fit --report writes what the library gives, wherever the table lies", async () => {
  expect(succeed(`${FIT} --report r.html`)).toMatch(/saved +model.json, r.html/);
  const table = await kit.readTable(at("p.csv"));
  const model = await kit.fit(table, { target: "species", rounds: 5, folds: 2, report: true });
  expect(text("r.html")).toBe(await kit.report(model));

  succeed("report model.json p.csv");
  expect(text("report.html")).toContain("Not held out: the model was trained on the 344 rows");
  succeed("train p.csv --target species --rounds 2");
  expect(succeed("report model.json p.csv --held-out -o -")).toContain("On 344 held-out rows");
  expect(succeed("report model.json p.csv --no-held-out -o -")).toContain("Not held out");
});

test.each([
  ["p.csv", "is also an input"],
  ["m", "is where the model is saved"],
  ["r.pdf", "would not be what its name says"],
  ["none/r.html", "its folder does not exist"],
])("fit --report %s is refused before training", (path, problem) => {
  const { status, stderr } = gbt(`${FIT} -o m --report ${path}`);
  expect([status > 0, existsSync(at("m"))]).toEqual([true, false]);
  expect(stderr).toMatch(new RegExp(`${problem}.*Give --report`));
});
