import { boost } from "@gbt/booster";
import { withStorage } from "@gbt/io";
import { squaredError } from "@gbt/objectives";
import { webgpu } from "@gbt/split-webgpu";
import { expect, test } from "vitest";
import { checkOptions, DMatrix, train } from "../src/index.js";

test.each([
  [{ treeMethod: "exact" }, "only the tree method hist, not exact"],
  [{ tree_method: "approx" }, "only the tree method hist, not approx"],
  [{ maxMemory: "1GB" }, "maxMemory cannot be kept with the device gpu"],
])("the GPU refuses %j before any data is read", (options, message) => {
  expect(() => checkOptions({ ...options, device: "gpu" })).toThrow(message);
});

const csr = { offsets: [0, 1, 1], indices: [0], values: [1] };
const sparse = DMatrix.csr(csr, { columns: 1, labels: [0, 1] });

test("the GPU refuses sparse data", async () => {
  await expect(train(sparse, { device: "gpu" })).rejects.toThrow(
    "gpu does not support sparse data",
  );
});

test("boost's refusals name webgpu, though its models record hist", async () => {
  const options = { objective: squaredError, splitFinder: webgpu() };
  const dense = DMatrix.dense([1, 2], { rows: 2, columns: 1, labels: [0, 1] });
  expect(options.splitFinder.name).toBe("hist");
  await expect(boost(sparse, options)).rejects.toThrow("webgpu does not support sparse data");
  await expect(
    withStorage({ maxMemory: "9GB" }, (storage) => boost(dense, { ...options, storage })),
  ).rejects.toThrow("webgpu does not support maxMemory");
});
