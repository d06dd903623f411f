import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { offer, watchedAdapter } from "../../../testing/gpu-adapters.js";
import { describeAdapter, webgpu } from "../src/index.js";
import { withRows } from "./setup.js";

const ROWS = 600;
const COLUMNS = [0, 1, 2].map((k) => Array.from({ length: ROWS }, (_, row) => (row >> k) % 16));
const FEATURES = [0, 1, 2];
const BOUNDS = [-Infinity, Infinity];

/** Prepares, starts a tree, and lends `work` the search. */
function withTree(work = () => {}, onWarning = () => {}, signal = undefined) {
  const run = async (data, context) => {
    const search = await webgpu({ onWarning }).prepare(data, context);
    try {
      const pairs = context.executor.arena.allocate(Float32Array, 2 * ROWS);
      for (let row = 0; row < ROWS; row++) pairs.set([(row % 64) - 30, 1], 2 * row);
      const start = () => search.startTree({ pairs, gradScale: 1, hessScale: 1 }, FEATURES);
      const root = await start();
      await work(search, start);
      return root.hess;
    } finally {
      await search.close();
    }
  };
  return withRows(COLUMNS, run, signal);
}

const failure = (code, pattern) => ({
  name: "GbtError",
  code,
  message: expect.stringMatching(pattern),
});

test("a software adapter is named in one warning, and a hardware one in none", async () => {
  const warningsOf = async (info) => {
    await watchedAdapter({ info });
    const onWarning = vi.fn();
    await withTree(undefined, onWarning);
    return [await describeAdapter(), ...onWarning.mock.calls.map(([message]) => message)];
  };
  const hidden = { vendor: "", architecture: "", device: "", description: "" };
  expect(await warningsOf({ ...hidden, vendor: "acme", architecture: "swiftshader" })).toEqual([
    { name: "acme, swiftshader", software: true },
    expect.stringContaining("(acme, swiftshader) is software"),
  ]);
  expect(await warningsOf({ ...hidden, isFallbackAdapter: true })).toHaveLength(2);
  expect(await warningsOf({ ...hidden, device: "rocket-9", description: "Driver 2" })).toEqual([
    { name: "rocket-9, Driver 2", software: false },
  ]);
});

test("each level's nodes are routed, summed and searched in one submission", async () => {
  const seen = await watchedAdapter();
  await withTree(async (search) => {
    const find = (nodes) =>
      search.findSplits(nodes.map((node) => ({ node, features: FEATURES, bounds: BOUNDS })));
    await find([0]);
    for (const level of [[0], [1, 2], [3, 4, 5, 6]]) {
      const expansions = level.map((node) => ({ node, left: 2 * node + 1, right: 2 * node + 2 }));
      seen.submissions = 0;
      await search.applySplits(expansions);
      await find(expansions.flatMap(({ left, right }) => [left, right]));
      expect(seen.submissions).toBe(1);
    }
  });
});

test("overlapping runs share a device, and leave nothing on it", async () => {
  const seen = await watchedAdapter();
  expect(await Promise.all([withTree(), withTree(), withTree()])).toEqual([ROWS, ROWS, ROWS]);
  expect([seen.devices.length, seen.alive.size]).toEqual([1, 0]);
});

test("an abort while the bins are being uploaded leaves nothing either", async () => {
  const controller = new AbortController();
  const seen = await watchedAdapter({ onBuffer: () => controller.abort() });
  await expect(withTree(undefined, undefined, controller.signal)).rejects.toMatchObject({
    name: "AbortError",
  });
  expect([seen.buffers.length > 0, seen.alive.size]).toEqual([true, 0]);
});

test("no adapter is an error, and the next run looks again", async () => {
  offer({ requestAdapter: async () => null });
  const expected = failure("DEVICE_FAILURE", /found no GPU adapter\. Install .* train on the CPU/);
  await expect(withTree()).rejects.toMatchObject(expected);
  await expect(describeAdapter()).rejects.toMatchObject(expected);
  await watchedAdapter();
  expect(await withTree()).toBe(ROWS);
});

test("a device that cannot be opened is an error", async () => {
  await watchedAdapter({ limits: { maxComputeWorkgroupStorageSize: -1 }, fresh: true });
  await expect(withTree()).rejects.toMatchObject(failure("DEVICE_FAILURE", /could not be set up/));
});

test.each([
  ["between trees", (device) => device.lost],
  ["while a call waits for it", () => {}],
])("a device lost %s is an error, and the next run opens another", async (_, wait) => {
  const seen = await watchedAdapter({ fresh: true });
  const losing = withTree(async (_, start) => {
    const [device] = seen.devices;
    const early = wait(device) ? undefined : start();
    device.destroy();
    await wait(device);
    await (early ?? start());
  });
  await expect(losing).rejects.toMatchObject(failure("DEVICE_FAILURE", /was lost during training/));
  expect(await withTree()).toBe(ROWS);
  expect([seen.devices.length, seen.alive.size]).toEqual([2, 0]);
});

test.each([
  ["the rows", 10 * ROWS],
  ["the histograms", 32 * ROWS + 300],
])("too little memory for %s is an error that says how much is needed", async (_, memory) => {
  const seen = await watchedAdapter({ memory });
  await expect(withTree()).rejects.toMatchObject(
    failure("LIMIT_EXCEEDED", /too little free memory: this run needs at least \d+ MiB/),
  );
  expect(seen.alive.size).toBe(0);
});

test("a feature whose histogram fits in no buffer is an error", async () => {
  await watchedAdapter({ limits: { maxBufferSize: 256 } });
  await expect(withTree()).rejects.toMatchObject(
    failure("LIMIT_EXCEEDED", /a buffer of 272 bytes, .* allows 256/),
  );
});

test("a process that has only asked for the adapter ends by itself", () => {
  const script = `import { describeAdapter } from "@gbt/split-webgpu";
    console.log((await describeAdapter()).name);`;
  const options = { encoding: "utf8", timeout: 30_000, stdio: "pipe" };
  const name = execFileSync(process.execPath, ["--input-type=module", "-e", script], options);
  expect(name.trim()).not.toBe("");
});
