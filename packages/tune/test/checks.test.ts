// Tables on which a held-out score would mislead.

import { DMatrix } from "@gbt/dmatrix";
import { readTable } from "@gbt/io";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import { crossValidate, evaluate, fit as fitTo, train, tune } from "./trainer.js";

const quiet = { onWarning() {}, threads: 1 };
const trap = (name) => readTable(new URL(`fixtures/${name}.csv`, import.meta.url));
const churn = await readTable(new URL("../../../examples/churn.csv", import.meta.url));
const fitTrap = async (name, options) => fitTo(await trap(name), { ...quiet, ...options });
const summaryOf = async (data, options) =>
  (await fitTo(data, { target: "y", eta: 0.3, ...quiet, ...options })).summary;
const codesOf = ({ findings }) => findings.map(({ code }) => code);
const namesOf = ({ schema }) => schema.features.map(({ name }) => name);
const day = (count) => new Date(Date.UTC(2020, 0, 1 + count));
/** A label that depends noisily on two features. */
const noisy = (draw) => {
  const [a, b] = [draw(), draw()];
  return { a, b, y: a + b + draw.bell() / 4 };
};

describe("identifiers", () => {
  test("a row id is left out, and train can do the same", async () => {
    const model = await fitTrap("row-id", { target: "kind" });
    expect(model.summary.findings).toMatchObject([
      { code: "IDENTIFIER", kind: "action", columns: ["id"], options: ["features", "numeric"] },
    ]);
    const { error } = await evaluate(model, await trap("row-id.new"), { metrics: "error" });
    expect(error).toBeCloseTo(model.summary.scores.error.score, 1);
    const again = await train(await trap("row-id"), { target: "kind", ...model.summary.settings });
    expect(again.trees).toEqual(model.trees);
  });

  test.each([
    ["PassengerId", {}, false],
    ["order no.", {}, false],
    ["id_cliente", {}, false],
    ["row_key", {}, false],
    ["paid", {}, true],
    ["no_of_visits", {}, true],
    ["id", { features: ["a", "id", "b"] }, true],
    ["id", { numeric: "id" }, true],
    ["id", { monotoneConstraints: [0, 1, 0] }, true],
  ])("%s with %j is kept: %s", async (name, options, kept) => {
    const rows = drawn(60, (draw, row) => ({ [name]: (row * 37) % 61, ...noisy(draw) }));
    expect(
      namesOf(await fitTo(rows, { target: "y", rounds: 2, ...quiet, ...options })).includes(name),
    ).toBe(kept);
  });

  test("a listed column of distinct text is kept", async () => {
    const rows = drawn(60, (draw, row) => ({ name: `n${row}`, ...noisy(draw) }));
    expect(codesOf(await summaryOf(rows))).toEqual(["COLUMN_LEFT_OUT"]);
    expect(namesOf(await train(rows, { target: "y", features: ["b", "name"] }))).toEqual([
      "b",
      "name",
    ]);
  });

  test("the finer of two keeps its rows together, a placeholder aside, and one that stays is pointed out", async () => {
    const rows = drawn(600, (draw, row) => ({
      doctor_id: (row * 7) % 23,
      patient_id: row < 100 ? "unknown" : `p${row % 100}`,
      ...noisy(draw),
    }));
    const options = { target: "y", rounds: 5, ...quiet };
    const { findings, predictions } = await crossValidate(rows, {
      ...options,
      ignore: ["doctor_id", "patient_id"],
    });
    expect(findings.map(({ kind, columns }) => [kind, ...columns])).toEqual([
      ["action", "patient_id"],
      ["remark", "doctor_id"],
    ]);
    expect(predictions.fold.slice(200)).toEqual(predictions.fold.slice(100, 500));
    const kept = await crossValidate(
      rows.slice(100).map(({ doctor_id: _, ...row }) => row),
      options,
    );
    expect(kept.findings).toMatchObject([
      { code: "REPEATED_IDENTIFIER", kind: "remark", options: ["group", "objective"] },
    ]);
  });

  test("the rows of one that was left out and repeats share a fold", async () => {
    // A customer's height gives the customer away, and the label is random.
    const customers = drawn(60, (draw, id) => ({ customer_id: id, height: draw(), y: draw() }));
    const rows = drawn(300, (draw, row) => ({ ...customers[row % 60], visit: draw() }));
    const options = { target: "y", ignore: "customer_id", rounds: 30, ...quiet };
    const { predictions, scores, ...result } = await crossValidate(rows, options);
    expect([result.split, ...codesOf(result)]).toEqual([
      "grouped",
      "REPEATED_IDENTIFIER",
      "NO_BETTER_THAN_BASELINE",
    ]);
    expect(predictions.fold.slice(60)).toEqual(predictions.fold.slice(0, -60));
    const plain = await crossValidate(rows, { ...options, split: "plain" });
    expect(plain.scores.rmse.score).toBeLessThan(0.8 * scores.rmse.baseline);
  });
});

