import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../../scripts/chromium.mjs";
import { HOSTILE, headingsWith, reports } from "./reports.js";

test("in a browser, a report draws its plots, keeps names as text, fits a phone and asks for nothing", async () => {
  const browser = await launchChromium();
  const folder = mkdtempSync(join(tmpdir(), "gbt-report-"));
  onTestFinished(() => browser.close().then(() => rmSync(folder, { recursive: true })));

  for (const { heading, html } of await reports()) {
    const url = pathToFileURL(join(folder, "report.html"));
    writeFileSync(url, html);
    const page = await browser.newPage({ viewport: { width: 380, height: 800 } });
    const events = [];
    page
      .on("request", (request) => events.push(request.url()))
      .on("console", (message) => events.push(message.text()));
    await page.goto(url.href, { waitUntil: "networkidle" });

    expect(events).toEqual([url.href]);
    expect(await page.locator("h2").allTextContents()).toEqual(headingsWith(heading));
    expect(await page.locator("script, img, u").count()).toBe(0);
    expect(await page.locator("svg text").allTextContents()).toContain(HOSTILE);
    const heights = await page
      .locator("svg")
      .evaluateAll((all) => all.map((svg) => svg.getBoundingClientRect().height));
    expect([heights.length > 8, Math.min(...heights) > 30]).toEqual([true, true]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(380);
  }
});
