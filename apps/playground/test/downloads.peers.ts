// Each download is what the command writes.
import { expect, test } from "vitest";
import {
  button,
  choose,
  control,
  download,
  errors,
  eventually,
  open,
  playground,
  score,
  train,
  type,
} from "./page.js";
import { expectSameBytes, PAGES, workplace } from "./workplace.js";

const visit = await playground();
const { copy, fitted, gbt, pathOf, shell, write, written } = workplace();
const penguins = copy("examples/penguins.csv");

test("the report is that of the held-out rows; for a saved model, that of the scored file", async () => {
  const { page } = await visit();
  const path = copy(`${PAGES}/jpclass.csv`);
  await open(page, path);
  await train(page);
  const report = await download(page, "the report");
  expect(report.name).toBe("report.html");
  expectSameBytes(
    report,
    shell("gbt fit jpclass.csv --target 顧客の状態 --report report.html", "report.html"),
  );

  await choose(page, pathOf("model.json"), "Open a saved model");
  await page.getByText("Opened from model.json").waitFor();
  expectSameBytes(
    await download(page, "the report"),
    written("saved.html", "report", "model.json"),
  );
  await score(page, path);
  expectSameBytes(
    await download(page, "the report"),
    written("saved.html", "report", "model.json", path),
  );
});

test("each export, with its options", async () => {
  const { page } = await visit();
  await open(page, penguins);
  await train(page);
  const model = write("page.json", await download(page));
  const field = (name) => control(page, "#results", name);
  async function expectExport(name, to, ...flags) {
    await field("Export as").selectOption(to);
    const file = await download(page, "the export");
    expect(file.name).toBe(name);
    expectSameBytes(file, written(name, "export", model, "--to", to, ...flags));
  }
  await expectExport("model.onnx", "onnx");
  await field("Take numbers as float64").check();
  await expectExport("model.onnx", "onnx", "--float64");
  await expectExport("model.sql", "sql", "--dialect", "postgres");
  await field("Dialect").selectOption("sqlite");
  await field("Output").selectOption("probability");
  await type(field("Table"), "new birds");
  await expectExport(
    "model.sql",
    "sql",
    "--dialect",
    "sqlite",
    "--table",
    "new birds",
    "--output",
    "probability",
  );
  await expectExport("model.ts", "ts");
  await expectExport("xgboost.json", "xgboost");
});

test("an export that a model cannot have is refused in the command's words", async () => {
  const { page } = await visit();
  const model = write(
    "derived.json",
    fitted(penguins, "--target", "species", "--derive", "linear", "--rounds", "3"),
  );
  await choose(page, model, "Open a saved model");
  await control(page, "#results", "Export as").selectOption("xgboost");
  await button(page, "Download the export").click();
  const { status, stderr } = gbt("export", model, "--to", "xgboost");
  expect(status).toBe(1);
  await eventually(async () => `gbt: ${await errors(page)}\n`).toBe(stderr);
});

test("the command gives the same model, whatever the names and the options", async () => {
  const { page } = await visit();
  const names = ["-a", "it's, b", "$HOME `c`", "d\\", "*", "team", "w", "y, in €"];
  const rows = Array.from({ length: 120 }, (_, i) =>
    [
      i % 7,
      i % 5,
      i % 3,
      i % 4,
      i % 9,
      `t${i % 30}`,
      1 + (i % 2),
      i % 40 ? `${(i % 7) + (i % 30)},${(i * i) % 10}` : -9,
    ].join("\t"),
  );
  await open(page, write("-my 'data'.tsv", ["Title", names.join("\t"), ...rows]));
  for (const summary of ["How the file is read", "More options"])
    await page.getByText(summary).click();
  await type(control(page, "#reading", "Header line"), "2");
  await control(page, "#reading", "Delimiter").selectOption("tab");
  await control(page, "#reading", "Decimal mark").selectOption(",");
  await type(control(page, "#reading", "Words for a missing number"), "none, n\\,a");
  await control(page, "#reading", "Keep empty rows").check();
  for (const name of ["d\\", "*"]) await control(page, "#columns", `Learn from ${name}`).uncheck();
  for (const name of names.slice(0, 3))
    await control(page, "#columns", `Type of ${name}`).selectOption("Category");
  for (const [name, value] of Object.entries({
    "Column of groups": "team",
    "Column of weights": "w",
    "Kind of target": "reg:squarederror",
    "Missing in the target too": "true",
  }))
    await control(page, "#settings", name).selectOption(value);
  for (const [name, text] of Object.entries({
    "Words that mean missing": "-9",
    Folds: "3",
    Metrics: "rmse, mae",
  }))
    await type(control(page, "#settings", name), text);
  await control(page, "#settings", "Drop invalid rows").check();
  await train(page);
  expect(await errors(page)).toEqual([]);

  const [model, script] = [await download(page), await download(page, "the command")];
  expect([script.name, String(script)]).toEqual([
    "fit.sh",
    expect.stringContaining("--group team"),
  ]);
  expect(JSON.parse(model).schema).toMatchObject({
    target: "y, in €",
    weight: "w",
    features: names.slice(0, 3).map((name) => ({ name, levels: expect.any(Number) })),
    readOptions: { delimiter: "\t", naValues: ["none", "n,a"] },
  });
  expectSameBytes(model, shell(String(script), "model.json"));
});
