// The whole way through the page in Firefox, over WebDriver BiDi.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import axe from "axe-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchFirefox } from "../../../scripts/firefox.mjs";
import { measureLabels } from "../../../scripts/measure-labels.mjs";
import { serve } from "./browser.js";
import { DIST, expectSameBytes, PAGES, workplace } from "./workplace.js";

const { copy, pathOf, shell, written } = workplace();
const downloads = pathOf("downloads");
mkdirSync(downloads);
const browser = await launchFirefox({
  extraPrefsFirefox: {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  },
});
afterAll(() => browser.close());

test("in Firefox, a corrected file gives the command's model, report and predictions, and legible charts", async () => {
  const server = await serve(DIST, { isolated: true });
  onTestFinished(() => server.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(100_000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(server.resolvedUrls.local[0]);
  const shown = (selector) => page.waitForSelector(selector, { visible: true });
  const upload = async (selector, path) => (await page.$(selector)).uploadFile(path);
  async function press(selector) {
    await page.focus(selector);
    await page.keyboard.press("Enter");
  }
  async function download(selector, name) {
    await press(selector);
    const path = `${downloads}/${name}`;
    await expect
      .poll(
        () => existsSync(path) && !existsSync(`${path}.part`) && readFileSync(path).length > 0,
        { timeout: 60_000 },
      )
      .toBe(true);
    return readFileSync(path);
  }
  async function train() {
    await page.select("#option-preset select", "default");
    await press("#train");
    await shown("#train:enabled");
  }
  async function expectLegible() {
    for (const width of [360, 1280]) {
      await page.setViewport({ width, height: 800 });
      await page.waitForFunction(
        () =>
          [...document.querySelectorAll(".chart > svg")].filter(
            (svg) => svg.viewBox.baseVal.width === svg.parentElement.clientWidth,
          ).length === 3,
      );
      expect(await page.evaluate(measureLabels)).toMatchObject({ charts: 3, faults: [] });
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(
        width,
      );
    }
  }

  const path = copy(`${PAGES}/eu-monthly.csv`);
  await upload("#choose-file", path);
  await (await shown("#data-notices .error select")).select("dmy");
  await page.waitForSelector("#data-notices .error", { hidden: true });
  await train();
  const command = "gbt fit eu-monthly.csv --target Umsatz --date-order dmy --report report.html";
  expectSameBytes(await download("#download", "model.json"), shell(command, "model.json"));
  expectSameBytes(
    await download("#download-report", "report.html"),
    readFileSync(pathOf("report.html")),
  );
  await upload("#score-file", path);
  await shown("#scored");
  expectSameBytes(
    await download("#download-predictions", "predictions.csv"),
    written(
      "out.csv",
      "predict",
      "model.json",
      path,
      "--keep",
      "Monat,Filiale,Werbung,Temperatur,Umsatz",
    ),
  );
  await expectLegible();
  await page.evaluate(axe.source);
  const violations = await page.evaluate(
    "axe.run({ preload: false }).then(({ violations }) => violations.map(({ id }) => id))",
  );
  expect(violations).toEqual([]);

  for (const name of ["jp.csv", "long.csv"]) {
    await upload("#choose-file", copy(`${PAGES}/${name}`));
    await shown(`::-p-text(${name} has)`);
    await train();
    await expectLegible();
  }
  expect(problems).toEqual([]);
});
