import { expect, test } from "vitest";
import { SharingRule } from "../src/threads/sharing-rule.js";

/** Whether each step was shared, if it takes the time that `timeOf` gives. */
function ways(steps, timeOf) {
  const rule = new SharingRule();
  return Array.from({ length: steps }, (_, step) => {
    const { shares } = rule;
    rule.note(timeOf(shares, step));
    return shares;
  });
}
const alone = (list) => list.filter((shared) => !shared).length;

test("where sharing pays, a handful of steps go to trying the other way", () => {
  expect(alone(ways(1000, (shares) => (shares ? 0.3 : 0.5)))).toBeLessThanOrEqual(6);
});

test("where it does not, the run goes alone", () => {
  expect(alone(ways(1000, (shares) => (shares ? 0.5 : 0.3)))).toBeGreaterThan(970);
});

test("it takes up sharing again once that pays", () => {
  const list = ways(1000, (shares, step) => (shares === step < 100 ? 0.5 : 0.3));
  expect(alone(list.slice(20, 100))).toBeGreaterThan(70);
  expect(alone(list.slice(200))).toBeLessThan(10);
});

test("long steps are always shared", () => {
  expect(alone(ways(1000, () => 50))).toBe(0);
});

test("one stall changes nothing, and after two the run goes alone for a while", () => {
  const stalling = (...stalls) =>
    ways(70, (shares, step) => (stalls.includes(step) ? 4 : shares ? 0.3 : 0.5));
  expect(stalling(20)).toEqual(stalling());
  const list = stalling(20, 24);
  expect([alone(list.slice(15, 25)), list[25], list[35], list[60]]).toEqual([
    0,
    false,
    false,
    true,
  ]);
});
