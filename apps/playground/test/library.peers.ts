import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { afterAll, expect, test } from "vitest";
import { HOSTS, launch, visit, watchMainThread } from "./browser.js";
import { jobs } from "./library/jobs.js";

/** A thread instantiates a module only when it has claimed a task. */
const banner = `WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...given) { super(...given); new BroadcastChannel("working").postMessage(location.pathname); }
};`;
const outDir = mkdtempSync(join(tmpdir(), "gbt-library-"));
afterAll(() => rmSync(outDir, { recursive: true }));
await build({
  configFile: false,
  logLevel: "error",
  base: "./",
  build: { outDir },
  root: fileURLToPath(new URL("library", import.meta.url)),
  worker: { rolldownOptions: { output: { banner } } },
});

const browser = await launch();
const withWebGpu = await launch(["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"]);
const run = (page, name, options = {}) =>
  page.evaluate((given) => window.library.run(...given), [name, options]);
const working = (page) => page.evaluate(() => window.library.working());
const CASES = [
  ["trainAndPredict", {}],
  ["trainAndPredict", { treeMethod: "exact", rows: 10_000, rounds: 5 }],
  ["trainAndPredict", { treeMethod: "approx", rows: 10_000, rounds: 5 }],
  ["fitFile", {}],
  ["fitBest", {}],
];
const inNode = [];
for (const [name, options] of CASES) inNode.push(await jobs[name](options));

test("on an isolated page, workers share the work and the results are Node's", async () => {
  const { page, problems } = await visit(browser, outDir, { isolated: true });
  for (const [index, [name, options]] of CASES.entries())
    expect(await run(page, name, { ...options, threads: 3 })).toEqual({
      result: inNode[index],
      warnings: [],
    });
  expect(await working(page)).toEqual(["web-fold", "web-worker"]);
  expect(await page.evaluate("library.defaultThreads() === navigator.hardwareConcurrency")).toBe(
    true,
  );
  expect(problems).toEqual([]);
  // Idle workers leave, and let go of the memory.
  expect(page.workers()).not.toEqual([]);
  await expect.poll(() => page.workers(), { timeout: 30_000 }).toEqual([]);
});

test("elsewhere there is one thread, the same results, and a warning if more are asked for", async () => {
  const { page, problems, requests } = await visit(browser, outDir, { isolated: false });
  expect(await page.evaluate("[typeof SharedArrayBuffer, library.defaultThreads()]")).toEqual([
    "undefined",
    1,
  ]);
  for (const [index, [name, options]] of CASES.entries())
    expect(await run(page, name, options)).toEqual({ result: inNode[index], warnings: [] });
  expect(await run(page, "fitFile", { threads: 2 })).toEqual({
    result: inNode[3],
    warnings: [expect.stringMatching(/^threads is 2.*not cross-origin isolated.*Opener-Policy/)],
  });
  expect([problems, requests.filter((request) => request.includes("web-"))]).toEqual([[], []]);
});

test("device gpu uses the page's WebGPU and gives Node's results, or says that it has none", async () => {
  const options = { rows: 10_000, rounds: 3 };
  const onGpu = async (own) => {
    const { page } = await visit(own, outDir, { isolated: true });
    return run(page, "trainAndPredict", { ...options, device: "gpu" });
  };
  expect(await onGpu(withWebGpu)).toEqual({
    result: await jobs.trainAndPredict(options),
    warnings: [expect.stringMatching(/swiftshader.* is software/i)],
  });
  await expect(onGpu(browser)).rejects.toThrow(
    "WebGPU found no GPU adapter. Turn on the browser's",
  );
});

test("where workers are forbidden, it says so and gives the same results", async () => {
  const headers = { "Content-Security-Policy": "worker-src 'none'" };
  for (const index of [0, 3]) {
    // A page is told only once.
    const { page } = await visit(browser, outDir, { isolated: true, headers });
    const { result, warnings } = await run(page, CASES[index][0], { threads: 2 });
    expect(result).toBe(inNode[index]);
    expect(warnings).toEqual([
      expect.stringMatching(/^A worker thread failed.*fewer threads.*Content-Security-Policy/),
    ]);
    expect(await working(page)).toEqual([]);
  }
});

test.each(HOSTS)(
  "called on the main thread of %s, it leaves the page alive",
  async (_, isolated) => {
    const { page } = await visit(browser, outDir, { isolated });
    const { longest, total } = await watchMainThread(page, () =>
      run(page, "trainAndPredict", { rounds: 200 }),
    );
    // A share of the whole, so that a slow machine does not fail it.
    expect(longest).toBeLessThan(total / 5);
    expect((await run(page, "abortByTimer")).result).toBe("TimeoutError");
  },
);
