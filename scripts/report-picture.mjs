// Draws docs/report.png: the top of the report on examples/churn.csv, and beside it the charts that follow.
// Needs a build, and Chromium as the tests do. Run: node scripts/report-picture.mjs [FILE]
import { fileURLToPath } from "node:url";
import { fit as fitModel, readTable, report } from "../packages/kit/dist/index.js";
import { launchChromium } from "./chromium.mjs";

const path = process.argv[2] ?? fileURLToPath(new URL("../docs/report.png", import.meta.url));
const table = await readTable(new URL("../examples/churn.csv", import.meta.url));
const model = await fitModel(table, {
  target: "status",
  ignore: "cancel_reason",
  threshold: "f1",
  report: true,
  onWarning() {},
});
const SHOWN = ["In short", "Confusion matrix", "ROC and precision–recall", "Importance"];

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1600, height: 600 } });
  await page.setContent(await report(model));
  await page.addStyleTag({
    content:
      "main{max-width:none;padding:32px;columns:2;column-gap:56px}section{break-inside:avoid}",
  });
  await page.evaluate((shown) => {
    for (const section of document.querySelectorAll("section"))
      if (!shown.includes(section.querySelector("h2").textContent)) section.remove();
  }, SHOWN);
  await page.screenshot({ path, fullPage: true });
} finally {
  await browser.close();
}
