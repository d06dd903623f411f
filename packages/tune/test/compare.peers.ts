import { DMatrix } from "@gbt/dmatrix";
import { readTable } from "@gbt/io";
import { loadModel, Model, saveModel } from "@gbt/model";
import { predictMatrix } from "@gbt/predict";
import { describe, expect, test } from "vitest";
import { runPython } from "../../../testing/python.js";
import { month } from "../../../testing/stores.js";
import { BINARY, codesOf, fresh, modelOf, past, quiet, RANKING, scoreOf } from "./compared.js";
import { readings } from "./readings.js";
import { compare, crossValidate, evaluate, fit as fitModel, train } from "./trainer.js";

test("the intervals agree with a bootstrap of scikit-learn's scores over the groups", async () => {
  const rows = readings(3, 150, () => 4);
  const cases = [
    ["rmse", { target: "amount" }],
    ["r2", { target: "amount" }],
    ["auc", BINARY],
    ["f1", BINARY],
  ];
  const [given, ours] = [[], []];
  for (const [metric, options] of cases) {
    const models = [await modelOf({ ...options, features: ["a"] }), await modelOf(options)];
    ours.push(await compare(...models, rows, { metric, group: "group", weight: "weight" }));
    given.push({
      metric,
      labels: rows.map((row) => row[options.target]),
      weights: rows.map(({ weight }) => weight),
      groups: rows.map(({ group }) => group),
      predictions: [
        [...(await predictMatrix(models[0], rows))],
        [...(await predictMatrix(models[1], rows))],
      ],
    });
  }
  const theirs = runPython(new URL("bootstrap.py", import.meta.url), given);
  ours.forEach(({ old, new: own, lower, upper }, at) => {
    expect([old, own]).toEqual(theirs[at].scores.map((score) => expect.closeTo(score, 5)));
    expect(Math.abs((upper - lower) / theirs[at].width - 1)).toBeLessThan(0.15);
  });
});

test.each([
  ["two targets", { target: ["amount", "grade"] }],
  ["a target that needs float64", { target: "instant" }],
  [
    "counts with a base margin",
    { target: "grade", objective: "count:poisson", baseMargin: "weight" },
  ],
  ["Cox's model", { target: "time", objective: "survival:cox" }],
  ["times between bounds", { target: ["time", "until"], objective: "survival:aft" }],
])("%s: the scores are evaluate's, and more rounds are better", async (_, options) => {
  const [training, rows] = [past, fresh].map((all) =>
    all.map((row) => {
      const time = Math.exp(row.amount);
      return { ...row, instant: 1.7e9 + row.amount, time, until: 2 * time };
    }),
  );
  const [old, own] = [
    await modelOf({ ...options, rounds: 1 }, training),
    await modelOf(options, training),
  ];
  const result = await compare(old, own, rows, { group: "group" });
  expect(result).toMatchObject({
    old: expect.closeTo(await scoreOf(old, rows, result.metric), 9),
    new: expect.closeTo(await scoreOf(own, rows, result.metric), 9),
    verdict: "better",
  });
});

