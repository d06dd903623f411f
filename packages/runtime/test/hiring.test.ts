import { beforeEach, expect, test, vi } from "vitest";

const MILLISECOND = 1e6;
let Hiring = null;

// As in a process that has no thread yet.
beforeEach(async () => {
  vi.resetModules();
  ({ Hiring } = await import("../src/hiring.js"));
});

/** Whether a run of so many jobs of a millisecond ends up hiring. */
function hires(jobs, asked) {
  const hiring = new Hiring(asked);
  const answers = Array.from({ length: jobs }, () => hiring.add(MILLISECOND));
  hiring.close();
  return answers.at(-1);
}

test("a process's first short run starts no thread, and its second does if threads were asked for", () => {
  expect([hires(50, true), hires(50, true)]).toEqual([false, true]);
});

test("unasked, a thread starts once the runs together would have repaid it", () => {
  expect(Array.from({ length: 3 }, () => hires(120, false))).toEqual([false, false, true]);
});

test("a run that expects much work hires for its first job", () => {
  const hiring = new Hiring(false);
  hiring.expect(1000 * MILLISECOND);
  expect(hiring.add(1)).toBe(true);
});