describe("copies", () => {
  test("share a fold, so random labels score as the baseline does", async () => {
    const { summary } = await fitTrap("duplicates", { target: "y" });
    expect(summary.findings[0]).toMatchObject({
      code: "REPEATED_ROWS",
      message: expect.stringMatching(/^100 of the 150/),
    });
    expect(summary.scores.error.score).toBeCloseTo(summary.scores.error.baseline, 1);
  });

  test("are found under different ids, and in a matrix", async () => {
    const once = drawn(80, (draw) => ({ a: draw(), b: draw(), y: draw() }));
    const rows = [...once, ...once].map((row, at) => ({ ...row, id: (at * 37) % 163 }));
    expect(codesOf(await summaryOf(rows))).toEqual([
      "IDENTIFIER",
      "REPEATED_ROWS",
      "NO_BETTER_THAN_BASELINE",
    ]);
    expect(
      codesOf(
        await summaryOf(DMatrix.fromTable(rows, { target: "y", ignore: "id" }), {
          target: undefined,
        }),
      ),
    ).toContain("REPEATED_ROWS");
  });
});

describe("copies of rows with few values", () => {
  const person = (draw) => ({
    age: 20 + Math.floor(60 * draw()),
    sex: draw() < 0.5,
    region: `r${Math.floor(4 * draw())}`,
    plan: `p${Math.floor(3 * draw())}`,
  });

  test("are found where one class was oversampled", async () => {
    const rows = drawn(1000, (draw) => ({ ...person(draw), y: draw() < 0.1 })).flatMap((row) =>
      Array(row.y ? 9 : 1).fill(row),
    );
    const summary = await summaryOf(rows, { metrics: "auc" });
    expect([codesOf(summary)[0], summary.scores.auc.score < 0.6]).toEqual(["REPEATED_ROWS", true]);
  });

  test.each([
    [
      "rare flags",
      (draw) => Object.fromEntries([..."abcdefghijkl"].map((name) => [name, +(draw() < 0.06)])),
    ],
    [
      "a shop and its size",
      (draw) =>
        ((shop) => ({ a: shop % 2, shop: `s${shop}`, size: 100 + 7 * shop }))(
          Math.floor(50 * draw()),
        ),
    ],
  ])("are not seen in %s", async (_, make) => {
    const rows = drawn(3000, (draw) =>
      ((row) => ({ ...row, y: draw() < 0.2 + 0.6 * row.a }))(make(draw)),
    );
    expect((await summaryOf(rows)).findings).toEqual([]);
  });
});

test("rows of valid that are also trained on are pointed out", async () => {
  const rows = drawn(120, noisy);
  const { findings } = await summaryOf(rows.slice(0, 100), { valid: rows.slice(70) });
  expect(findings).toMatchObject([
    { code: "REPEATED_ROWS", kind: "remark", message: expect.stringMatching(/^30 of the 50 rows/) },
  ]);
});