describe("segments", () => {
  const [earlier, later] = [month(1500, false), month(1500, true)];
  const rows = month(1500, true, 5);
  const store = (options, data) => train(data, { target: "y", rounds: 30, ...quiet, ...options });

  test("those that gained and lost most are found, and scored as their rows are alone", async () => {
    const spoil = (name) => later.map((row) => ({ ...row, y: row.y + 60 * (row.store === name) }));
    const [old, own] = [await store({}, spoil("a")), await store({}, spoil("d"))];
    const { segments } = await compare(old, own, rows);
    expect([segments[0], segments.at(-1)]).toMatchObject([
      { segment: "store is a", verdict: "better" },
      { segment: "store is d", verdict: "worse" },
    ]);
    const alone = rows.filter((row) => row.store === "d");
    const { metric, segments: _, findings, observations, ...same } = await compare(old, own, alone);
    expect(segments.at(-1)).toEqual({ segment: "store is d", ...same });
    expect((await compare(old, own, rows, { metric: "r2" })).segments.at(-1).segment).toBe(
      "store is d",
    );
  });

  test("a model that compares in float64, as LightGBM's does, has them described by the values given", async () => {
    const spoiled = later.map((row) => ({ ...row, y: row.y + 80 * (row.price >= 0.5) }));
    const own = await store({}, spoiled);
    const wide = new Model({
      ...own,
      rules: { ...own.rules, precision: "float64", sums: "float64" },
    });
    const { segments } = await compare(await store({}, later), wide, rows);
    expect(segments.at(-1).segment).toMatch(/^price ≥ 0\.[45]/);
  });

  test("a column that only the old model has describes them too", async () => {
    const old = await store({}, later);
    const { segments } = await compare(old, await store({ ignore: "store" }, later), rows);
    expect(segments.map(({ segment }) => segment)).toContain("store is low");
  });

  test("by a column, all its values come, from gain to loss; a warning says which model it is about", async () => {
    const warnings = [];
    const { segments } = await compare(await store({}, earlier), await store({}, later), rows, {
      by: "store",
      onWarning: (message) => warnings.push(message),
    });
    const differences = segments.map(({ difference }) => difference);
    expect([segments.length, differences]).toEqual([7, differences.toSorted((a, b) => a - b)]);
    expect(warnings).toEqual([expect.stringMatching(/^For the old model: .*"store"/)]);
  });

  test("fractions are cut into ranges, and rows without a value come last", async () => {
    const gappy = rows.map((row, at) => ({ ...row, price: at < 500 ? null : at / 8 }));
    const { segments } = await evaluate(await store({}, later), gappy, { by: "price" });
    expect(segments.map(({ rows }) => rows)).toEqual([...Array(10).fill(100), 500]);
    expect([segments[0].segment, segments[10].segment]).toEqual(["62.5 to 74.875", null]);
  });

  test("a matrix is divided by a value for each row", async () => {
    const matrix = DMatrix.dense([[1], [2], [3]], { labels: [1, 2, 4] });
    const model = await train(matrix, { rounds: 1 });
    const { segments } = await evaluate(model, matrix, { by: [10, 9, 10] });
    expect(segments).toMatchObject([
      { segment: "9", rows: 1 },
      { segment: "10", rows: 2 },
    ]);
    await expect(evaluate(model, matrix, { by: "f0" })).rejects.toThrow(/each of the 3 rows/);
    await expect(evaluate(model, matrix, { by: [1] })).rejects.toThrow(/it has 1/);
  });

  test("crossValidate scores each fold, and each segment's out-of-fold predictions", async () => {
    const { scores, byFold, segments, predictions } = await crossValidate(earlier, {
      target: "y",
      rounds: 5,
      folds: 3,
      by: "store",
    });
    const of = (picks) => {
      const errors = earlier.flatMap((row, at) =>
        picks(row, at) ? predictions.values[at] - row.y : [],
      );
      const rmse = Math.hypot(...errors) / Math.sqrt(errors.length);
      return { rows: errors.length, scores: { rmse: expect.closeTo(rmse, 3) } };
    };
    expect(byFold).toMatchObject(
      [1, 2, 3].map((fold) => ({ fold, ...of((_, at) => predictions.fold[at] === fold) })),
    );
    expect(segments).toMatchObject(
      [..."abcde"].map((segment) => ({ segment, ...of(({ store }) => store === segment) })),
    );
    expect(byFold.reduce((sum, own) => sum + own.scores.rmse / 3, 0)).toBeCloseTo(
      scores.rmse.score,
      9,
    );
    await expect(crossValidate(earlier, { target: "y", by: "shop" })).rejects.toThrow(
      /no column "shop"/,
    );
  });
});

