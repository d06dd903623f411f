import { saveModel } from "@gbt/model";
import { softmax, squaredError } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";
import { expect, test } from "vitest";
import { arrays, matrix, run } from "./data.js";

/** Files in memory. Reads come late, as from a disk. */
function disk() {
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
  return { counts, storage: { limit: 1e9, used: () => 0, open } };
}

/** hist, in an arena that claims to have only so many megabytes left. */
function cramped(megabytes) {
  const finder = hist();
  function prepare(data, context) {
    Object.defineProperty(context.executor.arena, "free", {
      value: megabytes * 1e6,
      configurable: true,
    });
    return finder.prepare(data, context).finally(() => delete context.executor.arena.free);
  }
  return { ...finder, prepare };
}

// Their bins take 3.6 MB, of which none or some stay in the arena.
const { values, labels } = arrays(300_000);
test.each([
  [1, 9, { objective: squaredError, subsample: 0.7 }],
  [2, 1, { objective: squaredError, growPolicy: "lossguide", maxLeaves: 6 }],
  [2, 10, { objective: softmax(3), colsampleBytree: 0.6 }],
  [2, 10, { objective: softmax(3), multiStrategy: "multi_output_tree", minDataInLeaf: 9000 }],
  [2, 1, { objective: softmax(3), multiStrategy: "multi_output_tree", sketchSize: 1 }],
  [2, 9, { subsample: 0.3, samplingMethod: "gradient_based", extraTrees: true, catSmooth: 10 }],
])("bins on disk give the same bytes %#", async (threads, megabytes, more) => {
  const data = matrix({
    values,
    labels: more.objective?.outputs > 1 ? labels.map((label) => Math.floor(label) % 3) : labels,
  });
  const options = { rounds: 2, maxDepth: 4, threads, ...more };
  const { storage, counts } = disk();
  const paged = { ...options, storage, splitFinder: cramped(megabytes) };
  expect(saveModel(await run(data, paged))).toBe(saveModel(await run(data, options)));
  expect(counts.reads).toBeGreaterThan(10);
  expect(counts.open).toBe(0);

  await expect(
    run(data, { ...paged, onRound: () => Promise.reject(new Error("stop")) }),
  ).rejects.toThrow("stop");
  expect(counts.open).toBe(0);
});
