import { beforeAll, expect, test } from "vitest";
import { withExecutor } from "../src/index.js";
import { busyHelpers } from "../src/threads/pool.js";
import { compile } from "./compile.js";

const SOURCE = `
  export function add(scratch: usize, at: usize, amount: i32): void { atomic.add<i32>(at, amount); }
  export function fill(scratch: usize, at: usize, bytes: usize): void { memory.fill(at, 7, bytes); }
  // Returns only once 'count' threads are in it together, or after a short while.
  export function meet(scratch: usize, counter: usize, count: i32, out: usize, trapUnless: usize): void {
    atomic.add<i32>(counter, 1);
    for (let i = 0; i < 20000000 && atomic.load<i32>(counter) < count; i++) {}
    store<u32>(out, scratch);
    if (trapUnless && scratch != trapUnless) unreachable();
  }`;
const BIG = 1e9;
const kernels = {};
function kernelOf(wasm, name) {
  const base64 = Buffer.from(wasm).toString("base64");
  return { module: { id: base64, base64 }, name, argumentsOf: (task) => task };
}

beforeAll(async () => {
  const wasm = await compile(SOURCE);
  for (const name of ["add", "fill", "meet"]) kernels[name] = kernelOf(wasm, name);
});

const idle = () => expect.poll(busyHelpers, { timeout: 20_000 }).toBe(0);

/** Each thread's scratch address, once `count` threads have been inside the kernel together. */
async function meet(executor, count, kernel = kernels.meet, trapUnless = 0) {
  const words = executor.arena.allocate(Uint32Array, count + 1);
  const { byteOffset } = words;
  const tasks = Array.from({ length: count }, (_, i) => [
    byteOffset,
    count,
    byteOffset + 4 + 4 * i,
    trapUnless,
  ]);
  // Helpers join when they are ready, and need the event loop to get so far.
  for (
    let attempt = 0;
    attempt < 300 && new Set(words.subarray(1).filter(Boolean)).size < count;
    attempt++
  ) {
    words.fill(0);
    await executor.run(kernel, tasks, BIG);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return [...words.subarray(1)];
}

test.each([1, 2, 5])("runs every task exactly once on %i threads", (threads) =>
  withExecutor({ threads }, async (executor) => {
    // More tasks than one job holds at once.
    const counts = executor.arena.allocate(Int32Array, 20_000);
    const tasks = Array.from(counts, (_, i) => [counts.byteOffset + 4 * i, 1]);
    for (let job = 0; job < 30; job++)
      await executor.run(kernels.add, tasks.slice(0, job % 2 ? 3 : undefined), BIG);
    expect(counts.every((count, i) => count === (i < 3 ? 30 : 15))).toBe(true);
  }),
);

test("threads really work at once, each with its own scratch, and see the memory grow", async () => {
  await idle();
  await withExecutor({ threads: 3 }, async (executor) => {
    expect(new Set(await meet(executor, 3)).size).toBe(3);
    for (let step = 0; step < 6; step++) {
      const bytes = executor.arena.allocate(Uint8Array, 20 << 20);
      const tasks = Array.from({ length: 20 }, (_, i) => [bytes.byteOffset + (i << 20), 1 << 20]);
      await executor.run(kernels.fill, tasks, BIG);
      expect(bytes.includes(0)).toBe(false);
    }
  });
  await idle();
});

test("a module first seen in mid-run reaches the helpers", async () => {
  const wasm = await compile(`${SOURCE} export function other(): void {}`);
  await withExecutor({ threads: 2 }, async (executor) => {
    await meet(executor, 2);
    expect(new Set(await meet(executor, 2, kernelOf(wasm, "meet"))).size).toBe(2);
  });
});

test("a trap on a helper rejects the run and frees the threads", async () => {
  await idle();
  const run = withExecutor({ threads: 2 }, async (executor) => {
    const [own] = await meet(executor, 1);
    await meet(executor, 2, kernels.meet, own);
  });
  await expect(run).rejects.toThrow("unreachable");
  await idle();
});

test("a small job takes no helper", async () => {
  await idle();
  await withExecutor({ threads: 4 }, async (executor) => {
    const count = executor.arena.allocate(Int32Array, 1);
    await executor.run(
      kernels.add,
      [
        [count.byteOffset, 1],
        [count.byteOffset, 2],
      ],
      100,
    );
    expect([count[0], busyHelpers()]).toEqual([3, 0]);
  });
});

test("a timer can abort a busy run", async () => {
  const run = withExecutor({ threads: 2, signal: AbortSignal.timeout(30) }, async (executor) => {
    const { byteOffset } = executor.arena.allocate(Int32Array, 1);
    for (let job = 0; job < 1e8; job++)
      await executor.run(
        kernels.add,
        [
          [byteOffset, 1],
          [byteOffset, 1],
        ],
        BIG,
      );
  });
  await expect(run).rejects.toMatchObject({ name: "TimeoutError" });
  await idle();
});

test("bad options are refused", async () => {
  await expect(withExecutor({ threads: 1.5 }, async () => {})).rejects.toThrow(
    "threads must be an integer",
  );
  await expect(withExecutor({ signal: true }, async () => {})).rejects.toThrow(
    "must be an AbortSignal",
  );
  await expect(withExecutor(async () => {})).rejects.toThrow("The work must be a function");
});