describe("queries and groups", () => {
  test("a ranking is scored by query, wherever its rows stand, and in a LibSVM file too", async () => {
    const model = await modelOf(RANKING);
    const mixed = fresh.toSorted((a, b) => a.weight - b.weight);
    const { scores, segments } = await evaluate(model, mixed, { metrics: "ndcg@3", by: "group" });
    const seventh = fresh.filter(({ group }) => group === 7);
    expect(segments[7]).toEqual({
      segment: "7",
      rows: 6,
      scores: await evaluate(model, seventh, { metrics: "ndcg@3" }),
    });
    expect(segments.reduce((sum, own) => sum + own.scores["ndcg@3"] / 80, 0)).toBeCloseTo(
      scores["ndcg@3"],
      9,
    );

    const lines = fresh.map(
      ({ grade, group, a, b }) => `${grade} qid:${group + 100} 1:${a} 2:${b}\n`,
    );
    const file = await readTable(new Blob(lines));
    const [old, own] = await Promise.all(
      [1, 5].map((rounds) => train(file, { objective: "rank:ndcg", rounds })),
    );
    expect((await evaluate(own, file, { by: "qid" })).segments[0].segment).toBe("100");
    expect(await compare(old, own, file)).toMatchObject({ rows: 480, observations: 80 });
    const { segments: queries } = await crossValidate(file, {
      objective: "rank:ndcg",
      rounds: 2,
      by: "qid",
      ...quiet,
    });
    // Four queries, the first among them, have nothing to rank.
    expect([queries.length, queries[0]]).toMatchObject([76, { segment: "101", rows: 6 }]);
  });

  test("the segments of a ranking are whole queries", async () => {
    const withMarket = (rows, turns) =>
      rows.map((row) => {
        const market = ["north", "south", "west"][row.group % 3];
        return { ...row, market, grade: turns && market === "west" ? 3 - row.grade : row.grade };
      });
    const options = { ...RANKING, features: ["a", "market"] };
    const old = await modelOf(options, withMarket(readings(4, 300, () => 6)));
    const own = await modelOf(
      options,
      withMarket(
        readings(4, 300, () => 6),
        true,
      ),
    );
    const rows = withMarket(readings(5, 300, () => 6));
    expect((await compare(old, own, rows)).segments.at(-1)).toMatchObject({
      segment: "market is west",
      rows: 600,
      verdict: "worse",
    });
    const warnings = [];
    await compare(old, own, rows, { by: "kind", onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([expect.stringMatching(/differs within a group/)]);
  });

  test("the groups of fit's folds are resampled, after a saved file too, and auc stays that of all rows", async () => {
    const fitted = await fitModel(past, {
      ...BINARY,
      features: ["a"],
      group: "group",
      rounds: 5,
      ...quiet,
    });
    const [old, own] = [await modelOf(BINARY), loadModel(saveModel(fitted))];
    const result = await compare(old, own, fresh, { metric: "auc" });
    expect(result).toMatchObject({ observations: 80, new: await scoreOf(own, fresh, "auc") });
    expect(await compare(old, own, fresh, { independentRows: true })).toMatchObject({
      observations: 480,
    });
    const ungrouped = fresh.map(({ group, ...row }) => row);
    expect(codesOf(await compare(old, own, ungrouped, quiet))).toEqual(["SETTINGS remark"]);
    const lone = await compare(old, own, fresh.slice(0, 6), { require: "no-worse", ...quiet });
    expect(lone).toMatchObject({ lower: NaN, verdict: "unknown", passed: false });
    expect(lone.findings[0].message).toMatch(/one group/);
  });

  test("an identifier's rows are one observation, and so are copies", async () => {
    const models = [
      await modelOf({ target: "amount", rounds: 2 }),
      await modelOf({ target: "amount" }),
    ];
    const visits = await compare(
      ...models,
      fresh.map((row) => ({ ...row, patient_id: row.group })),
      quiet,
    );
    expect([visits.observations, codesOf(visits)]).toEqual([80, ["REPEATED_IDENTIFIER action"]]);
    const [once, twice] = [
      await compare(...models, fresh),
      await compare(...models, [...fresh, ...fresh], quiet),
    ];
    expect([twice.lower, codesOf(twice)]).toEqual([
      expect.closeTo(once.lower, 9),
      ["REPEATED_ROWS action"],
    ]);
  });
});

describe("rows that a model was trained on", async () => {
  const options = { target: "amount", features: ["a", "b"], ...quiet };
  const overfit = await fitModel(past, {
    ...options,
    rounds: 40,
    eta: 1,
    maxDepth: 8,
    minChildWeight: 1,
  });
  const sound = await modelOf(options, readings(6, 500));

  test("are left out, if others remain", async () => {
    const result = await compare(sound, overfit, [...past, ...fresh], quiet);
    const { findings, ...alone } = await compare(sound, overfit, fresh);
    expect(result).toMatchObject({ ...alone, verdict: "worse" });
    expect(codesOf(result)).toEqual(["SEEN_ROWS action"]);
  });

  test("otherwise give no verdict in its favour, unless they are vouched for", async () => {
    const of = (models, more) =>
      compare(...models, past, { require: "no-worse", ...quiet, ...more });
    const result = await of([sound, overfit]);
    expect(result).toMatchObject({ verdict: "unknown", passed: false });
    expect([result.upper < 0, codesOf(result)]).toEqual([true, ["SEEN_ROWS remark"]]);
    expect(await of([overfit, sound])).toMatchObject({ verdict: "unknown" });
    expect(await of([sound, overfit], { keepSeenRows: true })).toMatchObject({
      verdict: "better",
      findings: [],
    });
  });
});
