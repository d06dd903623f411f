// Files, how they are read, and what their columns are taken for.
import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { READING } from "../src/options/declarations.js";
import {
  button,
  choose,
  control,
  download,
  drop,
  errors,
  eventually,
  open,
  playground,
  texts,
  train,
  type,
  types,
} from "./page.js";
import { expectSameBytes, PAGES, workplace } from "./workplace.js";

const visit = await playground();
const { copy, fitted, gbt, pathOf, write } = workplace();
const numbers = Array.from({ length: 60 }, (_, i) => `${i % 13},${i % 7}`);

test.each([
  ["eu-3dec.csv", "Decimal mark", "--decimal", ",", "Preis", "number number number"],
  ["eu-int.csv", "Decimal mark", "--decimal", ",", "Preis", "number number number"],
  [
    "eu-monthly.csv",
    "Date order",
    "--date-order",
    "dmy",
    "Umsatz",
    "date category number number number",
  ],
  ["noheader.csv", "Header line", "--header-line", "0", "f3", "number number number category"],
])(
  "%s is put right by the control “%s”, beside its message",
  async (name, label, flag, value, target, kinds) => {
    const { page } = await visit();
    const path = copy(`${PAGES}/${name}`);
    await choose(page, path);
    await eventually(() => errors(page)).toEqual([expect.stringContaining(`“${label}”`)]);
    expect(await page.textContent("#data")).not.toMatch(/--|library's/);
    const field = control(page, "#data-notices .error", label);
    if (label === "Header line") {
      expect((await texts(page, "#line-list li"))[0]).toBe("0.37,0.16,0.72,b");
      await type(field, value);
    } else {
      expect(await types(page)).toContain("unclear (auto)");
      await field.selectOption(value);
    }
    await eventually(() => types(page)).toEqual(kinds.split(" ").map((kind) => `${kind} (auto)`));
    await train(page);
    expect(await errors(page)).toEqual([]);
    expectSameBytes(await download(page), fitted(path, "--target", target, flag, value));
  },
);

test("a delimiter and an encoding that were guessed wrongly can be corrected", async () => {
  const { page } = await visit();
  const rows = Array.from(
    { length: 80 },
    (_, i) => `${i % 3 ? "Plze\xf2" : "D\xec\xe8\xedn"}:${i % 11}:${(i % 3) + (i % 11) / 4}`,
  );
  const path = write(
    "towns.csv",
    Buffer.from(["m\xecsto:v\xeck:cena", ...rows].join("\n"), "latin1"),
  );
  await choose(page, path);
  await control(page, "#data-notices", "Encoding").selectOption("windows-1250");
  await eventually(() => texts(page, "#column-list label")).toEqual(["město:věk:cena"]);
  await page.locator("#reading").evaluate((details) => details.setAttribute("open", ""));
  await control(page, "#reading", "Delimiter").selectOption(":");
  await eventually(() => texts(page, "#column-list label")).toEqual(["město", "věk", "cena"]);
  expect((await texts(page, ".cells span")).slice(0, 2)).toEqual(["Děčín", "Plzeň"]);
  await train(page);
  expectSameBytes(
    await download(page),
    fitted(path, "--target", "cena", "--encoding", "windows-1250", "--delimiter", ":"),
  );
});

test("each of the command's flags for reading has a control", () => {
  const [section] = gbt("fit", "--help").stdout.split("Reading files")[1].split("\n\n");
  const options = Array.from(section.matchAll(/^ {2}--([\w-]+)/gm), ([, flag]) =>
    flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
  );
  expect(Object.keys(READING).sort()).toEqual(options.sort());
});

test("a column's type can be corrected, and names stay text", async () => {
  const { page } = await visit();
  const markup = "<img src=x>";
  const rows = Array.from(
    { length: 90 },
    (_, i) =>
      `${i % 11 ? i % 9 : "unknown"},${i % 4},00${10 + (i % 17)},${i},${(i % 9) + ((i * i) % 7) > 6 ? "<u>" : "<i>"}`,
  );
  const path = write("<s>.csv", [`${markup},store,amount,serial,<b>`, ...rows]);
  await drop(page, [path]);
  await page.getByText("More options").click();
  await type(control(page, "#settings", "Words that mean missing"), "unknown");
  await eventually(() => types(page)).toEqual(
    ["number", "number", "category", "number", "category"].map((kind) => `${kind} (auto)`),
  );
  await control(page, "#data-notices", "Type of amount").selectOption("Number");
  await control(page, "#columns", "Type of store").selectOption("Category");
  // A type is no obstacle to leaving the column out.
  await control(page, "#columns", "Type of serial").selectOption("Category");
  await control(page, "#columns", "Learn from serial").uncheck();
  expect((await types(page)).slice(1, 3)).toEqual(["Category", "Number"]);
  await train(page);
  const flags =
    "--target <b> --ignore serial --missing unknown --categorical store --numeric amount";
  expectSameBytes(await download(page), fitted(path, ...flags.split(" ")));
  await eventually(() => texts(page, "#importance text")).toContain(markup);
  expect(await page.locator("img, b, i, u, s").count()).toBe(0);
});

test("any of many columns can be left out", async () => {
  const { page } = await visit();
  const names = Array.from({ length: 260 }, (_, k) => `x${k}`);
  const rows = Array.from({ length: 40 }, (_, i) => [
    ...names.map((_, k) => (i * (k + 3) + i * i) % 23),
    (i % 5) + i / 50,
  ]);
  const path = write("wide.csv", [[...names, "y"], ...rows]);
  await open(page, path);
  await button(page, "Later columns").click();
  await control(page, "#columns", "Learn from x20").uncheck();
  await page.getByLabel("Find columns").fill("x25");
  await button(page, "Untick all found").click();
  await control(page, "#columns", "Learn from x259").check();
  await train(page);
  const ignore = ["x20", "x25", ...names.slice(250, 259)];
  const model = await download(page);
  expect(JSON.parse(model).schema.features.map(({ name }) => name)).toEqual(
    names.filter((name) => !ignore.includes(name)),
  );
  expectSameBytes(model, fitted(path, "--target", "y", "--ignore", ignore.join()));
});

test("among thousands of columns, the target is typed", async () => {
  const { page } = await visit();
  const names = Array.from({ length: 2500 }, (_, k) => `x${k}`);
  const rows = Array.from({ length: 12 }, (_, i) =>
    names.map((_, k) => ((i * (k + 3)) % 13) + 0.5),
  );
  await open(page, write("wider.csv", [names, ...rows]));
  await type(control(page, "#settings", "Column to predict"), "x_2400");
  await train(page);
  expect(await errors(page)).toEqual([expect.stringContaining('Did you mean "x2400"?')]);
  await type(control(page, "#settings", "Column to predict"), "x2400");
  await page.getByLabel("Find columns").fill("x2400");
  expect(await control(page, "#columns", "Learn from x2400").isDisabled()).toBe(true);
});

test("a picture, a folder and several files are called what they are", async () => {
  const { page } = await visit();
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 9, height: 9 } });
  mkdirSync(pathOf("parts"));
  const part = write("parts/one.csv", ["x,y", ...numbers]);
  for (const [files, message] of [
    [[write("photo.png", picture)], "photo.png is a picture"],
    [[write("photo.csv", picture)], "photo.csv is a picture"],
    [[pathOf("parts")], "parts is a folder"],
    [[part, pathOf("photo.csv")], "2 files were dropped"],
  ]) {
    await drop(page, files);
    await eventually(() => errors(page)).toEqual([expect.stringContaining(message)]);
  }
  await open(page, part);
  expect(await errors(page)).toEqual([]);

  write("parts/one.csv", ["x;y", "1;2"]);
  await page.getByText("How the file is read").click();
  await control(page, "#reading", "Delimiter").selectOption(";");
  await eventually(() => errors(page)).toEqual([expect.stringContaining("changed or moved")]);
});

