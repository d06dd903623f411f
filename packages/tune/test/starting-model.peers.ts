import { importModel as loadModel, toXGBoost } from "@gbt/interop";
import { saveModel } from "@gbt/model";
import { predictMatrix } from "@gbt/predict";
import { describe, expect, test } from "vitest";
import { month, orders } from "../../../testing/stores.js";
import { compare, crossValidate, evaluate, fit as fitTo, train, tune } from "./trainer.js";

const quiet = { onWarning() {} };
const quick = { eta: 0.3, folds: 3, threads: 1, ...quiet };
const [first, later, fresh] = [month(600, false), month(600, true), month(3000, true, 9)];
const start = await fitTo(first, { target: "y", ...quick, maxDepth: 2, lambda: 3 });
const rmse = async (model, rows) =>
  (await evaluate(model, rows, { metrics: "rmse", ...quiet })).rmse;
const codes = ({ findings }) => findings.map(({ code, kind }) => `${kind} ${code}`);
const treesOf = (model) => loadModel(saveModel(model)).trees;
const classes = (rows) => rows.map((row) => ({ ...row, y: row.y > 330 ? "busy" : "calm" }));

test("after new stores and a new level, fit goes on to within 5% of a fresh model", async () => {
  const options = { target: "y", threads: 1, ...quiet };
  const [before, after] = [month(1500, false), month(1500, true)];
  const continued = await fitTo(after, { ...options, initModel: await fitTo(before, options) });
  const losses = [await rmse(continued, fresh), await rmse(await fitTo(after, options), fresh)];
  console.log(`RMSE ${losses[0]} continued, and ${losses[1]} afresh.`);
  expect(losses[0]).toBeLessThan(1.05 * losses[1]);
  expect(continued.summary.scores.rmse.score / losses[0]).toBeCloseTo(1, 1);
}, 60_000);

test("fit takes the model's settings, scores it too, and train reproduces the result", async () => {
  const model = await fitTo(later, { initModel: start, folds: 3, subsample: 0.6, ...quiet });
  const { settings, scores } = model.summary;
  expect(settings).toMatchObject({ eta: 0.3, maxDepth: 2, lambda: 3, subsample: 0.6 });
  expect(model.rounds).toBe(start.rounds + settings.rounds);
  expect(scores.rmse.start / (await rmse(start, later))).toBeCloseTo(1, 2);
  expect(model.history.at(-1).scores[start.rounds - 1]).toBe(scores.rmse.start);
  expect(treesOf(await train(later, { ...settings, initModel: start, ...quiet }))).toEqual(
    treesOf(model),
  );
});

test("the bytes are the same under a time limit that is ample", async () => {
  const options = { initModel: start, folds: 3, threads: 1, ...quiet };
  const [timed, untimed] = [
    await fitTo(later, { ...options, timeLimit: 1000 }),
    await fitTo(later, options),
  ];
  expect(saveModel(timed)).toBe(saveModel(untimed));
});

test("with noise for labels and true ones to validate on, the starting model comes back", async () => {
  const noise = later.map((row, at) => ({ ...row, more: at % 2, y: (at * 7919) % 1000 }));
  const valid = month(300, false, 4).map((row) => ({ ...row, more: 0 }));
  for (const preset of ["default", "best"]) {
    const model = await fitTo(noise, { initModel: start, valid, preset, ...quiet });
    const { history: _, bestRound: __, ...saved } = JSON.parse(saveModel(model));
    expect(JSON.parse(saveModel(start))).toMatchObject(saved);
    expect([model.summary.settings.rounds, codes(model.summary)]).toEqual([
      0,
      ["action NO_BETTER_THAN_START"],
    ]);
    expect(model.summary.scores.rmse.score).toBeCloseTo(await rmse(start, valid), 4);
  }
});