describe("time", () => {
  test("rows in the order of a date get folds in time, unless split says otherwise", async () => {
    const [{ summary }, plain] = await Promise.all(
      [{}, { split: "plain" }].map((more) => fitTrap("time-order", { target: "level", ...more })),
    );
    expect([summary.split, summary.findings[0].columns, summary.findings[0].options]).toEqual([
      "time",
      ["day"],
      ["split"],
    ]);
    expect(summary.scores.rmse.score).toBeCloseTo(3.9, 1);
    expect([plain.summary.split, plain.summary.findings]).toEqual(["plain", []]);
  });

  test.each([
    ["a counter", "step", (row) => row, {}, "time"],
    ["a counter of any name", "batch", (row) => 100 + 5 * row, {}, "time"],
    ["years that repeat", "year", (row) => 2000 + (row >> 4), {}, "time"],
    ["the newest first", "when", (row) => day(-row), {}, "time"],
    ["one series after another", "when", (row) => day(row % 40), {}, "time"],
    ["dates with gaps", "when", (row) => (row % 30 === 3 ? null : day(row)), {}, "time"],
    ["an ignored date", "when", day, { ignore: "when" }, "time"],
    ["short series one after another", "when", (row) => day(row % 6), {}, "time"],
    ["Unix seconds", "logged", (row) => 1.7e9 + 1000 * row * row, {}, "time"],
    ["dates as digits", "ymd", (row) => 20200101 + 100 * (row >> 4) + (row % 16), {}, "time"],
    ["the points of a curve", "x", (row) => row, {}, "plain"],
    ["shuffled dates", "when", (row) => day((row * 37) % 121), {}, "plain"],
    ["times of day that go round", "dep_time", (row) => 500 + 40 * (row % 40), {}, "plain"],
    ["a clock that goes round", "time", (row) => `${row % 24}:15`, {}, "plain"],
    ["hours that go round", "hour", (row) => row % 24, {}, "plain"],
    ["a table sorted by age", "age", (row) => 20 + (row >> 2), {}, "plain"],
  ])("%s", async (_, name, make, options, split) => {
    const rows = drawn(120, (draw, row) => ({ [name]: make(row), ...noisy(draw) }));
    expect((await summaryOf(rows, { rounds: 3, ...options })).split).toBe(split);
  });

  test("a counter under which the class changes once is scored on the change", async () => {
    const summary = await summaryOf(
      drawn(90, (draw, step) => ({ step, a: draw(), y: step < 45 ? "ash" : "elm" })),
    );
    expect([summary.split, summary.scores.error.score]).toEqual(["time", 0.2]);
  });

  test("a gap alone does not turn a table that has its newest rows first", async () => {
    const rows = drawn(120, (draw, row) => ({ when: day(-row), ...noisy(draw) }));
    const { predictions } = await crossValidate(rows, { target: "y", gap: 3, rounds: 2, ...quiet });
    expect([predictions.fold[0], predictions.fold[119]]).toEqual([5, null]);
  });

  test("a class that comes only at the end is refused for that reason", () =>
    expect(
      summaryOf(drawn(100, (draw, step) => ({ step, a: draw(), y: step > 90 }))),
    ).rejects.toMatchObject({ columns: ["step", "y"], options: ["split", "ignore"] }));

  test("a column that is no feature can order the folds", async () => {
    const model = await fitTo(churn, {
      target: "status",
      ignore: ["cancel_reason", "snapshot"],
      time: "snapshot",
      ...quiet,
    });
    expect([model.summary.split, namesOf(model).includes("snapshot")]).toEqual(["time", false]);
  });
});

describe("groups", () => {
  test("a constant feature ranks as the baseline does", async () => {
    const { summary } = await fitTrap("rank-ties", { target: "clicked", group: "query" });
    expect(summary.scores["ndcg@32"].score).toBe(summary.scores["ndcg@32"].baseline);
    expect(summary.scores["ndcg@32"].score).toBeLessThan(0.5);
  });

  test("those with nothing to rank are not scored", async () => {
    const rows = drawn(200, (draw, row) => ({
      query: row >> 2,
      x: draw(),
      y: +(row < 80 && row % 4 === 0),
    }));
    const options = { target: "y", group: "query", objective: "rank:ndcg", rounds: 3, ...quiet };
    const { predictions, scores, findings } = await crossValidate(rows, options);
    expect(predictions.fold.map((fold) => fold !== null)).toEqual(rows.map((_, row) => row < 80));
    expect(scores["ndcg@32"].baseline).toBeCloseTo(
      [2, 3, 4, 5].reduce((sum, place) => sum + 1 / Math.log2(place) / 4, 0),
      9,
    );
    expect(findings[0].message).toMatch(/^In 30 of the 50 groups/);
  });

  test("prices are ranked in grouped folds, with a word on how to ask for regression", async () => {
    const model = await fitTrap("group-regression", { target: "price", group: "street" });
    expect(model.summary).toMatchObject({
      task: "ranking",
      split: "grouped",
      scores: { concordance: { baseline: 0.5 } },
    });
    expect(model.summary.findings[0]).toMatchObject({
      code: "DOUBTFUL_TASK",
      message: expect.stringContaining("objective reg:squarederror"),
    });
    expect((await evaluate(model, await trap("group-regression"))).concordance).toBeGreaterThan(
      0.9,
    );
  });

  test("a label that is the group's own is classified in grouped folds", async () => {
    const { summary } = await fitTrap("grouped-classes", { target: "churn", group: "customer" });
    expect(summary).toMatchObject({ task: "classification", split: "grouped" });
  });

  test.each([fitTo, train])("labels that are all the same are refused: %o", async (run) => {
    const more = run === train && { objective: "rank:ndcg" };
    await expect(
      run(await trap("rank-nothing"), { target: "rel", group: "query", ...more }),
    ).rejects.toThrow("are all the same");
  });
});

