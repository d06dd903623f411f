// A split finder of one's own, with a WebAssembly kernel that runs on gbt's threads.
// It is in threaded-split-finder/, and docs/split-finders.md describes the contract that it keeps.
import { boost } from "@gbt/booster";
import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { saveModel } from "@gbt/model";
import { squaredError } from "@gbt/objectives";
import { splitFinderContract } from "@gbt/split-core";
import { evenBins } from "./threaded-split-finder/finder.mjs";

for (const { name, run } of splitFinderContract(evenBins(), { exhaustiveUpTo: 32 })) {
  await run();
  console.log(`passed: ${name}`);
}

const [rows, columns] = [40_000, 12];
const key = randomKey(0, "example");
const values = Float32Array.from({ length: rows * columns }, (_, cell) => random(key, cell));
const labels = Float32Array.from({ length: rows }, (_, row) => {
  const [a, b, c] = values.subarray(row * columns, row * columns + 3);
  return 4 * a * b + (c > 0.5 ? 1 : 0);
});
const data = DMatrix.dense(values, { rows, columns, labels });

async function trainOn(threads) {
  const seen = new Set();
  const splitFinder = evenBins({ onThread: (thread) => seen.add(thread) });
  const options = { objective: squaredError, splitFinder, threads, rounds: 30, maxDepth: 4 };
  return { model: await boost(data, options), used: seen.size };
}

const alone = await trainOn(1);
// No job waits for a thread to start, so a run as short as this may end before one has joined.
let shared = await trainOn(2);
for (let tries = 1; shared.used < 2 && tries < 50; tries++) shared = await trainOn(2);

console.log(`threads at work: ${alone.used}, then ${shared.used}`);
console.log(`same model: ${saveModel(alone.model) === saveModel(shared.model)}`);
const row = [0.9, 0.9, 0.9, ...Array(columns - 3).fill(0.5)];
console.log(`4 × 0.9 × 0.9 + 1 is about ${shared.model.predict(row).toFixed(1)}`);