test("each fold of crossValidate is train from the model, with categories that only it knows", async () => {
  const rows = later.map((row, at) => ({ ...row, part: row.store === "a" ? 0 : at % 2 }));
  const options = { initModel: start, rounds: 5, ...quiet };
  const { predictions } = await crossValidate(rows, { ...options, foldColumn: "part" });
  const [scored, trained] = [0, 1].map((part) => rows.filter((row) => row.part === part));
  const expected = await predictMatrix(
    await train(trained, { ...options, ignore: "part" }),
    scored,
  );
  expect(predictions.values.filter((_, row) => rows[row].part === 0)).toEqual(expected);
});

test("tune starts from the model's settings, and says if nothing beats it", async () => {
  const result = await tune(later, { initModel: start, trials: 2, folds: 2, ...quiet });
  expect(result.trials[0].settings).toMatchObject({ maxDepth: 2, lambda: 3 });
  expect(result.scores.rmse.score).toBeLessThan(result.scores.rmse.start / 3);
  const worse = await tune(later, {
    initModel: start,
    trials: 1,
    valid: month(200, false, 3),
    ...quiet,
  });
  expect(codes(worse)).toEqual(["remark NO_BETTER_THAN_START"]);
});

describe("the model's decisions", () => {
  test("its classes, threshold and output stay, and follow another positive class", async () => {
    const options = { target: "y", ...quick, positiveClass: "calm", threshold: 0.25 };
    const initModel = await fitTo(classes(first), options);
    const model = await fitTo(classes(later), { initModel, ...quick });
    expect([model.threshold, model.summary.positiveClass, model.predict(later[0])]).toEqual([
      0.25,
      "calm",
      classes(later)[0].y,
    ]);
    const { f1 } = await evaluate(initModel, classes(later), { metrics: "f1", ...quiet });
    expect(model.summary.scores.f1.start).toBeCloseTo(f1, 2);
    const flipped = await fitTo(classes(later), { initModel, ...quick, positiveClass: "busy" });
    expect(flipped.threshold).toBe(0.75);
    const odd = classes(later).with(9, { ...later[9], y: "shut" });
    await expect(fitTo(odd, { initModel, ...quick })).rejects.toThrow('"shut"');
  });

  test("its intervals are placed again, and hold", async () => {
    const initModel = await fitTo(first, { target: "y", ...quick, interval: 0.8 });
    const model = await fitTo(month(2000, true), { initModel, ...quick });
    const bounds = await predictMatrix(model, fresh, { output: "interval" });
    const inside = fresh.filter(
      ({ y }, row) => y >= bounds[3 * row + 1] && y <= bounds[3 * row + 2],
    );
    expect(inside.length / fresh.length).toBeCloseTo(0.8, 1);
  });
});