test("a bad file shows the command's message, and a good one can follow", async () => {
  const { page } = await visit();
  for (const path of [
    write("unclosed.csv", ["x,y", ...numbers, '"1,2']),
    write("sheet.xlsx", "PK\x03\x04 and so on"),
    write("empty.csv", ""),
    write("ragged.csv", ["x,y", ...numbers, "1,2,3", ...numbers]),
    write("stray.csv", ["x,y", ...numbers, "<b>twelve</b>,2"]),
  ]) {
    const { status, stderr } = gbt("fit", path, "--target", "y");
    expect([status, stderr]).toEqual([1, expect.stringContaining(basename(path))]);
    await choose(page, path);
    // Each front end spells an option its own way.
    await eventually(async () =>
      (await errors(page)).map((text) => `gbt: ${text.replace(/(the type )?“.*?”/g, "OPTION")}\n`),
    ).toEqual([stderr.replace(/--[a-z-]+/g, "OPTION")]);
  }
  await type(control(page, "#data-notices", "Words that mean missing"), "<b>twelve</b>");
  await eventually(() => errors(page)).toEqual([]);
});

test("a workbook trains as the command does, and one of several sheets asks which", async () => {
  const { page } = await visit();
  await choose(page, copy("packages/io/test/fixtures/excel/sheets.xlsx"));
  await eventually(() => errors(page)).toEqual([expect.stringContaining('"Train", "1", "Bare"')]);
  await type(control(page, "#data-notices", "Sheet"), "1");
  await eventually(() => texts(page, ".cells span")).toEqual(["3", "5", "4", "6"]);

  const path = copy("packages/io/test/fixtures/ecosystem/churn.xlsx");
  await open(page, path);
  await control(page, "#columns", "Learn from cancel_reason").uncheck();
  await train(page);
  expectSameBytes(
    await download(page),
    fitted(path, "--target", "status", "--ignore", "cancel_reason"),
  );
});

test("Parquet, Arrow, compressed files and archives open", async () => {
  const { page } = await visit();
  for (const name of ["zstd.parquet", "lz4.feather"]) {
    await open(page, copy(`packages/io/test/fixtures/pyarrow/${name}`));
    await control(page, "#settings", "Preset").selectOption("default");
    // Its lists are of no use to that preset, until they are given their type.
    await control(page, "#data-notices .error", "Type of nested").selectOption("List");
    await eventually(() => errors(page)).toEqual([]);
    await control(page, "#columns", "Type of nested").selectOption("");
  }
  for (const name of ["two.bz2", "two.xz", "two.lz4", "deflated.zip", "one.tar.gz"]) {
    await open(page, copy(`packages/io/test/fixtures/packed/${name}`));
    expect(await page.textContent("#data-status")).toContain("has 42 rows");
  }
});

test("a LibSVM file needs no target", async () => {
  const { page } = await visit();
  const lines = Array.from(
    { length: 80 },
    (_, i) => `${+((i % 10) + ((i * i) % 13) > 10)} 1:${i % 10} ${2 + (i % 3)}:1`,
  );
  const path = write("rows.svm", lines);
  await open(page, path);
  await control(page, "#settings", "Positive class").selectOption("0");
  await train(page);
  expectSameBytes(await download(page), fitted(path, "--positive-class", "0"));
  await eventually(() => texts(page, "#contributions text")).toContain("f1");
});
