import fc from "fast-check";
import { expect, test } from "vitest";
import { exp, log, shortestFloat32 } from "../src/index.js";

const relativeError = (ours, theirs) => Math.abs(ours - theirs) / (Math.abs(theirs) || 1);

test("exp agrees with the engine's", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: -7e8, max: 7.09e8 }),
      (n) => relativeError(exp(n / 1e6), Math.exp(n / 1e6)) < 1e-14,
    ),
    { numRuns: 5000 },
  );
  expect([0, -800, 709.9, 800, -Infinity, Infinity, NaN].map(exp)).toEqual([
    1,
    0,
    Infinity,
    Infinity,
    0,
    Infinity,
    NaN,
  ]);
});

test("log agrees with the engine's, from subnormals up and next to 1", () => {
  const positive = fc.oneof(
    fc.double({ min: 5e-324, max: Number.MAX_VALUE, noNaN: true }),
    fc.double({ min: 0.5, max: 2, noNaN: true }),
  );
  fc.assert(
    fc.property(positive, (x) => relativeError(log(x), Math.log(x)) < 1e-14),
    { numRuns: 5000 },
  );
  expect([1, 0, -1, Infinity, NaN].map(log)).toEqual([0, -Infinity, NaN, Infinity, NaN]);
});

test("shortestFloat32 round-trips through text", () => {
  fc.assert(
    fc.property(
      fc.float({ noNaN: true }),
      (x) => Math.fround(Number(String(shortestFloat32(x)))) === x,
    ),
    { numRuns: 5000 },
  );
  expect([0.1, 1 / 3, 16777216, 1e20].map(shortestFloat32)).toEqual([
    0.1, 0.33333334, 16777216, 1e20,
  ]);
});