describe("labels", () => {
  test("0 and 1 are stratified as words are", async () => {
    const [digits, words] = await Promise.all(
      ["unstratified", "unstratified.words"].map((name) =>
        fitTrap(name, { target: "y", metrics: "auc" }),
      ),
    );
    expect(digits.summary).toMatchObject({ split: "stratified", scores: words.summary.scores });
  });

  test("one rare code does not change the task", async () => {
    expect((await fitTrap("rare-code", { target: "status" })).classes).toEqual([
      100, 200, 404, 500,
    ]);
  });

  test("counts or classes must be named", async () => {
    await expect(fitTrap("counts-as-classes", { target: "claims" })).rejects.toThrow(
      /count:poisson.*multi:softprob/,
    );
  });

  test("rows of a class that no fold learns count as errors", async () => {
    const { summary } = await fitTrap("single-row-classes", { target: "job", eta: 0.3 });
    expect(summary.scores.merror.score).toBeGreaterThanOrEqual(0.2);
    expect(summary.findings).toMatchObject([
      { code: "RARE_CLASSES", message: expect.stringMatching(/^For 40 held-out rows/) },
    ]);
  });

  test("a large table with few rows of a class is scored on every fold", async () => {
    const rows = drawn(10_100, (draw, row) => ({ a: draw(), y: row % 3000 === 7 }));
    expect((await summaryOf(rows, { rounds: 1 })).scoredRows).toBe(10_100);
  });

  test("names are no target", async () => {
    await expect(fitTrap("target-of-names", { target: "name" })).rejects.toThrow(
      'Every label in "name" is different',
    );
  });

  test("the rarer class is the positive one", async () => {
    const options = { target: "status", ignore: "cancel_reason", metrics: "aucpr", ...quiet };
    const { summary } = await fitTo(churn, options);
    expect([summary.positiveClass, summary.scores.aucpr.score]).toEqual([
      "churned",
      expect.closeTo(0.16, 1),
    ]);
    expect(
      (await fitTo(churn, { ...options, positiveClass: "stayed" })).summary.scores.aucpr.score,
    ).toBeGreaterThan(0.9);
  });
});

describe("the baseline", () => {
  test("is the best constant added to the offset", async () => {
    const options = {
      target: "events",
      objective: "count:poisson",
      baseMargin: "log_days",
      rounds: 1,
    };
    const table = await trap("offset-baseline");
    const { scores, predictions } = await crossValidate(table, { ...options, ...quiet });
    const rows = predictions.fold.map((fold, row) => ({
      fold,
      events: table.column("events").number(row),
      days: Math.exp(table.column("log_days").number(row)),
    }));
    const total = (some, of) => some.reduce((sum, row) => sum + of(row), 0);
    const logFactorial = (n) => (n > 1 ? Math.log(n) + logFactorial(n - 1) : 0);
    const losses = [1, 2, 3, 4, 5].map((fold) => {
      const [own, others] = [true, false].map((wanted) =>
        rows.filter((row) => (row.fold === fold) === wanted),
      );
      const rate = total(others, ({ events }) => events) / total(others, ({ days }) => days);
      return (
        total(
          own,
          ({ events, days }) => rate * days - events * Math.log(rate * days) + logFactorial(events),
        ) / own.length
      );
    });
    expect(scores["poisson-nloglik"].baseline).toBeCloseTo(total(losses, (loss) => loss) / 5, 3);
    expect(scores["poisson-nloglik"].baseline).toBeCloseTo(1.37, 2);
  });

  test("is found under a robust loss far from its offset", async () => {
    const rows = drawn(100, (draw) =>
      ((start) => ({ a: draw(), start, y: 500 + start + draw.bell() }))(10 * draw()),
    );
    const { scores } = await crossValidate(rows, {
      target: "y",
      baseMargin: "start",
      objective: "reg:pseudohubererror",
      rounds: 1,
      ...quiet,
    });
    expect(scores.mphe.baseline).toBeLessThan(0.5);
  });

  test.each(["auc", "aucpr", "logloss"])(
    "is not beaten by chance on one held-out part, by %s",
    async (metrics) => {
      const rows = drawn(2500, (draw) => ({ a: draw(), b: draw(), y: draw() < 0.05 }));
      expect(
        codesOf(await summaryOf(rows.slice(600), { valid: rows.slice(0, 600), metrics })),
      ).toEqual(["NO_BETTER_THAN_BASELINE"]);
    },
  );

  test("is not beaten on noise, and each command says so", async () => {
    const [table, heard] = [await trap("noise"), []];
    const options = { target: "y", threads: 1, onWarning: (_, { code }) => heard.push(code) };
    const results = [
      (await fitTo(table, options)).summary,
      await crossValidate(table, options),
      await tune(table, { ...options, trials: 2 }),
    ];
    expect([results.flatMap(codesOf), heard]).toEqual(
      Array(2).fill(Array(3).fill("NO_BETTER_THAN_BASELINE")),
    );
  });
});

