import { expect, test } from "vitest";
import { random, randomKey } from "../src/index.js";

const DRAWS = 100_000;
const draws = (key) => Array.from({ length: DRAWS }, (_, index) => random(key, index));

/** Pearson's statistic for pairs of draws on a 10 × 10 grid: 99 degrees of freedom. */
function chiSquare(a, b) {
  const cells = Array(100).fill(0);
  for (const [i, x] of a.entries()) cells[10 * Math.floor(10 * x) + Math.floor(10 * b[i])]++;
  return cells.reduce((sum, count) => sum + (count - DRAWS / 100) ** 2 / (DRAWS / 100), 0);
}

test("draws are uniform, and independent across indices, seeds, purposes and rounds", () => {
  const base = draws(randomKey(0, "rows", 1));
  const others = [
    randomKey(1, "rows", 1),
    randomKey(2 ** 32, "rows", 1),
    randomKey(-1, "rows", 1),
    randomKey(0, "cuts", 1),
    randomKey(0, "rows", 2),
  ];
  for (const other of [[...base.slice(1), base[0]], ...others.map(draws)]) {
    // The 99.99th percentile is 160.
    expect(chiSquare(base, other)).toBeLessThan(160);
  }
  expect(new Set(base).size).toBe(DRAWS);
});

test("a draw is Wellons' hash of its key and index, on which every model's samples depend", () => {
  const word = (x) => BigInt.asUintN(32, x);
  function hash(x) {
    const first = word((x ^ (x >> 16n)) * 0x7feb352dn);
    const second = word((first ^ (first >> 15n)) * 0x846ca68bn);
    return second ^ (second >> 16n);
  }
  const step = (key, value) => hash(hash(word(BigInt(value) + 0x9e3779b9n)) ^ key);
  // The seed's two words, the purpose's characters, the path, and then the index.
  const expected = [5, 1, ..."ab"]
    .map((own) => own.charCodeAt?.(0) ?? own)
    .concat(3, 77)
    .reduce(step, 0n);
  expect(random(randomKey(2 ** 32 + 5, "ab", 3), 77)).toBe(Number(expected) / 2 ** 32);
});
