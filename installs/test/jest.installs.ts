import { beforeAll, describe, test } from "vitest";
import { blockOf, caseOf, SOURCES, tool, usualResults } from "./apps.js";
import { run } from "./scratch.js";

/** Jest's globals are not Node's, so this also has gbt meet dates, buffers and errors from both. */
const body = () => `
test("trains and predicts", async () => {
  expect(await work(2)).toEqual({ results: ${JSON.stringify(usualResults())}, warnings: [] });
}, 100_000);

test("reads and writes files", async () => {
  const rows = [1, 2, 3, 4].map((day) => ({ day: new Date(2024, 0, day), y: day }));
  const model = await gbt.train(rows, { target: "y", rounds: 3 });
  await gbt.writeModel("model.json.gz", model);
  expect((await gbt.readModel("model.json.gz")).predict(rows[3])).toBe(model.predict(rows[3]));
  const table = await gbt.readTable(readFileSync("../penguins.csv"));
  expect((await gbt.train(table, { target: "species", rounds: 1 })).classes).toContain("Gentoo");
  await expect(gbt.readTable("absent.csv")).rejects.toBeInstanceOf(gbt.GbtError);
});`;

describe.each(SOURCES)("from $title, Jest runs", (source) => {
  let jest = [];
  beforeAll(() => {
    jest = [tool("jest/bin/jest.js"), "--no-watchman", "--cacheDirectory=../.jest"];
  }, 600_000);

  test("CommonJS, with the manual's recipe", () => {
    const folder = caseOf(source, "jest-cjs", {
      "package.json": "{}",
      "jest.config.mjs": blockOf("docs/serving.md", "// jest.config.mjs"),
      "gbt.test.js": `const { readFileSync } = require("node:fs");
const gbt = require("gbt");
const { work } = require("./work.mjs");${body()}`,
    });
    run(folder, "node", ...jest);
  }, 300_000);

  test("ES modules, with no configuration", () => {
    const folder = caseOf(source, "jest-esm", {
      "package.json": '{ "type": "module" }',
      "gbt.test.js": `import { readFileSync } from "node:fs";
import * as gbt from "gbt";
import { work } from "./work.mjs";${body()}`,
    });
    run(folder, "node", "--experimental-vm-modules", ...jest);
  }, 300_000);
});
