import { beforeEach, expect, test, vi } from "vitest";

const MILLISECOND = 1e6;
let StartRule = null;

// As in a process that has no thread yet.
beforeEach(async () => {
  vi.resetModules();
  ({ StartRule } = await import("../src/threads/start-rule.js"));
});

/** Whether a run of so many jobs of a millisecond ends up with helpers. */
function starts(jobs, asked) {
  const rule = new StartRule(asked);
  const answers = Array.from({ length: jobs }, () => rule.add(MILLISECOND));
  rule.close();
  return answers.at(-1);
}

test("a process's first short run starts no thread, and its second does if threads were asked for", () => {
  expect([starts(50, true), starts(50, true)]).toEqual([false, true]);
});

test("unasked, a thread starts once the runs together would have repaid it", () => {
  expect(Array.from({ length: 3 }, () => starts(120, false))).toEqual([false, false, true]);
});

test("a run that expects much work has helpers for its first job", () => {
  const rule = new StartRule(false);
  rule.expect(1000 * MILLISECOND);
  expect(rule.add(1)).toBe(true);
});
