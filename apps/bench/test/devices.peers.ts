import { expect, test } from "vitest";
import { watchedAdapter } from "../../../testing/gpu-adapters.js";
import { compareDevices, formatDevices } from "../src/suites/devices.js";
import { formatTraffic, measureTraffic } from "../src/suites/traffic.js";

test("the GPU's rows record the adapter, beside the CPU's", async () => {
  await watchedAdapter();
  const devices = await compareDevices({ runs: 1, threads: 2, rows: 200, rounds: 2 });
  expect(devices.results.slice(0, 2)).toMatchObject([
    { device: "gpu", threads: 2, ratio: 1 },
    { device: "cpu", threads: 2 },
  ]);
  expect(formatDevices(devices)).toContain(`\nadapter: ${devices.adapter.name}`);
  expect(formatDevices(devices)).toMatch(/\| waits +\| +[1-8] /);
});

test("traffic is reported for each table, with each shader's time", async () => {
  await watchedAdapter();
  const traffic = await measureTraffic({ threads: 1, rows: 400, rounds: 1 });
  const shapes = traffic.trees.map(({ rows, columns }) => `${rows} × ${columns}`);
  expect(shapes).toEqual(["400 × 28", "4000 × 28", "10 × 300"]);
  const { bytesSent, bytesRead, waits, hostSeconds } = traffic.trees[1];
  expect([waits, bytesRead > 0, hostSeconds > 0]).toEqual([8, true, true]);
  expect(bytesSent + bytesRead).toBeLessThan(300_000);
  expect(formatTraffic(traffic)).toContain("ms in histogram");
});
