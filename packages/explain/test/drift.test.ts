import { random, randomKey } from "@gbt/core";
import { DMatrix } from "@gbt/dmatrix";
import { loadModel, Model, OWN_RULES, saveModel } from "@gbt/model";
import fc from "fast-check";
import { expect, test } from "vitest";
import { drift, profileOf } from "../src/index.js";

function table(seed, rows, changes = {}) {
  return Array.from({ length: rows }, (_, row) => {
    const draw = (k) => random(randomKey(seed, "permutation", k), row);
    const own = {
      amount: Math.exp(3 * draw(0)),
      gain: draw(1) < 0.95 ? 0 : 1000 + 9000 * draw(2),
      sometimes: draw(3) < 0.3 ? null : draw(4),
      plan: ["free", "free", "team", "firm"][Math.floor(4 * draw(5))],
      shop: `shop ${Math.floor(1 / (draw(6) ** 2 + 1e-4))}`,
      day: new Date(Date.UTC(2025, 0, 1 + Math.floor(365 * draw(7)))),
      idle: draw(8),
    };
    for (const [name, change] of Object.entries(changes)) own[name] = change(own[name], row);
    return own;
  });
}

/** One split on each column but the last, with less gain on each than on the one before. */
function modelOf(matrix, profiled = true) {
  const trees = matrix.schema.features.slice(0, -1).map(({ levels }, feature) => ({
    round: feature + 1,
    output: 0,
    left: [1, -1, -1],
    right: [2, -1, -1],
    feature: [feature, -1, -1],
    threshold: [0, 0, 0],
    missingLeft: [0, 0, 0],
    value: [0, 1, 2],
    gain: [1 / (feature + 1), 0, 0],
    cover: [2, 1, 1],
    ...(levels && { categories: [{ node: 0, side: "right", codes: [0] }] }),
  }));
  return new Model({
    schema: matrix.schema,
    objective: { name: "reg:squarederror", parameters: {} },
    link: "identity",
    defaultOutput: "value",
    baseMargin: [0],
    rules: OWN_RULES,
    parameters: {},
    history: [],
    trees,
    profile: profiled ? profileOf(matrix) : undefined,
  });
}

const matrixOf = (rows) => DMatrix.fromTable(rows, { categorical: ["plan", "shop"] });
const training = table(0, 2000);
const model = loadModel(saveModel(modelOf(matrixOf(training))));
const changesIn = ({ columns }) =>
  Object.fromEntries(
    columns.filter(({ changes }) => changes.length).map((own) => [own.column, own.changes]),
  );
const DAY = 86_400_000;

test.each([
  ["a shift", { amount: (x) => x + 1 }, ["shift"], /median value is 5\.\d+, and was 4\./],
  ["another unit", { amount: (x) => 100 * x }, ["shift", "outOfRange"], /outside 1\.\d+ to 20\./],
  ["a smaller unit among zeros", { gain: (x) => x / 1000 }, ["shift"], /other than 0 is \d\./],
  ["a column gone empty", { sometimes: () => null }, ["missing"], /^100% of rows have no value/],
  [
    "gaps filled with zeros",
    { sometimes: (x) => x ?? 0 },
    ["shift", "missing", "outOfRange"],
    /0% of rows/,
  ],
  ["a column gone constant", { gain: () => 0 }, ["shift"], /^0 is 100% of values, and was 95%/],
  ["another mix", { plan: (x, row) => (row % 3 ? x : "firm") }, ["shift"], /^"firm" is 5\d%/],
  ["a new category", { plan: (x, row) => (row % 14 ? x : "trial") }, ["unseen"], /such as "trial"/],
  [
    "dates in seconds",
    { day: (x) => new Date(x / 1000) },
    ["shift", "outOfRange"],
    /is 1970-01-21/,
  ],
])("flags %s, and nothing else", async (_, changes, kinds, description) => {
  const result = await drift(model, table(1, 1000, changes), { onWarning: expect.unreachable });
  expect(changesIn(result)).toEqual({ [Object.keys(changes)[0]]: kinds });
  expect(result.columns[0].description).toMatch(description);
  expect(result.drifted).toBe(true);
});

test("is quiet on rows drawn alike, however few on either side", async () => {
  const sizes = fc.constantFrom(1, 3, 10, 40, 300);
  await fc.assert(
    fc.asyncProperty(fc.nat(1e6), sizes, sizes, async (seed, before, now) => {
      const own = modelOf(matrixOf(table(seed, 10 + before)));
      expect(changesIn(await drift(own, table(seed + 1, now)))).toEqual({});
    }),
    { numRuns: 60 },
  );
  expect(changesIn(await drift(model, training))).toEqual({});
});

test("flags rows that gather in a category too rare for the profile to list", async () => {
  const shops = (seed, rows, shop = (own) => own) =>
    table(seed, rows, { shop: (_, row) => shop(`shop ${(7 * row) % 400}`, row) });
  const own = modelOf(matrixOf(shops(0, 2000)));
  expect(changesIn(await drift(own, shops(1, 500)))).toEqual({});
  const result = await drift(
    own,
    shops(1, 500, (shop, row) => (row % 4 ? shop : "shop 1")),
  );
  expect(changesIn(result)).toEqual({ shop: ["shift"] });
  expect(result.columns[0].description).toBe('"shop 1" is 25% of values, and was at most 0.45%');
});

