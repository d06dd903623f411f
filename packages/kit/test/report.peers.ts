import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.mjs";
import { launchFirefox } from "../../../scripts/firefox.mjs";
import { measureLabels } from "../../../scripts/measure-labels.mjs";
import { table } from "../../../testing/tables.js";
import { report, train, treeToSvg } from "../src/index.js";
import { fitPage, PAGES } from "./pages.js";
import { HOSTILE, headingsWith, reports } from "./reports.js";

const [PHONE, DESK] = [360, 1280];
/** A4, less the margins. */
const PAPER = 688;

const folder = mkdtempSync(join(tmpdir(), "gbt-report-"));
const urlOf = (name) => pathToFileURL(join(folder, `${name}.html`)).href;
const write = (name, html) => writeFileSync(new URL(urlOf(name)), html);
const models = {};
const hostile = [];

/** Wide letters, names that differ only in the middle, times to the second, and more classes than fit. */
async function awkwardReport() {
  const { features, amount } = table(400);
  const alike = (word) => `${"WM ".repeat(40)}${word}${" Щ😀".repeat(40)}`;
  const rows = {
    [alike("one")]: features.x.map((x) => 1.7e12 + Math.round(40 * x)),
    [alike("two")]: features.colour.map(alike),
    at: amount.map((y) => new Date(1.7e12 + Math.round(9 * y) * 1000).toISOString()),
    "عدد الغرف في المنزل": amount.map((y, row) => -1e-9 * (y + (row % 3))),
    kind: amount.map((y, row) => `kind number ${(Math.round(2 * y) + 8 * (row % 3)) % 24}`),
  };
  return report(await train(rows, { target: "kind", rounds: 2, maxDepth: 3, verbosity: 0 }), rows);
}

beforeAll(async () => {
  for (const name of Object.keys(PAGES)) {
    const { model, table: rows } = await fitPage(name, { profile: true });
    models[name] = model;
    write(name, await report(model));
    if (name === "jp") write("given", await report(model, rows.slice(0, 200)));
  }
  for (const { heading, html } of await reports()) {
    hostile.push(heading);
    write(heading, html);
  }
  write("awkward", await awkwardReport());
}, 300_000);
afterAll(() => rmSync(folder, { recursive: true }));

test("every table under pages/ is tried", () => {
  const files = readdirSync(new URL("pages", import.meta.url));
  expect(files.sort()).toEqual(Object.keys(PAGES).map((name) => `${name}.csv`));
});

