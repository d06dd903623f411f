// The page can be read at any width, and used without a mouse or without sight.
import { readdirSync } from "node:fs";
import axe from "axe-core";
import { expect, test } from "vitest";
import { measureLabels } from "../../../scripts/measure-labels.mjs";
import {
  choose,
  control,
  download,
  errors,
  eventually,
  open,
  playground,
  score,
  start,
  texts,
  tiles,
  train,
  type,
} from "./page.js";
import { inRepository, PAGES, workplace } from "./workplace.js";

const visit = await playground();
const { copy, gbt, houses, write } = workplace();
const penguins = copy("examples/penguins.csv");

const CORRECTIONS = {
  "eu-3dec.csv": (field) => field("Decimal mark").selectOption(","),
  "eu-int.csv": (field) => field("Decimal mark").selectOption(","),
  "eu-monthly.csv": (field) => field("Date order").selectOption("dmy"),
  "noheader.csv": (field) => type(field("Header line"), "0"),
};

/** The tiles' figures that run over two lines. */
function brokenFigures() {
  return [...document.querySelectorAll(".tiles dd")].flatMap(({ firstChild }) => {
    const range = new Range();
    range.selectNode(firstChild);
    return /^[\d.,e%-]+$/.test(firstChild.data) && range.getClientRects().length > 1
      ? firstChild.data
      : [];
  });
}

async function expectLegible(page, charts) {
  for (const width of [360, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    // Each chart is drawn again at its place's width.
    await page.waitForFunction(
      (count) =>
        [...document.querySelectorAll(".chart > svg")].filter(
          (svg) => svg.viewBox.baseVal.width === svg.parentElement.clientWidth,
        ).length === count,
      charts,
    );
    const { labels, ...measured } = await page.evaluate(measureLabels);
    expect([width, measured]).toEqual([width, { charts, faults: [] }]);
    expect(labels).toBeGreaterThan(3 * charts);
    expect(await page.evaluate(brokenFigures)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
  }
}

test.each(readdirSync(inRepository(PAGES)).filter((name) => name.endsWith(".csv")))(
  "no label is clipped, overlapping, repeated or tiny for %s",
  async (name) => {
    const { page } = await visit();
    const path = copy(`${PAGES}/${name}`);
    await choose(page, path);
    await CORRECTIONS[name]?.((label) => control(page, "#data-notices .error", label));
    await page.getByText("More options").click();
    await control(page, "#settings", "Trust the ticked columns").check();
    await train(page);
    await score(page, path);
    await expectLegible(page, 3);
  },
);

async function expectNoViolations(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
}

test("axe finds nothing: with a file that cannot be read, during a run, and with all on show", async () => {
  const { page } = await visit({ viewport: { width: 360, height: 740 } });
  await choose(page, copy(`${PAGES}/noheader.csv`));
  await page.getByText("How the file is read").click();
  await expectNoViolations(page);

  await open(page, penguins);
  await control(page, "#settings", "Column to predict").selectOption("sex");
  await page.getByText("More options").click();
  await control(page, "#settings", "Drop invalid rows").check();
  await type(control(page, "#settings", "Threshold"), "0.4");
  await train(page);
  await score(page, penguins);
  await control(page, "#results", "Export as").selectOption("sql");
  await page.getByText("The command that writes").click();
  await open(page, houses(30_000, 20));
  await start(page, "price", "best");
  await page.locator("#curve svg").waitFor();
  await expectNoViolations(page);
});

test("by keyboard alone, from a file that needs a correction to its predictions", async () => {
  const { page } = await visit({ viewport: { width: 360, height: 740 } });
  const { keyboard } = page;
  const focused = () =>
    page.evaluate(() => {
      const { ariaLabel, labels, textContent } = document.activeElement;
      return (ariaLabel ?? labels?.[0]?.firstChild.textContent ?? textContent).trim();
    });
  async function tabTo(name) {
    for (let presses = 0; presses < 60 && (await focused()) !== name; presses++)
      await keyboard.press("Tab");
    expect(await focused()).toBe(name);
  }
  async function press(name, key = "Enter") {
    await tabTo(name);
    await keyboard.press(key);
  }
  async function pick(name, path) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(name)]);
    await chooser.setFiles(path);
  }
  const path = copy(`${PAGES}/eu-3dec.csv`);
  await pick("Choose a file", path);
  await page.getByRole("alert").waitFor();
  // The first arrow settles the doubt, wrongly, and so removes the message. The focus goes to the same choice elsewhere.
  await press("Decimal mark", "ArrowDown");
  await eventually(() => errors(page)).toEqual([]);
  expect(await focused()).toBe("Decimal mark");
  await keyboard.press("ArrowDown");
  await press("Learn from Anzahl", "Space");
  await press("Preset", "ArrowUp");
  await press("Train");
  await eventually(focused).toBe("The model");
  expect(await page.textContent("#command")).toBe(
    "gbt fit eu-3dec.csv --decimal , --target Preis --preset default --ignore Anzahl",
  );
  write("page.json", await download(page, "the model", () => press("Download the model")));
  await pick("Choose a file to score", path);
  await page.locator("#scored").waitFor();
  const predictions = await download(page, "the predictions", () =>
    press("Download the predictions"),
  );
  expect(String(predictions)).toBe(
    gbt("predict", "page.json", path, "--keep", "Gewicht,Anzahl,Preis").stdout,
  );

  await tabTo("Row");
  await keyboard.type("999");
  await eventually(() => errors(page)).toEqual(["Give a row number from 1 to 200."]);
  await press("Next row");
  const [weight, , price] = String(predictions)
    .trim()
    .split("\n")
    .at(-1)
    .match(/"[^"]*"|[^,]+/g);
  await eventually(async () => (await tiles(page, "#prediction"))[1]).toEqual([
    "In the file",
    price,
    "",
  ]);
  await eventually(() => texts(page, "#contributions text")).toContain(
    `Gewicht = ${JSON.parse(weight)}`,
  );
});
