import fc from "fast-check";
import { expect, test } from "vitest";
import { shortestFloat32 } from "../src/index.js";

function plain(value) {
  const decimals = Array.from({ length: 9 }, (_, digits) => Number(value.toPrecision(digits + 1)));
  return decimals.find((decimal) => Math.fround(decimal) === value);
}

test("it is the first of ever longer decimals that rounds back", () => {
  const usual = fc.float({ min: 2 ** -50, max: 2 ** 25, noNaN: true });
  const short = fc.tuple(fc.nat(99_999), fc.nat(18)).map(([whole, places]) => whole / 10 ** places);
  const binary = fc.tuple(fc.nat(2 ** 24), fc.nat(30)).map(([whole, bits]) => whole / 2 ** bits);
  fc.assert(
    fc.property(fc.oneof(usual, short, binary), fc.constantFrom(1, -1), (size, sign) => {
      expect(shortestFloat32(sign * size)).toBe(plain(Math.fround(sign * size)));
    }),
    { numRuns: 20_000 },
  );
});

test.each([NaN, Infinity, -Infinity, 1e-13, 1e6, 3.4028235e38])("%d stays as it is", (value) => {
  expect(shortestFloat32(value)).toBe(value);
});
