import { expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { gbt, succeed, text } = workplace();
const TRAIN = "train p.csv --target species --rounds 5";

test("--device gpu writes the CPU's file, and the process ends by itself", () => {
  succeed(`${TRAIN} -o cpu.json`);
  const { status } = gbt(`${TRAIN} -o gpu.json --device gpu`, { timeout: 60_000 });
  expect([status, text("gpu.json")]).toEqual([0, text("cpu.json")]);
});

test.runIf(process.platform === "linux")("without a driver, it says what to install", () => {
  const none = { VK_ICD_FILENAMES: "no-driver.json", VK_DRIVER_FILES: "no-driver.json" };
  const { status, stderr } = gbt(`${TRAIN} --device gpu`, { env: { ...process.env, ...none } });
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining("gbt: WebGPU found no GPU adapter"),
  ]);
});

test("another tree method is bad usage", () => {
  const { status, stderr } = gbt(`${TRAIN} --device gpu --tree-method exact`);
  expect([status, stderr]).toEqual([2, expect.stringContaining("--device gpu has only")]);
});
