// The kernels that other packages compile, against their twins in script.
import fc from "fast-check";
import { expect, test } from "vitest";
import { compileKernels, instantiate } from "../../../testing/kernels.js";
import { exp, log, log1p } from "../src/index.js";
import { extendKey } from "../src/internal.js";

const { kernels, arena } = await instantiate(
  await compileKernels("test/kernels/index.ts", import.meta.url),
);
/** Evenly spread, as fast-check's doubles are not. */
const within = (most) => fc.integer().map((n) => (most * n) / 2 ** 31);
const floats = (length) =>
  fc.array(within(120).map(Math.fround), { minLength: length, maxLength: length });

test("exp, log and log1p give the script's bits", () =>
  fc.assert(
    fc.property(fc.oneof(within(700), within(3)), (x) => {
      const y = exp(x);
      expect([kernels.exp(x), kernels.log(y), kernels.log1p(y)]).toEqual([y, log(y), log1p(y)]);
    }),
  ));

test("float32 values are exponentiated in their order, with either sign", () =>
  fc.assert(
    fc.property(floats(16), fc.constantFrom(1, -1), (values, sign) => {
      arena.clear();
      const [from, to] = [arena.from(Float32Array, values), arena.allocate(Float32Array, 16)];
      kernels.exponentiate(from.byteOffset, to.byteOffset, to.byteLength, sign < 0 ? 1 << 31 : 0);
      expect([...to]).toEqual(values.map((x) => Math.fround(exp(sign * x))));
    }),
  ));

test("a draw is the script's", () =>
  fc.assert(
    fc.property(fc.nat(2 ** 32 - 1), fc.nat(), (key, index) => {
      expect(kernels.extendKey(key, index) >>> 0).toBe(extendKey(key, index));
    }),
  ));

test("each output's peaks are its largest magnitudes, or NaN if it has one", () =>
  fc.assert(
    fc.property(floats(40), fc.integer({ min: 1, max: 10 }), fc.nat(80), (values, rows, bad) => {
      arena.clear();
      const pairs = arena.from(Float32Array, values).fill(NaN, bad, bad + 1);
      const out = arena.allocate(Float32Array, 4);
      kernels.findPeaks(0, pairs.byteOffset, pairs.byteLength / 2, rows, 2, out.byteOffset);
      const peakFrom = (first) =>
        Math.max(...Array.from({ length: rows }, (_, row) => Math.abs(pairs[first + 2 * row])));
      expect([...out]).toEqual([0, 1, 20, 21].map(peakFrom));
    }),
  ));
