// A new Next.js app. Its one setting stops Next from asking the registry about its own version.
import { once } from "node:events";
import { cpSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../scripts/chromium.mjs";
import { caseOf, SOURCES, tool, usualResults } from "./apps.js";
import { run, scratch, serve } from "./scratch.js";

const FILES = {
  "package.json": "{}",
  "next.config.mjs": "export default { experimental: { agentUpgrade: false } };",
  "app/layout.js": `export const metadata = { icons: "data:," };
export default function Layout({ children }) {
  return <html lang="en"><body>{children}</body></html>;
}`,
  "app/api/route.js": `import { work } from "../../work.mjs";
export async function GET() {
  let threads = 0;
  process.on("worker", () => threads++);
  return Response.json({ ...(await work(2)), threaded: threads > 0 });
}`,
  // It trains while the app is built, and its child does in the browser.
  "app/page.js": `import { work } from "../work.mjs";
import Client from "./client.js";
export default async function Page() {
  return <><p id="server">{JSON.stringify(await work(1))}</p><Client /></>;
}`,
  "app/client.js": `"use client";
import { useEffect, useState } from "react";
import { work } from "../work.mjs";
export default function Client() {
  const [outcome, setOutcome] = useState();
  useEffect(() => void work(crossOriginIsolated ? 2 : 0).then(setOutcome), []);
  return outcome && <p id="client">{JSON.stringify(outcome)}</p>;
}`,
};

describe.each(SOURCES)("from $title", (source) => {
  let [folder, next, built] = ["", "", ""];
  beforeAll(() => {
    next = tool("next/dist/bin/next");
    folder = caseOf(source, "next-app", FILES);
    built = run(folder, "node", next, "build");
  }, 600_000);

  test("a route and a page train and predict", async () => {
    expect(built).toContain("Compiled successfully");
    const address = await serve(folder, next, "start", "--hostname", "127.0.0.1", "--port", "0");
    const usual = { results: usualResults(), warnings: [] };
    expect(await (await fetch(`${address}/api`)).json()).toEqual({ ...usual, threaded: true });

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    await page.goto(address);
    for (const id of ["#server", "#client"])
      expect(JSON.parse(await page.textContent(id, { timeout: 100_000 }))).toEqual(usual);
    expect(problems).toEqual([]);
  });
});

/** The standalone server takes port 0 to mean 3000. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("with gbt external, the standalone output takes along what threads need", async () => {
  const next = tool("next/dist/bin/next");
  const folder = caseOf(SOURCES[1], "next-standalone", {
    "package.json": "{}",
    "next.config.mjs": `export default {
  output: "standalone",
  serverExternalPackages: ["gbt"],
  experimental: { agentUpgrade: false },
};`,
    "app/api/route.js": FILES["app/api/route.js"],
  });
  run(folder, "node", next, "build");
  const away = join(scratch, "moved/next");
  cpSync(join(folder, ".next/standalone"), away, { recursive: true, verbatimSymlinks: true });
  const settings = JSON.stringify({ HOSTNAME: "127.0.0.1", PORT: await freePort() });
  const start = `Object.assign(process.env, ${settings}); require("./whole/next-standalone/server.js");`;
  const address = await serve(away, "--eval", start);
  expect(await (await fetch(`${address}/api`)).json()).toEqual({
    results: usualResults(),
    warnings: [],
    threaded: true,
  });
}, 600_000);
