import { random, randomKey } from "@gbt/core";
import { expect, test } from "vitest";
import { findSegments } from "../src/internal.js";

const ROWS = 1000;
const features = [
  { name: "size" },
  { name: "colour", levels: 4, categories: ["red", "green", "blue", "grey"] },
  { name: "gappy" },
  { name: "day", notation: { kind: "date" } },
];

function sample(seed) {
  const draw = (stream, row) => random(randomKey(seed, `segments ${stream}`), row);
  const cells = Array.from({ length: ROWS }, (_, row) => [
    Math.fround(100 * draw(0, row)),
    Math.floor(4 * draw(1, row)),
    draw(2, row) < 0.1 ? NaN : draw(3, row),
    19_723 + Math.floor(366 * draw(4, row)),
  ]);
  const data = { schema: { features }, rows: ROWS, values: Float32Array.from(cells.flat()) };
  // Skewed, as losses are.
  const noise = cells.map((_, row) => Math.log(1 - draw(5, row)) ** 2);
  return { cells, data, noise };
}

const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length;

test("planted segments are found, and their words pick out their rows", async () => {
  const { cells, data, noise } = sample(1);
  const values = cells.map(
    ([size, colour, gappy], row) =>
      noise[row] + (size >= 60 && colour === 2 ? 20 : 0) + (Number.isNaN(gappy) ? 10 : 0),
  );
  const [pair, missing, ...others] = await findSegments(data, values);
  expect([missing.description, others]).toEqual(["gappy is missing", []]);
  const cut = Number(/^colour is blue, and size ≥ (\d\d)$/.exec(pair.description)[1]);
  expect(Math.abs(cut - 60)).toBeLessThan(5);
  const holds = (_, row) => cells[row][0] >= cut && cells[row][1] === 2;
  expect([...pair.rows]).toEqual([...cells.keys()].filter(holds));
  expect(pair).toMatchObject({
    share: pair.rows.length / ROWS,
    mean: expect.closeTo(meanOf(values.filter(holds)), 9),
    elsewhere: expect.closeTo(meanOf(values.filter((_, row) => !holds(_, row))), 9),
  });

  const turned = values.map((value) => -value);
  const [lowest] = await findSegments(data, turned, { direction: "low", most: 1 });
  expect([lowest.description, lowest.mean]).toEqual([pair.description, -pair.mean]);
});

test("dates are cut at days, and rows without a value or a weight are left out", async () => {
  const { cells, data } = sample(2);
  const weights = Float32Array.from(cells, ([, colour]) => colour);
  const values = cells.map(([size, colour, , day]) =>
    size < 10 ? NaN : colour === 0 ? 100 : +(day >= 19_723 + 183),
  );
  const [{ description, rows }] = await findSegments({ ...data, weights }, values);
  expect(description).toMatch(/^day ≥ 2024-0[67]-\d\d$/);
  expect(rows.every((row) => weights[row] > 0 && cells[row][0] >= 10)).toBe(true);
});

test("noise, one outlier, a constant and a few unlucky groups give no segment", async () => {
  for (let seed = 0; seed < 10; seed++) {
    const { data, noise } = sample(seed);
    const rare = noise.map((value) => +(value > 12));
    for (const values of [noise, noise.with(7, 1e6), rare, noise.map(() => 0.1)])
      expect(await findSegments(data, values)).toEqual([]);
  }
  const { cells, data, noise } = sample(3);
  const groups = Uint32Array.from(cells, ([size]) => size / 4);
  const values = Array.from(groups, (group) => noise[group]);
  expect(await findSegments(data, values)).not.toEqual([]);
  expect(await findSegments({ ...data, groups }, values)).toEqual([]);
});
