// Predictions: how they are shown and explained, new rows, and saved models.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  choose,
  control,
  download,
  drop,
  errors,
  eventually,
  open,
  playground,
  score,
  texts,
  tiles,
  train,
  type,
} from "./page.js";
import { expectSameBytes, PAGES, workplace } from "./workplace.js";

const visit = await playground();
const { copy, fitted, gbt, shell, write, written } = workplace();
const penguins = copy("examples/penguins.csv");

/** The lines of a command's CSV, as objects. */
function rowsOf(...words) {
  const [names, ...lines] = gbt(...words)
    .stdout.trim()
    .split("\n")
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(names.map((name, k) => [name, cells[k]])));
}

const dateOf = (days) => new Date(Math.round(days) * 86_400_000).toISOString().slice(0, 10);

test.each([
  ["pct.csv", "38.4%", (value) => `${(100 * value).toFixed(1)}%`, /^[\d.]+%$/],
  ["dates.csv", "2024-09-25", dateOf, /^[\d.]+ days$/],
  ["tiny.csv", "1.2596e-6", (value) => value.toExponential(4), /^\d\.\d\de-\d$/],
  ["eu-int.csv", "240.000", (value) => Math.round(value).toLocaleString("de"), /^\d+\.\d{3}$/],
])("a prediction for %s is written like %s", async (name, actual, expected, error) => {
  const { page } = await visit();
  const path = copy(`${PAGES}/${name}`);
  await open(page, path);
  if (name === "eu-int.csv") await control(page, "#data-notices", "Decimal mark").selectOption(",");
  await page.getByText("More options").click();
  await control(page, "#settings", "Trust the ticked columns").check();
  await train(page);
  const [{ prediction }] = rowsOf("predict", write("page.json", await download(page)), path);
  const shown = expected(Number(prediction));
  await eventually(() => tiles(page, "#prediction")).toEqual([
    ["Predicted", shown, ""],
    ["In the file", actual, ""],
  ]);
  expect(await page.textContent("#effects")).toContain(`, to ${shown}`);
  expect(await tiles(page, "#scores")).toContainEqual([
    "Root mean squared error",
    expect.stringMatching(error),
    expect.anything(),
  ]);
  await score(page, path);
  expect((await texts(page, "#predictions td"))[0]).toBe(shown);
  expect(await page.textContent("#new-scores")).toContain("on the rows that it learned from");
});

test.each([
  ["female", []],
  ["male", ["--threshold", "0.97"]],
])(
  "where %s is the positive class, a row is explained for the class that is predicted",
  async (positive, flags) => {
    const { page } = await visit();
    const model = write(
      "sex.json",
      fitted(
        penguins,
        "--target",
        "sex",
        "--drop-invalid-rows",
        "--positive-class",
        positive,
        ...flags,
      ),
    );
    const [classes, chances, effects] = [
      rowsOf("predict", model, penguins, "--output", "class"),
      rowsOf("predict", model, penguins, "--output", "probability"),
      rowsOf("explain", model, penguins),
    ];
    await choose(page, model, "Open a saved model");
    await score(page, penguins);
    const rows = ["female", "male"].map((label) =>
      classes.findLastIndex(({ prediction }) => prediction === label),
    );
    // The threshold can make the less likely class the predicted one.
    if (flags.length > 0)
      rows.push(classes.findIndex(({ prediction }, row) => chances[row][prediction] < 0.5));
    for (const row of rows) {
      const { prediction } = classes[row];
      const chance = Number(chances[row][prediction]);
      const effect = (prediction === positive ? 1 : -1) * effects[row].body_mass_g;
      await page.fill("#row", String(row + 1));
      await eventually(() => texts(page, "#contributions text")).toContain(
        `${effect < 0 ? "−" : "+"}${Number(Math.abs(effect).toPrecision(3))}`,
      );
      expect((await tiles(page, "#prediction"))[0]).toEqual([
        "Predicted",
        prediction,
        `${(100 * chance).toFixed(1)}% likely`,
      ]);
      const [, label, total] = /log odds of (\w+) from its average, .*, to (.*)/.exec(
        await page.textContent("#effects"),
      );
      expect([label, Number(total)]).toEqual([
        prediction,
        expect.closeTo(Math.log(chance / (1 - chance)), 2),
      ]);
    }
  },
);