describe("leaks", () => {
  test("a column that spells out the label is refused, unless it is vouched for", async () => {
    await expect(fitTo(churn, { target: "status", ...quiet })).rejects.toMatchObject({
      columns: ["cancel_reason", "status"],
      options: ["ignore", "features"],
    });
    const summary = await summaryOf(churn, {
      target: "status",
      features: ["tenure", "cancel_reason"],
    });
    expect([summary.scores.error.score, codesOf(summary)]).toEqual([0, ["TIME_ORDER"]]);
  });

  const classed = ({ y }) => (y > 1.3 ? "left" : "stayed");
  const withColumn = (labelOf, make) =>
    drawn(200, (draw) => {
      const row = noisy(draw);
      return { ...row, y: labelOf(row), extra: make(labelOf(row), row, draw) };
    });
  test.each([
    ["a recoding", classed, (y) => +(y === "left")],
    [
      "an amount that is zero for one class",
      classed,
      (y, _, draw) => (y === "left" ? 1 + draw() : 0),
    ],
    [
      "a date that is empty for one class",
      classed,
      (y, _, draw) => (y === "left" ? day(Math.floor(300 * draw())) : null),
    ],
    [
      "categories within three classes",
      ({ y }) => `c${Math.round(2 * y) % 3}`,
      (y, _, draw) => y + Math.floor(3 * draw()),
    ],
    ["the label in cents", ({ y }) => y, (y) => Math.round(1000 * y)],
    ["the label's logarithm", ({ y }) => y + 5, (y) => -Math.log(y)],
  ])("%s is refused", (_, labelOf, make) =>
    expect(summaryOf(withColumn(labelOf, make))).rejects.toThrow('"extra" alone spells out "y"'),
  );

  test.each([
    ["a measurement that the class was cut from", classed, (_, { y }) => y, ["POSSIBLE_LEAK"]],
    [
      "a measurement that three classes were cut from",
      ({ y }) => ["low", "mid", "high"][(y > 0.8) + (y > 1.2)],
      (_, { y }) => y,
      ["POSSIBLE_LEAK"],
    ],
    [
      "a copy with a slip",
      ({ y }) => y,
      (y, _, draw) => (draw() < 0.01 ? 9 : 100 * y),
      ["POSSIBLE_LEAK"],
    ],
    [
      "a copy with many empty cells",
      classed,
      (y, _, draw) => (draw() < 0.2 ? null : y),
      ["POSSIBLE_LEAK"],
    ],
    ["a column that predicts well", classed, (y, _, draw) => (draw() < 0.9 ? y : "stayed"), []],
    ["a close estimate", ({ y }) => y, (y, _, draw) => y + draw.bell() / 50, []],
  ])("%s is not", async (_, labelOf, make, codes) => {
    expect(codesOf(await summaryOf(withColumn(labelOf, make)))).toEqual(codes);
  });

  test("nor are the measurements of a few things that each have two rows", async () => {
    const things = drawn(15, noisy);
    expect((await summaryOf([...things, ...things])).folds).toBe(5);
  });

  test("nor is the only column", async () => {
    const rows = withColumn(classed, (y) => y).map(({ extra, y }) => ({ extra, y }));
    expect((await summaryOf(rows)).findings).toEqual([]);
  });
});

test("no check fires where labels depend noisily on several features", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.integer({ min: 200, max: 900 }),
      fc.constantFrom(0, 2, 3),
      fc.constantFrom(3, 10, 1e6),
      async (seed, size, classes, levels) => {
        const rows = drawn(
          size,
          (draw) => {
            const [a, b, c] = [0, 1, 2].map(() => Math.floor(levels * draw()) / levels);
            const colour = ["red", "green", "blue"][Math.floor(3 * draw())];
            const signal = 2 * a + 2 * b - c + (colour === "red") + draw.bell() / 2;
            const y = classes
              ? `c${Math.max(0, Math.min(classes - 1, Math.floor(signal - 1.6 + classes / 2)))}`
              : signal;
            return { a, b, c, colour, y };
          },
          seed,
        );
        expect((await summaryOf(rows)).findings).toEqual([]);
      },
    ),
    { numRuns: 25, seed: 14 },
  ));
