import { saveModel } from "@gbt/model";
import { softmax, squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { expect, test } from "vitest";
import { arrays, matrix, run } from "./data.js";

/** Files in memory, in a process that leaves the arena so many megabytes. Reads come late, as from a disk. */
function storageOf(megabytes, threads) {
  const counts = { open: 0, reads: 0 };
  const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  function open() {
    const file = new Uint8Array(1 << 23);
    counts.open++;
    return {
      write: (from, position) => file.set(bytesOf(from), position),
      async readAhead(into, position) {
        counts.reads++;
        bytesOf(into).fill(0xff);
        await new Promise(setImmediate);
        bytesOf(into).set(file.subarray(position, position + into.byteLength));
      },
      close: () => counts.open--,
    };
  }
  return {
    counts,
    storage: { limit: (megabytes + 28 + 18 * (threads - 1)) * 1e6, used: () => 0, open },
  };
}

const { values, labels } = arrays(300_000);
test.each([
  [1, 17.3, { objective: squaredError, subsample: 0.7 }],
  [2, 20.2, { objective: squaredError, growPolicy: "lossguide", maxLeaves: 6 }],
  [2, 28, { objective: softmax(3), colsampleBytree: 0.6 }],
])("bins on disk give the same bytes %#", async (threads, megabytes, more) => {
  const data = matrix({
    values,
    labels: more.colsampleBytree ? labels.map((label) => Math.floor(label) % 3) : labels,
  });
  const options = { splitFinder: hist(), rounds: 2, maxDepth: 4, threads, ...more };
  const { storage, counts } = storageOf(megabytes, threads);
  expect(saveModel(await run(data, { ...options, storage }))).toBe(
    saveModel(await run(data, options)),
  );
  expect(counts.reads).toBeGreaterThan(10);
  expect(counts.open).toBe(0);

  const failing = run(data, {
    ...options,
    storage,
    onRound: () => Promise.reject(new Error("stop")),
  });
  await expect(failing).rejects.toThrow("stop");
  expect(counts.open).toBe(0);
});
