import { execFileSync } from "node:child_process";
import { launch } from "puppeteer-core";

/** Headless Firefox for a test, over WebDriver BiDi: the one that GBT_FIREFOX names, or Debian's. */
export function launchFirefox(options = {}) {
  const executablePath =
    process.env.GBT_FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  return launch({ browser: "firefox", executablePath, ...options });
}
