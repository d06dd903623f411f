// Costs that must not grow faster than the job, by what is counted and not by the clock.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { table } from "../../../testing/tables.js";
import { predictMatrix, shapValues, train } from "../src/index.js";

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

test("quick rounds are saved less often, unless an interval is stated", async () => {
  const folder = mkdtempSync(join(tmpdir(), "gbt-growth-"));
  const clock = vi.spyOn(performance, "now").mockImplementation(() => 0);
  onTestFinished(() => {
    clock.mockRestore();
    rmSync(folder, { recursive: true });
  });
  async function savesOf(name, options) {
    const checkpoint = join(folder, name);
    const sizes = new Set();
    const onRound = () => sizes.add(statSync(checkpoint, { throwIfNoEntry: false })?.size);
    await train(data, { ...usual, rounds: 100, checkpoint, onRound, ...options });
    onRound();
    return [...sizes].filter(Boolean).length;
  }
  expect(await savesOf("stated.json", { checkpointEvery: 10 })).toBe(10);
  expect(await savesOf("usual.json")).toBeLessThan(10);
});
