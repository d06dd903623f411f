import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const PRELUDE = `
  import { DMatrix, predictMatrix, train } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url).href)};
  const matrix = (rows) => DMatrix.dense(
    Float32Array.from({ length: 8 * rows }, (_, i) => (i * 7919) % 1013),
    { rows, columns: 8, labels: Float32Array.from({ length: rows }, (_, i) => i % 7) },
  );`;

/** Rejects unless the process exits by itself. */
async function runScript(body) {
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    ["--expose-gc", "--input-type=module", "--eval", PRELUDE + body],
    { timeout: 100_000 },
  );
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

test("memory stays flat over 1,000 models and their predictions, with no disposal", async () => {
  // Every tenth model is large enough to use the threads.
  const { sizes, retained } = await runScript(`
    const [small, larger] = [matrix(200), matrix(20000)];
    const [sizes, retained] = [[], []];
    for (let i = 1; i <= 1000; i++) {
      const data = i % 10 ? small : larger;
      const model = await train(data, { rounds: 5, maxDepth: 4, threads: 2 });
      await predictMatrix(model, data, { threads: 2 });
      sizes.push(process.memoryUsage.rss() / 1e6);
      if (i % 500) continue;
      gc();
      const { rss, heapTotal, heapUsed } = process.memoryUsage();
      retained.push((rss - heapTotal + heapUsed) / 1e6);
    }
    console.log(JSON.stringify({ sizes, retained }));`);
  // One leaked arena a model would be over a megabyte each. Garbage, and the room that V8 keeps
  // for it, come and go by tens of megabytes, so growth is measured without them.
  expect(retained[1] - retained[0]).toBeLessThan(30);
  expect(Math.max(...sizes)).toBeLessThan(300);
});

test("idle threads do not hold the process, after a success, a failure or an abort", async () => {
  const outcomes = await runScript(`
    // No idle timeout ever fires, so whatever waits for one holds the process for good.
    const { setTimeout: original } = globalThis;
    globalThis.setTimeout = (callback, delay, ...rest) => original(callback, delay > 1000 ? 1e9 : delay, ...rest);
    const data = matrix(50000);
    const fail = ({ round }) => { if (round === 40) throw new Error("mine"); };
    const runs = [{ rounds: 40 }, { onRound: fail }, { rounds: 1e6, signal: AbortSignal.timeout(1500) }];
    const results = await Promise.allSettled(runs.map((options) => train(data, { threads: 4, ...options })));
    console.log(JSON.stringify(results.map(({ status }) => status)));`);
  expect(outcomes).toEqual(["fulfilled", "rejected", "rejected"]);
});
