// What each of `fit`'s presets derives and trains.
import { random, randomKey } from "@gbt/core";
import { importModel as loadModel, toXGBoost } from "@gbt/interop";
import { saveModel } from "@gbt/model";
import { defineObjective } from "@gbt/objectives";
import { predictMatrix } from "@gbt/predict";
import { describe, expect, test } from "vitest";
import {
  fresh,
  inClasses,
  odd,
  orders,
  quick,
  quiet,
  rows,
  treesOf,
  WORDS,
} from "../../../testing/orders.js";
import { evaluate, fit as fitTo, train, tune } from "./trainer.js";

describe("fit", () => {
  const drawn = (count, seed, make) =>
    Array.from({ length: count }, (_, row) =>
      make((name) => random(randomKey(seed, name), row), row),
    );

  test("still learns what a category's mean does not show", async () => {
    const slopes = (count, seed) =>
      drawn(count, seed, (u) => {
        const [code, x] = [Math.floor(70 * u("c")), 2 * u("x") - 1];
        return { c: `c${code}`, x, y: (code % 2 ? x : -x) + u("y") / 10 };
      });
    const model = await fitTo(slopes(4000, 0), { ...quick, eta: 0.2, folds: 2, rounds: 100 });
    expect((await evaluate(model, slopes(500, 1), quiet)).rmse).toBeLessThan(0.2);
  });

  test("takes no statistics from the future, and nor does tune put any in its settings", async () => {
    const series = drawn(600, 0, (u, row) => ({
      when: row,
      c: `c${Math.floor(row / 15)}`,
      y: row / 100 + u("y"),
    }));
    expect(
      (await fitTo(series, { ...quick, time: "when", rounds: 5 })).summary.settings.derive,
    ).toBeUndefined();
    expect((await tune(rows, { ...quick, trials: 1, rounds: 2 })).settings.derive).toBeUndefined();
  });

  test("is a plain model: reproduced by train, exported as sets, and trained on from", async () => {
    const model = await fitTo(rows, { ...quick, ignore: "note" });
    expect(model.summary.derived).toEqual(["statistics of shop"]);
    expect(
      treesOf(
        await train(rows, { target: "y", ...quiet, ignore: "note", ...model.summary.settings }),
      ),
    ).toEqual(treesOf(model));
    const known = fresh.filter(
      ({ shop }) => shop === null || model.schema.features[0].categories.includes(shop),
    );
    const copy = loadModel(toXGBoost(model, quiet));
    const asDays = known.map((row) => ({ ...row, at: Date.parse(row.at) / 864e5 }));
    expect(await predictMatrix(copy, asDays, quiet)).toEqual(
      await predictMatrix(model, known, quiet),
    );
    const longer = await train(rows, { initModel: model, rounds: 1, ...quiet });
    expect(await predictMatrix(longer, odd, { rounds: model.rounds, ...quiet })).toEqual(
      await predictMatrix(model, odd, quiet),
    );
  });

  test("suggests the other preset, and uses text where there is nothing else", async () => {
    const said = [];
    const { summary } = await fitTo(rows, {
      ...quick,
      rounds: 2,
      onWarning: (message) => said.push(message),
    });
    expect(summary.suggestion.message).toMatch(/free text in .*note.* dates in .*at/);
    expect(said).not.toContain(summary.suggestion.message);
    const reviews = rows.map(({ note }) => ({ note, y: note.includes("broken") }));
    const model = await fitTo(reviews, quick);
    expect([
      model.predict({ note: "it came Broken" }),
      model.predict({ note: "fine and new" }),
    ]).toEqual([true, false]);
    expect(treesOf(await train(reviews, { target: "y", ...model.summary.settings }))).toEqual(
      treesOf(model),
    );
  });

  test.each(["default", "best"])(
    "%s finds nothing in shuffled labels, held out or on new rows",
    async (preset) => {
      const noisy = (seed) =>
        orders(900, seed).map((row, at) => ({
          ...row,
          id: `${seed} ${at}`,
          y: random(randomKey(seed, "noise"), at),
        }));
      const model = await fitTo(noisy(2), {
        ...quick,
        eta: 0.1,
        preset,
        categorical: "id",
        text: "note",
      });
      const { score, baseline } = model.summary.scores.rmse;
      expect(score / baseline).toBeGreaterThan(0.995);
      expect(score / baseline).toBeLessThan(1.02);
      expect((await evaluate(model, noisy(3), quiet)).rmse / Math.sqrt(1 / 12)).toBeCloseTo(1, 1);
    },
  );
});