describe.each([
  ["Chromium", launchChromium, (page, size) => page.setViewportSize(size)],
  ["Firefox", launchFirefox, (page, size) => page.setViewport(size)],
])("in %s", (engine, launch, resize) => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    browser = await launch();
    page = await browser.newPage();
  }, 120_000);
  afterAll(() => browser?.close());

  const open = async (name, width = PHONE) => {
    await resize(page, { width, height: 800 });
    await page.goto(urlOf(name));
  };
  const texts = (selector) =>
    page.evaluate(
      (own) =>
        [...document.querySelectorAll(own)]
          .filter((element) => element.getClientRects().length > 0)
          .map(({ textContent }) => textContent),
      selector,
    );
  const overflow = () =>
    page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");

  test("the measure sees each kind of fault", async () => {
    write(
      "faulty",
      `<svg role="img" aria-label="a" width="200" height="90" font-size="12"><g>
      <text x="190" y="15">cut</text><text y="40">twin</text><text x="60" y="40">twin</text>
      <text x="65" y="45">over</text><text y="80" transform="scale(0.75)">small</text></g></svg>`,
    );
    await open("faulty");
    expect((await page.evaluate(measureLabels)).faults).toEqual([
      expect.stringContaining('"cut" is clipped'),
      'a: "twin" is repeated',
      'a: "over" overlaps "twin"',
      'a: "small" is 9.0 px',
    ]);
  });

  test.each([...Object.keys(PAGES), "given", "awkward", "Ranking quality"])(
    "no label of %s is clipped, overlaps, repeats or is under 11 px",
    async (name) => {
      await open(name);
      for (const width of [PHONE, DESK]) {
        await resize(page, { width, height: 800 });
        const { charts, labels, faults } = await page.evaluate(measureLabels);
        expect([faults, await overflow()]).toEqual([[], 0]);
        expect([charts >= 8, labels >= 6 * charts]).toEqual([true, true]);
      }
    },
  );

  test.each(["long", "jp", "jpclass"])("the names of %s are shown whole", async (name) => {
    await open(name);
    const names = models[name].schema.features.map((feature) => feature.name);
    expect(await texts(".names text")).toEqual(expect.arrayContaining(names));
  });

  test("axes read as their columns do, and each has numbers to read", async () => {
    const expected = { houses: "1.5M", jp: "100M", pct: "50%", tiny: "2e-6", dates: "2024-07" };
    for (const [name, label] of Object.entries(expected)) {
      await open(name);
      expect(await texts('[data-mark$="tick label"] text')).toContain(label);
      const fewest = await page.evaluate(() =>
        Math.min(
          ...[...document.querySelectorAll('[data-mark$="tick label"]')].map(
            (axis) => axis.children.length,
          ),
        ),
      );
      expect(fewest).toBeGreaterThanOrEqual(2);
    }
  });

  test("the scores have a baseline, and say whether the rows were held out", async () => {
    await open("houses");
    const { score, baseline } = models.houses.summary.scores.rmse;
    const shown = (value) => Number(value.toPrecision(4)).toLocaleString("en");
    expect((await texts("thead th")).slice(0, 3)).toEqual(["Metric", "Held\u00a0out", "Baseline"]);
    expect((await texts("tbody td")).slice(0, 2)).toEqual([
      expect.stringContaining(shown(score)),
      shown(baseline),
    ]);
    expect((await texts(".opening p"))[0]).toMatch(/^On 500 held-out rows of houses.csv.*against/);
  });

  test.each(["long", "jp"])("the labels of a tree of %s stay in their boxes", async (name) => {
    write("tree", `<meta charset="utf-8">${treeToSvg(models[name], 0, { maxDepth: 3 })}`);
    await open("tree", DESK);
    const { faults } = await page.evaluate(measureLabels);
    const outside = await page.evaluate(
      () =>
        [...document.querySelectorAll("g text")].filter((text) => {
          const [own, box] = [text, text.parentElement.querySelector("rect")].map((at) =>
            at.getBBox(),
          );
          return own.x + own.width > box.x + box.width;
        }).length,
    );
    expect([faults, outside]).toEqual([[], 0]);
  });

  test.each(["noheader", "jpclass"])("in %s, the keyboard chooses a threshold", async (name) => {
    await open(name, DESK);
    const state = async () => ({
      threshold: (await texts("tr:has(:checked) label"))[0].split(" ")[0],
      caption: await texts(".matrix caption"),
      cells: await texts(".matrix tbody td"),
      markers: await page.evaluate(() =>
        [...document.querySelectorAll("g[class^=with-] circle")]
          .filter((dot) => dot.getBoundingClientRect().width > 0)
          .map((dot) => `${dot.getAttribute("cx")} ${dot.getAttribute("cy")}`),
      ),
    });
    const before = await state();
    await page.keyboard.press("Tab");
    expect(await page.evaluate("document.activeElement.checked")).toBe(true);
    await page.keyboard.press("ArrowDown");
    const after = await state();
    expect(after.threshold).not.toBe(before.threshold);
    expect(after.caption).toEqual([`At a threshold of ${after.threshold}`]);
    expect(after.cells).not.toEqual(before.cells);
    expect(after.markers).toHaveLength(name === "noheader" ? 2 : 0);
    expect(after.markers.filter((place) => before.markers.includes(place))).toEqual([]);
    await page.keyboard.press("ArrowUp");
    expect(await state()).toEqual(before);
  });

  test("the keyboard reaches a matrix that must scroll", async () => {
    await open("awkward");
    for (const key of ["Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
    await expect.poll(() => page.evaluate("document.activeElement.scrollLeft")).toBeGreaterThan(0);
  });

  test.each([
    ["noheader", DESK],
    ["houses", PHONE],
    ["given", DESK],
    ["awkward", PHONE],
  ])("%s passes axe's checks at %i px", async (name, width) => {
    await open(name, width);
    await page.evaluate(axe.source);
    const { violations, passed } = await page.evaluate(async () => {
      const rules = { "target-size": { enabled: true } };
      const result = await window.axe.run({ rules, resultTypes: ["violations"] });
      return {
        violations: result.violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`,
        ),
        passed: result.passes.map(({ id }) => id),
      };
    });
    expect(violations).toEqual([]);
    expect(passed).toEqual(expect.arrayContaining(["color-contrast", "svg-img-alt"]));
  });

  // Only Playwright can ask for the printed style, and tells of a file's requests.
  if (engine !== "Chromium") return;

  test("a report keeps names as text, and asks for nothing", async () => {
    for (const heading of hostile) {
      const own = await browser.newPage();
      const events = [];
      own
        .on("request", (request) => events.push(request.url()))
        .on("console", (message) => events.push(message.text()));
      await own.goto(urlOf(heading), { waitUntil: "networkidle" });
      expect(events).toEqual([urlOf(heading)]);
      expect(await own.locator("h2").allTextContents()).toEqual(headingsWith(heading));
      expect(await own.locator("script, img, u, i").count()).toBe(0);
      expect(await own.locator("svg text").allTextContents()).toContain(HOSTILE);
    }
  });

  test.each(["noheader", "long", "awkward"])(
    "in print, all of %s is on the paper",
    async (name) => {
      await page.emulateMedia({ media: "print" });
      await open(name, PAPER);
      const { faults } = await page.evaluate(measureLabels);
      expect([faults, await overflow(), (await texts(".matrix")).length]).toEqual([[], 0, 1]);
    },
  );
});