test("a reference may have categories that the model never saw", async () => {
  const plan = (x, row) => (row % 3 ? x : "trial");
  const reference = table(1, 900, { plan });
  expect(changesIn(await drift(model, table(2, 900, { plan }), { reference }))).toEqual({});
  const { columns } = await drift(model, table(2, 900), { reference });
  expect(columns[0].description).toBe("rare and new categories are 0% of values, and were 33%");
});

test("booleans and times are described as such", async () => {
  const rows = (every, hour) =>
    table(0, 400, {
      amount: (_, row) => String(row % every === 0),
      gain: (_, row) => `${hour + (row % 9)}:30`,
    });
  const { columns } = await drift(modelOf(matrixOf(rows(5, 1))), rows(2, 4));
  expect(columns[0].description).toBe("false is 50% of values, and was 80%");
  expect(columns[1].description).toContain("the median value is 8.5 h, and was 5.5 h");
});

test("later dates are expected", async () => {
  const result = await drift(model, table(1, 500, { day: (x) => new Date(+x + 400 * DAY) }));
  expect(result.drifted).toBe(false);
  expect(result.columns.find(({ column }) => column === "day").later).toBe(1);
});

test("ranks by reliance, and a column that is not used or is ignored raises no alarm", async () => {
  const gone = () => null;
  const all = await drift(model, table(1, 300, { idle: gone, sometimes: gone, amount: gone }));
  expect(all.columns.map(({ column }) => column).slice(0, 4)).toEqual([
    "amount",
    "sometimes",
    "idle",
    "gain",
  ]);
  const rest = await drift(model, table(1, 300, { idle: gone, amount: gone }), {
    ignore: "amount",
  });
  expect(rest).toMatchObject({ drifted: false, rows: 300, trainingRows: 2000 });
  expect(changesIn(rest)).toEqual({ idle: ["missing"] });
});

test("the limits can be raised", async () => {
  const rows = table(1, 1000, {
    amount: (x) => x + 1,
    sometimes: (x, row) => (row % 4 ? x : null),
  });
  expect(changesIn(await drift(model, rows, { maxShift: 0.5 }))).toEqual({
    sometimes: ["missing"],
  });
  expect(changesIn(await drift(model, rows, { maxRateChange: 0.5 }))).toEqual({
    amount: ["shift"],
  });
});

test("the shift is the distance between the distributions, to within a part of the profile", async () => {
  const rows = table(2, 800, { amount: (x) => x ** 1.4 });
  const upTo = (own, x) => own.filter(({ amount }) => amount <= x).length / own.length;
  const exact = Math.max(
    ...training.map(({ amount }) => Math.abs(upTo(rows, amount) - upTo(training, amount))),
  );
  const { shift } = (await drift(model, rows)).columns[0];
  expect(shift).toBeLessThan(exact + 1e-9);
  expect(shift).toBeGreaterThan(exact - 0.05);
});

test("sparse rows have the profile of the same dense ones, less those of zero weight", () => {
  const cell = fc.constantFrom(0, 0, 0, NaN, -2, 1, 3.5);
  const row = fc.record({ cells: fc.tuple(cell, cell, cell), weight: fc.nat(2) });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (drawn) => {
      const rows = [{ cells: [1, 1, 1], weight: 1 }, ...drawn];
      const stored = rows.map(({ cells }) => [...cells.entries()].filter(([, x]) => x !== 0));
      const offsets = [0];
      for (const own of stored) offsets.push(offsets.at(-1) + own.length);
      const sparse = DMatrix.csr(
        {
          offsets,
          indices: stored.flat().map(([i]) => i),
          values: stored.flat().map(([, x]) => x),
        },
        { columns: 3, absent: "zero", weights: rows.map(({ weight }) => weight) },
      );
      const dense = DMatrix.dense(rows.filter(({ weight }) => weight).map(({ cells }) => cells));
      expect(profileOf(sparse)).toEqual(profileOf(dense));
    }),
  );
});

test("reference rows stand in for a profile", async () => {
  const bare = modelOf(matrixOf(training), false);
  const rows = table(1, 300, { amount: (x) => 2 * x });
  await expect(drift(bare, rows)).rejects.toThrow(/no profile.*profile.*reference/);
  expect(await drift(bare, rows, { reference: training })).toEqual(await drift(model, rows));
});

test("refuses what it cannot compare, and a damaged profile", async () => {
  await expect(drift(model, [])).rejects.toThrow("has no rows");
  await expect(drift(model, training, { ignore: "amout" })).rejects.toThrow(/Did you mean/);
  await expect(drift(model, training, { maxShift: 2 })).rejects.toThrow(/maxShift/);
  const file = JSON.parse(saveModel(model));
  file.profile.columns[0].counts.pop();
  expect(() => loadModel(JSON.stringify(file))).toThrow("profile.columns[0].counts");
});
