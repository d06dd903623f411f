import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Headless Chromium for a test: the one that GBT_CHROMIUM names, or the one on the PATH. */
export function launchChromium(flags = ["--disable-gpu"]) {
  const executablePath =
    process.env.GBT_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: [...flags, "--disable-quic"] });
}
