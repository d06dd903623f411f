import { expect, test } from "vitest";
import { compareDevices, formatDevices } from "../src/devices.js";

test("the GPU's rows record the adapter, beside the CPU's", async () => {
  const devices = await compareDevices({ runs: 1, threads: 2, rows: 200, rounds: 2 });
  expect(devices.results.slice(0, 2)).toMatchObject([
    { device: "gpu", threads: 2, ratio: 1 },
    { device: "cpu", threads: 2 },
  ]);
  expect(formatDevices(devices)).toContain(`\nadapter: ${devices.adapter.name}`);
});
