// What the shaders' text shows without running them.
import { expect, test } from "vitest";
import { floatWords } from "../src/shaders/float64.js";
import { gradientShader } from "../src/shaders/gradients.js";
import { histogramShader } from "../src/shaders/histogram.js";
import { leavesShader } from "../src/shaders/leaves.js";
import { pickShader } from "../src/shaders/pick.js";
import { rankShader } from "../src/shaders/rank.js";
import { drawShader, routeShader } from "../src/shaders/route.js";
import { scanShader } from "../src/shaders/scan.js";
import { subtractShader } from "../src/shaders/subtract.js";
import { transposeShader } from "../src/shaders/transpose.js";

const EXACT = [
  ...["squaredError", "logistic", "softmax"].map(gradientShader),
  histogramShader(2048),
  drawShader,
  routeShader,
  subtractShader,
  transposeShader,
  leavesShader,
  rankShader,
  pickShader,
];

test.each(EXACT)(
  "$name does not use the GPU's floats, as only the scan's bounds may",
  ({ code }) => {
    expect(code.replace(/\/\/.*/g, "")).not.toMatch(
      /\bf32|\bf16|vec\d[fh]|\b\d+\.|\.\d|\b\d+[efh]/,
    );
  },
);

test.each([...EXACT, scanShader])(
  "$name keeps to the limits that every adapter has",
  ({ code }) => {
    expect(code.match(/var<storage/g).length).toBeLessThanOrEqual(8);
    expect(Number(/const LANES = (\d+)u/.exec(code)[1])).toBeLessThanOrEqual(256);
  },
);

test("a Float's words stand for the number exactly", () => {
  for (const value of [1, -1.5, Math.PI, 1e-300, -(2 ** 53 - 1), 1e300]) {
    const [low, high, exponent, negative] = floatWords(value);
    const digits = (high * 2 ** 32 + low) / 2 ** 63;
    expect((negative ? -digits : digits) * 2 ** exponent).toBe(value);
  }
});
