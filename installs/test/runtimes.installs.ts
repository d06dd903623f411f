// One training script, from the packed packages, under every engine and in a new Vite app.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../scripts/chromium.mjs";
import { root } from "../../scripts/workspace.mjs";
import { appOf, blockOf, SOURCES } from "./apps.js";
import { install, project, run, serve } from "./scratch.js";

const VERSIONS = { vite: "8.4.5", bun: "1.4.4", deno: "2.9.6" };

/** Large enough that both kinds of thread are started. A warning would say if one failed. */
const script = (kit) => `import { DMatrix, fit, readTable, saveModel, train } from "${kit}";

export async function models(threads) {
  const onWarning = (message) => console.error(message);
  const rows = 400_000;
  const values = Float32Array.from({ length: 8 * rows }, (_, i) => ((i * i) % 10_007) / 10_007);
  const labels = Array.from({ length: rows }, (_, i) => +(values[8 * i] + values[8 * i + 3] ** 2 > 0.8));
  const dense = DMatrix.dense(values, { rows, columns: 8, labels });
  const trained = await train(dense, { objective: "binary:logistic", subsample: 0.8, rounds: 50, threads, onWarning });
  const table = await readTable(new Blob([${JSON.stringify(readFileSync(join(root, "examples/penguins.csv"), "utf8"))}]));
  const fitted = await fit(table, { target: "species", rounds: 1500, maxDepth: 2, threads, onWarning });
  return saveModel(trained) + saveModel(fitted);
}

export const gpuError = () => train({ x: [1], y: [1] }, { target: "y", device: "gpu" }).catch(({ code }) => code);`;

const filesFor = (kit) => ({
  "models.js": script(kit),
  "command.js": `import { writeFileSync } from "node:fs";
import { models } from "./models.js";
let workers = 0;
process.on("worker", () => workers++);
console.error = console.log;
writeFileSync("models.txt", await models(2));
console.log(workers > 0 ? "threaded" : "alone");`,
  "index.html": `<!doctype html><link rel="icon" href="data:,"><script type="module" src="/page.js"></script>`,
  "page.js": `import { gpuError, models } from "./models.js";
window.gpuError = gpuError;
window.models = () => models(crossOriginIsolated ? 2 : 0);`,
});

/** All that threads need, as docs/browsers.md gives it. It says nothing of bundling. */
const ISOLATING = blockOf("docs/browsers.md", "// vite.config.js");

function modelsUnder(folder, command, ...flags) {
  rmSync(join(folder, "models.txt"), { force: true });
  expect(run(folder, command, ...flags, "command.js")).toBe("threaded\n");
  return readFileSync(join(folder, "models.txt"), "utf8");
}

const browser = await launchChromium();
afterAll(() => browser.close());

/** The engines are installed once, apart from the apps. */
const engines = project("engines", { dependencies: { bun: VERSIONS.bun, deno: VERSIONS.deno } });
beforeAll(() => install(engines), 300_000);

describe.each(SOURCES)("from $title, Node's bytes come", (source) => {
  let [folder, inNode] = ["", ""];
  beforeAll(() => {
    folder = appOf(source);
    for (const [file, text] of Object.entries(filesFor(source.kit)))
      writeFileSync(join(folder, file), text);
    install(folder, "--no-package-lock", "--save-dev", `vite@${VERSIONS.vite}`);
    inNode = modelsUnder(folder, "node");
    expect(inNode).toContain("Gentoo");
    run(folder, "npx", "--no", "--", "vite", "build");
  }, 600_000);

  test.each([
    ["bun", ["--no-install"]],
    [
      "deno",
      [
        "run",
        "--allow-read",
        "--allow-write",
        "--allow-env",
        "--allow-sys",
        "--node-modules-dir=manual",
        "--no-lock",
      ],
    ],
  ])("under %s", (engine, flags) => {
    expect(
      modelsUnder(folder, join(engines, "node_modules/.bin", engine), ...flags) === inNode,
    ).toBe(true);
  });

  test.each([
    ["preview", "no settings"],
    ["dev", "no settings"],
    ["preview", "isolating headers"],
    ["dev", "isolating headers"],
  ])("from vite %s with %s", async (command, settings) => {
    const isolated = settings !== "no settings";
    const config = join(folder, "vite.config.js");
    if (isolated) writeFileSync(config, ISOLATING);
    onTestFinished(() => rmSync(config, { force: true }));
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const [problems, workers] = [[], new Set()];
    page
      .on("pageerror", (error) => problems.push(error.message))
      .on("console", (message) => message.type() === "debug" || problems.push(message.text()))
      .on("worker", (worker) => workers.add(/web-[a-z]+/.exec(worker.url())?.[0]));
    const vite = ["node_modules/vite/bin/vite.js", command, "--host", "127.0.0.1"];
    await page.goto(await serve(folder, ...vite));
    const models = await page.evaluate("models()");
    expect(problems).toEqual([]);
    expect(models === inNode).toBe(true);
    expect([...workers].sort()).toEqual(isolated ? ["web-fold", "web-worker"] : []);
    // Only the repository's tarball has kit's optional peer. This browser has no adapter.
    expect(await page.evaluate("gpuError()")).toBe(
      source.kit === "gbt" ? "DEVICE_FAILURE" : "MISSING_PACKAGE",
    );
  });
});