describe("rows that the model has seen", () => {
  const byStore = (rows) => rows.toSorted((a, b) => a.store.localeCompare(b.store));
  const scored = async (rows, initModel = start, more = {}) => {
    const result = await crossValidate(rows, { initModel, rounds: 1, ...quick, ...more });
    const seen = codes(result).filter((code) => code.endsWith("SEEN_ROWS"));
    return [seen, rows.filter((_, row) => result.predictions.fold[row] !== null)];
  };

  test("are trained on but not scored, wherever their stretch lies and whatever is added to them", async () => {
    expect(await scored(later)).toEqual([[], later]);
    expect(await scored([...first, ...later])).toEqual([["action SEEN_ROWS"], later]);
    expect(await scored([...later, ...first])).toEqual([["action SEEN_ROWS"], later]);
    expect(await scored([...first.slice(205), ...later])).toEqual([["action SEEN_ROWS"], later]);
    const wider = [...first, ...later].map((row, at) => ({ ...row, more: at % 3 }));
    expect((await scored(wider))[1]).toEqual(wider.slice(600));
  });

  test("are remembered from month to month", async () => {
    const second = loadModel(saveModel(await fitTo(later, { initModel: start, ...quick })));
    const next = month(100, true, 7);
    expect((await scored([...first, ...later, ...next], second))[1]).toEqual(next);
  });

  test("are not scored where a correction hides the last of them", async () => {
    const corrected = first.map((row, at) => (at > 520 && at % 9 === 0 ? { ...row, y: 1 } : row));
    expect((await scored([...corrected, ...later]))[1]).toEqual(later);
  });

  test("are refused where they cannot be told apart, or too few others remain", async () => {
    const mixed = first.flatMap((row, at) =>
      at % 40 === 39 ? [row, later[at], later[at - 1], later[at - 2]] : row,
    );
    const sorted = await fitTo(byStore(first), { target: "y", ...quick });
    await expect(scored(first)).rejects.toThrow(/trained on these rows.*keepSeenRows/);
    await expect(scored([...first, ...later.slice(0, 9)])).rejects.toThrow("all but 9");
    await expect(scored(mixed)).rejects.toThrow(/mixed in.*foldColumn/);
    await expect(scored(byStore([...first, ...later]), sorted)).rejects.toThrow("mixed in");
  });

  test("get a remark where the user has them scored", async () => {
    const all = [...first, ...later];
    expect(await scored(all, start, { keepSeenRows: true })).toEqual([["remark SEEN_ROWS"], all]);
    const { summary } = await fitTo(later, { initModel: start, valid: first, ...quiet });
    expect(codes(summary)).toContain("remark SEEN_ROWS");
    const alone = crossValidate(first, { target: "y", keepSeenRows: true });
    await expect(alone).rejects.toThrow("no use without");
  });

  describe("in a series", async () => {
    const dayOf = (day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10);
    const dated = (rows, from, name = dayOf) =>
      rows.map((row, at) => ({ ...row, day: name(from + Math.floor(at / 20)) }));
    const fitted = async (rows) =>
      loadModel(saveModel(await fitTo(rows, { target: "y", time: "day", ...quick })));
    const [past, next] = [dated(first, 0), dated(later, 30)];
    const initModel = await fitted(byStore(past));
    const shuffled = [...past, ...next].sort((a, b) => a.price - b.price);
    const plain = { split: "plain" };

    test("are told by their dates, in any order", async () => {
      for (const rows of [byStore([...past, ...next]), shuffled])
        expect(await scored(rows, initModel, plain)).toEqual([
          ["action SEEN_ROWS"],
          rows.filter((row) => next.includes(row)),
        ]);
      const fresher = await train(dated(month(300, true, 5), 30), {
        initModel,
        rounds: 9,
        ...quiet,
      });
      const [all, own] = await Promise.all(
        [shuffled, next].map((rows) => compare(initModel, fresher, rows, quiet)),
      );
      expect([all.rows, all.difference]).toEqual([600, expect.closeTo(own.difference, 9)]);
    });

    test("leave new rows that are still scored in time, and compared by the day", async () => {
      const rows = next.toSorted((a, b) => a.price - b.price);
      const model = await fitTo(rows, { initModel, ...quick });
      expect(model.summary.split).toBe("time");
      const coming = dated(month(400, true, 6), 60);
      const [found, named, single] = await Promise.all(
        [{}, { group: "day" }, { independentRows: true }].map((more) =>
          compare(initModel, model, coming, { ...more, ...quiet }),
        ),
      );
      expect([found.observations, found.lower, single.observations]).toEqual([
        20,
        named.lower,
        400,
      ]);
    });

    test("are not other rows of the same days, nor of numbers that start again", async () => {
      for (const from of [0, 29])
        expect((await scored(dated(later, from), initModel, plain))[0]).toEqual([]);
      const counting = await fitted(byStore(dated(first, 0, Number)));
      expect((await scored(dated(later, 5, Number), counting, plain))[0]).toEqual([]);
      const grown = byStore([...dated(first, 0, Number), ...dated(later, 30, Number)]);
      expect((await scored(grown, counting, plain))[1]).toEqual(
        grown.filter(({ day }) => day >= 30),
      );
    });
  });

  test("are not found among rows that chance repeats", async () => {
    const flags = (seed) =>
      month(3000, false, seed).map(({ promoted, y }) => ({ promoted, y: y > 330 }));
    const initModel = await fitTo(flags(0), { target: "y", ...quick });
    expect((await scored(flags(1), initModel))[0]).toEqual([]);
  });
});

