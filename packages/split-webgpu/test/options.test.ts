import { expect, test } from "vitest";
import { webgpu } from "../src/index.js";

test("options are checked", () => {
  expect(() => webgpu({ maxBins: 3 })).toThrow(/Unknown parameter "maxBins"/);
  expect(() => webgpu({ onWarning: true })).toThrow(/onWarning must be a function/);
  expect(webgpu({ max_bin: 9 }).parameters.maxBin).toBe(9);
});
