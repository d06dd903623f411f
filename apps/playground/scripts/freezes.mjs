// Measures the longest that the built page's main thread is busy, at each step from a file to its predictions.
// node scripts/freezes.mjs DATA TARGET
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { launchChromium } from "../../../scripts/chromium.mjs";

const LIMIT_MILLISECONDS = 200;
const TIMER_MILLISECONDS = 4;
/** Charts are drawn in the frames after a step's result has come. */
const SETTLING_MILLISECONDS = 500;

const [path, target] = process.argv.slice(2);
if (target === undefined) {
  console.error("Give a data file and its target: node scripts/freezes.mjs DATA TARGET");
  process.exit(2);
}

/** Gives a function that says how long the page's timer has had to wait at most, since the last call. */
function watch(interval) {
  let [last, longest] = [performance.now(), 0];
  const tick = () => {
    const now = performance.now();
    [last, longest] = [now, Math.max(longest, now - last)];
  };
  setInterval(tick, interval);
  return () => {
    tick();
    const wait = longest;
    longest = 0;
    return wait;
  };
}

function stepsOn(page) {
  const download = (button) => Promise.all([page.waitForEvent("download"), page.click(button)]);
  const then = async (action, selector) => {
    await action;
    await page.waitForSelector(selector);
  };
  return {
    "read the file": () => then(page.setInputFiles("#choose-file", path), "#training"),
    "choose the target": () => page.selectOption("#option-target select", target),
    train: () => then(page.click("#train"), "#train:enabled"),
    "explain a row": () => then(page.click("#next"), "#contributions svg"),
    "download the model": () => download("#download"),
    "download the report": () => download("#download-report"),
    "download the export": () => download("#download-export"),
    "score the file": () => then(page.setInputFiles("#score-file", path), "#scored"),
    "download the predictions": () => download("#download-predictions"),
  };
}

const server = await preview({
  root: fileURLToPath(new URL("..", import.meta.url)),
  logLevel: "silent",
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.goto(server.resolvedUrls.local[0]);
  // The driver puts its own script into the page on first use, which is no work of the page's.
  await page.waitForSelector("#choose");
  const longestWait = await page.evaluateHandle(watch, TIMER_MILLISECONDS);
  const results = {};
  for (const [name, step] of Object.entries(stepsOn(page))) {
    const started = performance.now();
    const refusal = page.waitForSelector("[role=alert]").then(
      async (alert) => new Error(`The page says: ${await alert.textContent()}`),
      (error) => error,
    );
    const outcome = await Promise.race([step(), refusal]);
    if (outcome instanceof Error) throw outcome;
    const seconds = Number(((performance.now() - started) / 1000).toFixed(1));
    await page.waitForTimeout(SETTLING_MILLISECONDS);
    results[name] = {
      seconds,
      "longest wait, ms": Math.round(await longestWait.evaluate((read) => read())),
    };
  }
  console.table(results);
  const longest = Math.max(...Object.values(results).map((own) => own["longest wait, ms"]));
  console.log(
    `Chromium ${browser.version()}: at most ${longest} ms, against a limit of ${LIMIT_MILLISECONDS}.`,
  );
  process.exitCode = longest > LIMIT_MILLISECONDS ? 1 : 0;
} finally {
  await browser.close();
  await server.close();
}
