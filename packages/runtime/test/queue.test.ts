import { setImmediate as turn } from "node:timers/promises";
import { expect, test } from "vitest";
import { queued } from "../src/queue.js";

const [SHORT, LONG] = [1, 1e12];

test("work is admitted in order, a few at a time, and a failure frees its place", async () => {
  let [running, most] = [0, 0];
  const started = [];
  const work = (index) =>
    queued(LONG, async () => {
      started.push(index);
      most = Math.max(most, ++running);
      await turn();
      running--;
      if (index % 2) throw new Error("failed");
    });
  const indices = Array.from({ length: 50 }, (_, index) => index);
  const results = await Promise.allSettled(indices.map(work));
  expect([started, most]).toEqual([indices, 3]);
  expect(results.filter(({ status }) => status === "rejected")).toHaveLength(25);
});

test("short work does not wait for long work", async () => {
  let finish = () => {};
  const held = new Promise((resolve) => {
    finish = resolve;
  });
  const long = Array.from({ length: 10 }, () => queued(LONG, () => held));
  expect(await queued(SHORT, async () => "done")).toBe("done");
  finish();
  await Promise.all(long);
});
