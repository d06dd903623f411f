import { preview } from "vite";
import { afterAll, onTestFinished } from "vitest";
import { launchChromium } from "../../../scripts/chromium.mjs";
import config from "../vite.config.mjs";

export const HOSTS = [
  ["an isolated page", true],
  ["a page that is not isolated", false],
];

/** Chromium, until the end of the file's tests. */
export async function launch(flags) {
  const browser = await launchChromium(flags);
  afterAll(() => browser.close());
  return browser;
}

/** Serves a built folder below a path, as a static host might. */
export function serve(folder, { isolated, headers = {} }) {
  return preview({
    configFile: false,
    logLevel: "silent",
    base: "/some/where/",
    build: { outDir: folder },
    preview: {
      host: "127.0.0.1",
      port: 0,
      headers: { ...(isolated && config.preview.headers), ...headers },
    },
  });
}

/** Serves a built folder, and opens it until the end of the test. */
export async function visit(browser, folder, { isolated, headers, ...options }) {
  const server = await serve(folder, { isolated, headers });
  const context = await browser.newContext(options);
  onTestFinished(() => context.close().then(() => server.close()));
  const [address] = server.resolvedUrls.local;
  const [requests, problems] = [[], []];
  context.on("request", (request) =>
    requests.push(`${request.method()} ${request.url().replace(address, "/")}`),
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  await page.goto(address);
  return { page, requests, problems };
}

/** Runs `work`. Gives the longest that a timer of the page had to wait meanwhile, and how long it all took, in milliseconds. */
export async function watchMainThread(page, work) {
  const watch = await page.evaluateHandle(() => {
    const started = performance.now();
    let [last, longest] = [started, 0];
    const tick = () => {
      const now = performance.now();
      [last, longest] = [now, Math.max(longest, now - last)];
      return { longest, total: now - started };
    };
    setInterval(tick, 4);
    return tick;
  });
  const result = await work();
  return { result, ...(await watch.evaluate((tick) => tick())) };
}