test("a second file is scored as the command scores it, and again by the next model", async () => {
  const { page } = await visit();
  await open(page, penguins);
  await train(page);
  const model = write("model.json", await download(page));
  const lines = readFileSync(penguins, "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .filter((_, row) => row % 9 === 0);
  const header = "prediction,island,bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g,sex";
  const notes = ["=1+1", '"a, ""b"""', "", "007"];
  const path = write("new rows.csv", [
    header,
    ...lines.map((line, row) => line.replace(/^\w+/, notes[row % 4]).replace("Dream", "Atlantis")),
  ]);
  await drop(page, [path], "#scoring .drop");
  await eventually(() => page.textContent("#scoring-status")).toBe(
    "Scored 39 rows of new rows.csv.",
  );
  expect(await page.textContent("#scoring-notices")).toContain("Atlantis");
  expect(await page.textContent("#data-status")).toContain("penguins.csv");
  const classes = await download(page, "the predictions");
  expect([classes.name, String(classes).split("\n")[1]]).toEqual([
    "predictions.csv",
    "'=1+1,Torgersen,39.1,18.7,181,3750,male,Adelie",
  ]);
  expectSameBytes(classes, written("out.csv", "predict", model, path, "--keep", header));
  expectSameBytes(classes, shell(await page.textContent("#scoring-command"), "predictions.csv"));
  await control(page, "#scored", "Write").selectOption("probability");
  await page.getByLabel("After the file's own columns").uncheck();
  expectSameBytes(
    await download(page, "the predictions"),
    written("out.csv", "predict", model, path, "--output", "probability"),
  );

  await control(page, "#settings", "Column to predict").selectOption("body_mass_g");
  await control(page, "#columns", "Learn from species").uncheck();
  await type(control(page, "#settings", "Prediction interval"), "0.8");
  await train(page);
  await control(page, "#training-notices", "Drop invalid rows").check();
  await train(page);
  write("model.json", await download(page));
  await eventually(async () => (await texts(page, "#predictions td"))[0]).toMatch(
    /^\d+ \(from \d+ to \d+\)$/,
  );
  expectSameBytes(
    await download(page, "the predictions"),
    written("out.csv", "predict", model, path, "--output", "interval"),
  );
  // This file has that target.
  const { rmse } = JSON.parse(gbt("eval", model, path, "--json").stdout);
  expect(await tiles(page, "#new-scores")).toContainEqual([
    "Root mean squared error",
    rmse.toPrecision(3),
    "on this file",
  ]);
});

test("a file to score has reading controls of its own, and a missing column is named", async () => {
  const { page } = await visit();
  const path = copy(`${PAGES}/pct.csv`);
  const model = write("rates.json", fitted(path, "--target", "rate"));
  await drop(page, [model]);
  await choose(page, write("few.csv", ["a", "0.5"]), "Choose a file to score");
  await eventually(() => errors(page)).toEqual([expect.stringContaining('no column "b"')]);
  expect(await page.isHidden("#scored")).toBe(true);

  const short = write("short.csv", ["a,b", "0.1,0.2", "0.9", "0.3,0.4", "0.5,unknown"]);
  await choose(page, short, "Choose a file to score");
  await control(page, "#scoring-notices .error", "Pad short rows").check();
  await type(control(page, "#scoring-notices .error", "Words that mean missing"), "unknown");
  const predictions = await download(page, "the predictions");
  expectSameBytes(
    predictions,
    written(
      "out.csv",
      "predict",
      model,
      short,
      "--pad-short-rows",
      "--missing",
      "unknown",
      "--keep",
      "a,b",
    ),
  );
  expectSameBytes(
    predictions,
    shell(await page.textContent("#scoring-command"), "predictions.csv"),
  );
});

test("another library's model opens, after the question that its file leaves open", async () => {
  const { page } = await visit();
  const text = readFileSync(copy("packages/interop/test/fixtures/lgbm-rare-category.txt"), "utf8");
  const model = write(
    "lightgbm.txt",
    text
      .replace(/(pandas_categorical:).*/, "$1[[10, 11, 12, 13, 14, 15, 16, 17]]")
      .replace("[0:6]", "[0:7]"),
  );
  await choose(page, penguins, "Open a saved model");
  await eventually(() => errors(page)).toEqual([expect.stringContaining("penguins.csv")]);
  await drop(page, [model]);
  await type(control(page, "#opening-notices", "Columns that were pandas categories"), "day");
  await score(page, write("days.csv", ["day,kids", "13,3", "10,0"]));
  // LightGBM 4.7 gives 5.851663629733252.
  await eventually(() => tiles(page, "#prediction")).toEqual([["Predicted", "5.852", ""]]);
  expectSameBytes(
    await download(page, "the predictions"),
    shell(await page.textContent("#scoring-command"), "predictions.csv"),
  );
  expectSameBytes(
    await download(page),
    written("out.json", "export", model, "--to", "gbt", "--pandas-categorical", "day"),
  );
});

test("labels with a gap are scored on request, and an empty target is none", async () => {
  const { page } = await visit();
  const path = copy(`${PAGES}/pct.csv`);
  const model = write("rates.json", fitted(path, "--target", "rate"));
  const [header, ...lines] = readFileSync(path, "utf8").trim().split("\n");
  const emptied = (line) => line.replace(/[^,]*$/, "");
  await drop(page, [model]);
  const gap = write("gap.csv", [header, ...lines.with(3, emptied(lines[3]))]);
  await score(page, gap);
  expect(await page.textContent("#scoring-notices")).toMatch(/not compared with labels.*line 5/);
  await control(page, "#scoring-notices", "Leave invalid rows out of the scores").click();
  const { rmse } = JSON.parse(gbt("eval", model, gap, "--drop-invalid-rows", "--json").stdout);
  await eventually(() => tiles(page, "#new-scores")).toEqual([
    ["Root mean squared error", `${(100 * rmse).toPrecision(3)}%`, "on this file"],
  ]);
  expect(await page.textContent("#scoring-notices")).toContain("Skipped 1 invalid row");
  expectSameBytes(
    await download(page, "the report"),
    written("out.html", "report", model, gap, "--drop-invalid-rows"),
  );
  expectSameBytes(
    await download(page, "the predictions"),
    shell(await page.textContent("#scoring-command"), "predictions.csv"),
  );

  await score(page, write("blank.csv", [header, ...lines.map(emptied)]));
  expect([await page.textContent("#scoring-notices"), await tiles(page, "#new-scores")]).toEqual([
    "",
    [],
  ]);
  expect(String(await download(page, "the report"))).toContain("of blank.csv have no labels");
});

test("a model that names no target is scored on the column that is chosen", async () => {
  const { page } = await visit();
  const text = readFileSync(copy("packages/interop/test/fixtures/lgbm-rare-category.txt"), "utf8");
  const model = write("unnamed.txt", text.replace(/pandas_categorical:.*/, ""));
  const path = write("sold.csv", ["day,kids,sold", "3,3,6", "0,0,1", "1,2,4"]);
  await drop(page, [model]);
  await score(page, path);
  await control(page, "#scoring-notices", "Column of labels").selectOption("sold");
  const { rmse } = JSON.parse(gbt("eval", model, path, "--target", "sold", "--json").stdout);
  await eventually(async () => Number((await tiles(page, "#new-scores"))[0]?.[1])).toBeCloseTo(
    rmse,
    2,
  );
  await eventually(() => tiles(page, "#prediction")).toContainEqual(["In the file", "6", ""]);
  expectSameBytes(
    await download(page, "the report"),
    written("out.html", "report", model, path, "--target", "sold"),
  );
});

test("a scored row is explained as its whole file is read", async () => {
  const { page } = await visit();
  const lines = Array.from(
    { length: 300 },
    (_, i) => `${1 + (i % 28)}/${1 + ((i * 5) % 12)}/2024,${1 + ((i * 5) % 12)}.5`,
  );
  await drop(page, [
    write(
      "days.json",
      fitted(write("days.csv", ["day,y", ...lines]), "--target", "y", "--split", "plain"),
    ),
  ]);
  // Only its second row shows that this file puts the month first.
  await score(page, write("american.csv", ["day", "5/12/2024", "3/25/2024"]));
  const [shown] = await texts(page, "#predictions td");
  expect(Number(shown)).toBeCloseTo(5.5, 0);
  await eventually(() => tiles(page, "#prediction")).toEqual([["Predicted", shown, ""]]);
});
