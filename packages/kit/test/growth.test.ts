// Costs that must not grow faster than the job, by what is counted and not by the clock.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { predictMatrix, readModel, shapValues, train } from "../src/index.js";
import { table } from "./tables.js";

const { features, amount } = table(60);
const data = { ...features, y: amount };
const usual = { target: "y", maxDepth: 2, threads: 1, onWarning() {} };

test.each([predictMatrix, shapValues])(
  "calls of %o at once share a few memories",
  async (score) => {
    const model = await train(data, { ...usual, rounds: 3 });
    const alone = await score(model, features);
    const { Memory } = WebAssembly;
    let made = 0;
    WebAssembly.Memory = new Proxy(Memory, {
      construct(_, [options]) {
        made++;
        return new Memory(options);
      },
    });
    onTestFinished(() => {
      WebAssembly.Memory = Memory;
    });
    const results = await Promise.all(Array.from({ length: 300 }, () => score(model, features)));
    expect(results).toEqual(results.map(() => alone));
    expect(made).toBeLessThan(5);
  },
);

/** The sizes of the files that are saved, while the clock moves this much in a round. */
async function checkpointSizes(milliseconds, options) {
  const folder = mkdtempSync(join(tmpdir(), "gbt-growth-"));
  const checkpoint = join(folder, "run.json");
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  const sizes = new Set();
  const onRound = () => {
    now += milliseconds;
    sizes.add(statSync(checkpoint, { throwIfNoEntry: false })?.size);
  };
  try {
    await train(data, { ...usual, rounds: 400, checkpoint, onRound, ...options });
    expect((await readModel(checkpoint)).rounds).toBe(400);
    onRound();
  } finally {
    clock.mockRestore();
    rmSync(folder, { recursive: true });
  }
  return [...sizes].filter(Boolean);
}

test("the checkpoints of quick rounds come to a few times the last one's size", async () => {
  const sizes = await checkpointSizes(0);
  // Four times for a series of ratio 3/4, once for the last round, and the headers. Saving every time makes it 20.
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(6 * sizes.at(-1));
});

test("slow rounds, and a stated interval, are saved every time", async () => {
  expect(await checkpointSizes(100)).toHaveLength(40);
  expect(await checkpointSizes(0, { checkpointEvery: 10 })).toHaveLength(40);
});