describe("the preset best", () => {
  const best = { ...quick, preset: "best" };

  test("beats the default, and does not flatter itself", async () => {
    const [model, plain] = await Promise.all([best, quick].map((options) => fitTo(rows, options)));
    const [ours, theirs] = await Promise.all(
      [model, plain].map((own) => evaluate(own, fresh, quiet)),
    );
    expect(ours.rmse).toBeLessThan(0.6 * theirs.rmse);
    const { scores, members, derived } = model.summary;
    expect(scores.rmse.score).toBeGreaterThan(ours.rmse);
    expect(members.reduce((sum, { weight }) => sum + weight, 0)).toBe(1);
    expect(derived).toEqual(
      expect.arrayContaining(["score of note", "hour of at", "statistics of shop"]),
    );
  });

  test("a linear member counts where the truth is linear", async () => {
    const linear = (some) =>
      some.map(({ x, z, idle }, at) => ({
        x,
        z,
        idle,
        y: 100 + 3 * x - 2 * z + idle + random(7, at) / 50,
      }));
    const model = await fitTo(linear(rows), best);
    expect(model.summary.members.at(-1)).toMatchObject({
      name: "linear score of 3 columns",
      weight: expect.closeTo(0.9, 0.5),
    });
    expect((await evaluate(model, linear(fresh))).rmse).toBeLessThan(0.015);
  });

  test("hands on the default's settings and the given ones, and no one member's", async () => {
    const options = { target: "y", folds: 2, threads: 1, rounds: 25, ...quiet };
    const names = ["eta", "lambda", "alpha", "maxDepth", "colsampleBynode", "maxBin"];
    const handedOn = ({ parameters }) => ({
      ...Object.fromEntries(names.map((name) => [name, parameters[name]])),
      extraTrees: parameters.extraTrees ?? false,
      colsampleBytree: parameters.colsampleBytree ?? 1,
      maxLeaves: parameters.maxLeaves ?? 0,
    });
    const plain = await fitTo(rows, { ...options, alpha: 0.5 });
    const first = await fitTo(rows, { ...options, alpha: 0.5, preset: "best" });
    const second = await fitTo(fresh, { ...options, preset: "best", initModel: first });
    expect(second.summary.members.length).toBeGreaterThan(2);
    expect([first, second].map(handedOn)).toEqual([plain, plain].map(handedOn));
  });

  test("finds what only two columns together show", async () => {
    const crossed = (count, seed) =>
      Array.from({ length: count }, (_, row) => {
        const [a, b] = ["a", "b"].map((name) => Math.floor(3 * random(randomKey(seed, name), row)));
        return { a: `a${a}`, b: `b${b}`, y: ((a + b) % 3) + 0.5 };
      });
    const { members, scores } = (await fitTo(crossed(300, 0), best)).summary;
    // A sum of the columns' own effects is no better than the baseline.
    for (const { alone } of members.filter(({ rounds }) => rounds))
      expect(alone).toBeLessThan(scores.rmse.baseline / 4);
  });

  test("keeps a monotone constraint", async () => {
    const model = await fitTo(rows, { ...best, rounds: 15, monotoneConstraints: { x: -1, at: 1 } });
    for (const row of fresh.slice(0, 30)) {
      const along = (name, values) =>
        values.map((value) => model.predict({ ...row, [name]: value }));
      const [falling, rising] = [
        along("x", [0, 0.3, 0.6, 1]),
        along("at", ["2024-06-01T20:00", "2024-06-02T03:00", "2025-06-02T03:00"]),
      ];
      expect([falling, rising]).toEqual([
        falling.toSorted((a, b) => b - a),
        rising.toSorted((a, b) => a - b),
      ]);
    }
  });

  const squared = defineObjective({ loss: (margin, y) => (margin - y) ** 2 / 2 });
  test.each([
    ["time order", rows, { time: "at" }],
    ["a validation set", rows, { valid: fresh, folds: undefined }],
    ["groups", rows, { group: "town", objective: "reg:squarederror" }],
    ["weights", rows, { weight: "z" }],
    ["a user's objective", rows, { objective: squared }],
    ["quantiles", rows, { objective: "reg:quantileerror", quantileAlpha: [0.2, 0.8] }],
    ["a link", rows.map((row) => ({ ...row, y: Math.exp(row.y / 3) })), { objective: "reg:gamma" }],
    [
      "a ranking",
      rows.map((row) => ({ ...row, y: Math.max(0, Math.floor(row.y)) })),
      { group: "town" },
    ],
    ["a threshold", inClasses(rows, 2), { threshold: "f1", classWeight: "balanced" }],
    ["exact", rows, { treeMethod: "exact" }],
    ["a time limit", rows, { timeLimit: 600 }],
  ])("works with %s", async (_, data, options) => {
    const model = await fitTo(data, { ...best, rounds: 12, ...options });
    const { score, baseline } = Object.values(model.summary.scores).at(-1);
    expect(
      model.summary.task === "ranking" ? (1 - score) / (1 - baseline) : score / baseline,
    ).toBeLessThan(0.8);
    expect(model.summary.members.length).toBeGreaterThanOrEqual(3);
    expect(loadModel(saveModel(model))).toEqual(model);
  });

  test("out of time it gives one model, and asked to stop, the members so far", async () => {
    const hurried = await fitTo(rows, { ...best, timeLimit: 1e-6 });
    expect(hurried.summary).toMatchObject({
      ending: "time",
      derived: expect.arrayContaining(["score of note"]),
    });
    const stopped = await fitTo(rows, { ...best, onProgress: ({ done }) => done > 3 && "stop" });
    expect([
      stopped.summary.ending,
      stopped.summary.members.filter(({ rounds }) => rounds).length,
    ]).toEqual(["time", 1]);
  });

  test("refuses DART, and another preset", async () => {
    await expect(fitTo(rows, { ...best, rateDrop: 0.1 })).rejects.toThrow("DART");
    await expect(fitTo(rows, { ...quick, preset: "bets" })).rejects.toThrow('"best"');
  });
});

describe("best, on many categories of two words", () => {
  const titled = rows.map(({ x }, at) => {
    const [first, second] = [at % 13, (at >> 2) % 11];
    return { title: `${WORDS[first]} ${WORDS[second]}`, x, y: 4 * +(first === 0) + x };
  });
  const options = { ...quick, preset: "best", rounds: 15, split: "plain" };

  test("scores a new one by its words", async () => {
    const model = await fitTo(titled, options);
    const of = (title) => model.predict({ title, x: 0.5 });
    expect(of("red new") - of("blue new")).toBeGreaterThan(2);
  });

  test("still refuses those that spell out the label", async () => {
    const leaking = [...titled, ...titled].map(({ title, x }, at) => ({
      title,
      x: x + at,
      y: title < "g" ? "early" : "late",
    }));
    await expect(fitTo(leaking, options)).rejects.toThrow('"title" alone spells out');
  });
});