test("a group that only shaped the folds shapes the next, and does not become a feature", async () => {
  const grouped = (rows) => rows.map((row, at) => ({ ...row, buyer: at % 50 }));
  const options = { target: "y", objective: "reg:squarederror", group: "buyer", ...quick };
  const initModel = await fitTo(grouped(first), options);
  const model = await fitTo(grouped(later), { initModel, ...quick });
  expect([model.schema.features.length, model.trainedOn[1].group]).toEqual([3, "buyer"]);

  const few = later.map((row, at) => ({ ...row, buyer: at % 6 }));
  const foldsOf = async (more) => {
    const { predictions } = await crossValidate(few, { initModel, rounds: 1, ...quick, ...more });
    return new Set(predictions.fold.map((fold, row) => `${fold} ${few[row].buyer}`)).size;
  };
  expect([await foldsOf(), await foldsOf({ split: "plain" })]).toEqual([6, 18]);
});

test("neither a column that the model ignored nor a side column is taken for an identifier", async () => {
  const coded = (rows) => rows.map((row, at) => ({ ...row, cost: (at * 37) % 150 }));
  const options = { rounds: 1, ...quick };
  const initModel = await train(coded(first), { target: "y", ignore: "cost", rounds: 1 });
  for (const more of [{ initModel }, { target: "y", side: "cost" }])
    expect(codes(await crossValidate(coded(later), { ...options, ...more }))).toEqual([]);
});

test("a ranker, DART and an imported model go on", async () => {
  const graded = (rows) =>
    rows.map((row, at) => ({ ...row, query: at >> 3, y: Math.max(0, Math.floor(row.y / 100)) }));
  const ranker = await fitTo(graded(first), { target: "y", group: "query", ...quick });
  const dart = await train(first, { target: "y", rateDrop: 0.2, rounds: 20, maxDepth: 3 });
  const imported = loadModel(toXGBoost(start, quiet));
  for (const [initModel, rows, test, more] of [
    [ranker, graded(later), graded(fresh)],
    [dart, later, fresh, { rounds: 25, earlyStoppingRounds: 5 }],
    [imported, later, fresh, { target: "y" }],
  ]) {
    const model = loadModel(saveModel(await fitTo(rows, { initModel, ...quick, ...more })));
    const [before, after] = await Promise.all(
      [initModel, model].map(async (own) =>
        Object.values(await evaluate(own, test, { target: "y", ...quiet })).at(-1),
      ),
    );
    expect(initModel === ranker ? after - before : before - after).toBeGreaterThan(0);
    expect(model.objective.name).toBe(initModel.objective.name);
  }
});

test.each(["default", "best"])(
  "the preset %s goes on from a blend, and tells its error",
  async (preset) => {
    const options = { target: "y", ...quick, folds: 2, monotoneConstraints: { a: 1 } };
    const initModel = await fitTo(orders(500, 80, 0), { ...options, preset: "best" });
    const shifted = (rows) => rows.map((row) => ({ ...row, y: row.y + 2 }));
    const [rows, test] = [shifted(orders(800, 110, 1)), shifted(orders(1500, 110, 2))];
    const model = await fitTo(rows, { initModel, ...quick, preset });
    const { score, start: before } = model.summary.scores.rmse;
    const loss = await rmse(loadModel(saveModel(model)), test);
    expect(loss).toBeLessThan(0.75 * before);
    expect(Math.abs(loss / score - 1)).toBeLessThan(0.12);
    expect(!!model.summary.members).toBe(preset === "best");
    for (const row of test.slice(0, 40))
      expect(model.predict({ ...row, a: 0.9 })).toBeGreaterThanOrEqual(
        model.predict({ ...row, a: 0.1 }),
      );
  },
  60_000,
);
