// Models with derived features, from `train` and from both of `fit`'s presets.
import { random, randomKey } from "@gbt/core";
import { FOLD_THREADS } from "@gbt/tune/internal";
import { transformSync } from "esbuild";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import * as kit from "../src/index.js";

const { DMatrix, evaluate, fit: fitTo, loadModel, predictMatrix, saveModel, train } = kit;
const quiet = { onWarning() {} };
const WORDS = "red green blue fast slow cheap dear broken fine large small new old".split(" ");
const ALL = ["categories", "pairs", "dates", "arithmetic", "linear"];

function orders(count, seed = 0) {
  return Array.from({ length: count }, (_, row) => {
    const u = (name) => random(randomKey(seed, name), row);
    const [shop, town, hour] = [80 * u("shop"), 12 * u("town"), 24 * u("hour")].map(Math.floor);
    const note = [1, 2, 3, 4]
      .map((k) => WORDS[Math.floor(WORDS.length * u(`word ${k}`))])
      .join(" ");
    const at = new Date(Date.UTC(2024, 0, 1 + Math.floor(700 * u("day")), hour)).toISOString();
    const y =
      (shop % 3) +
      2 * +(hour > 11) -
      3 * +note.includes("broken") +
      (2 * u("x")) / (1 + u("z")) +
      (town % 2) +
      u("y");
    return {
      shop: u("gap") < 0.03 ? null : `s${shop}`,
      town: `t${town}`,
      at,
      note,
      x: u("x"),
      z: 1 + u("z"),
      idle: u("idle"),
      y,
    };
  });
}

const rows = orders(500);
const fresh = orders(300, 1);
const odd = [
  { ...fresh[0], shop: "unseen", town: "unseen" },
  { ...fresh[1], note: "" },
  { ...fresh[2], note: null, at: null, shop: null },
  { ...fresh[3], note: "  BROKEN, 壊れた! 😀 ", at: "1969-07-20T20:17:40Z" },
  { ...fresh[4], note: 42, x: null, z: 0 },
  ...fresh,
];
const inClasses = (some, count) =>
  some.map((row) => ({
    ...row,
    y: `class ${Math.max(0, Math.min(count - 1, Math.floor(row.y / 2)))}`,
  }));
const treesOf = ({ trees, baseMargin, derived }) => ({ trees, baseMargin, derived });
const quick = { target: "y", eta: 0.3, folds: 3, threads: 1, ...quiet };
const derivedAll = { target: "y", derive: ALL, text: "note", rounds: 15, maxDepth: 3, ...quiet };

async function exported(model) {
  const { code } = transformSync(kit.toTypeScript(model), { loader: "ts" });
  return import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
}

describe.each([
  ["train", () => train(rows, derivedAll)],
  ["train, of classes", () => train(inClasses(rows, 3), derivedAll)],
  ["fit", () => fitTo(rows, quick)],
  ["best", () => fitTo(rows, { ...quick, preset: "best", interval: 0.8 })],
  [
    "best, of classes",
    () => fitTo(inClasses(rows, 3), { ...quick, preset: "best", calibrate: true, rounds: 12 }),
  ],
])("%s", (_, make) => {
  let model = null;
  let margins = [];
  const cellsOf = (row) => model.schema.features.map(({ name }) => row[name]);
  beforeAll(async () => {
    model = await make();
    margins = Array.from(await predictMatrix(model, odd, { output: "margin", ...quiet }));
  });

  test("one row, a batch, the saved file and the exported module agree", async () => {
    expect(model.derived.length).toBeGreaterThan(0);
    const loaded = loadModel(saveModel(model));
    expect(loaded).toEqual(model);
    expect(odd.flatMap((row) => loaded.predict(row, { output: "margin" }))).toEqual(margins);
    expect(
      Array.from(await predictMatrix(model, odd.map(cellsOf), { output: "margin", ...quiet })),
    ).toEqual(margins);
    const { predictMargin } = await exported(model);
    expect(odd.flatMap((row) => predictMargin(row))).toEqual(margins);
  });

  test("SHAP values and their interactions are of the columns, and add up", async () => {
    const side = model.schema.features.length + 1;
    const some = odd.slice(0, 12);
    const values = await kit.shapValues(model, some, quiet);
    const pairs = await kit.shapInteractions(model, some, quiet);
    const sumOf = (all, line) =>
      all.subarray(line * side, (line + 1) * side).reduce((sum, value) => sum + value);
    expect(values).toHaveLength(12 * model.outputs * side);
    for (let line = 0; line < 12 * model.outputs; line++)
      expect(sumOf(values, line)).toBeCloseTo(margins[line], 3);
    for (const [line, value] of values.entries()) expect(sumOf(pairs, line)).toBeCloseTo(value, 3);
  });

  test("importance, the trees' text and the report speak of the columns", async () => {
    const names = model.schema.features.map(({ name }) => name);
    expect(
      kit
        .featureImportance(model)
        .map(({ feature }) => feature)
        .sort(),
    ).toEqual(names.toSorted());
    expect(kit.treeToText(model, 0)).toMatch(new RegExp(names.join("|")));
    expect(await kit.report(model, model.classes ? inClasses(fresh, 3) : fresh, quiet)).toContain(
      "SHAP summary",
    );
  });
});

describe("train", () => {
  test("learns from dates and text, which explanations then show", async () => {
    const model = await train(rows, { ...derivedAll, rounds: 60, eta: 0.15 });
    const plain = await train(rows, { target: "y", rounds: 60, eta: 0.15, maxDepth: 3, ...quiet });
    const [ours, theirs] = await Promise.all(
      [model, plain].map((own) => evaluate(own, fresh, quiet)),
    );
    expect(ours.rmse).toBeLessThan(0.5 * theirs.rmse);
    const shuffled = await kit.permutationImportance(model, fresh, { repeats: 1, ...quiet });
    expect(shuffled.slice(0, 2).map(({ feature }) => feature)).toEqual(["note", "at"]);
    const [morning, evening] = await kit.partialDependence(model, fresh, "at", {
      grid: [20_000.25, 20_000.75],
      ...quiet,
    });
    expect(evening.mean[0] - morning.mean[0]).toBeCloseTo(2, 0);
    await expect(kit.partialDependence(model, fresh, "note")).rejects.toThrow("free text");
  });

  test("scores a validation set as the model does", async () => {
    const model = await train(rows, { ...derivedAll, valid: fresh });
    expect(model.history[0].scores.at(-1)).toBeCloseTo(
      (await evaluate(model, fresh, quiet)).rmse,
      6,
    );
  });

  test("rows of zero weight change nothing", async () => {
    const weighted = rows.map((row) => ({ ...row, w: 1 }));
    const padded = weighted.flatMap((row) => [row, { ...row, y: 1e6, w: 0 }]);
    const [alone, both] = await Promise.all(
      [weighted, padded].map((own) => train(own, { ...derivedAll, weight: "w" })),
    );
    expect(treesOf(both)).toEqual(treesOf(alone));
  });

  test("keeps to interaction constraints", async () => {
    const model = await train(rows, { ...derivedAll, interactionConstraints: [["x", "z"]] });
    const change = (row) =>
      model.predict({ ...row, at: "2024-05-05T20:00" }) -
      model.predict({ ...row, at: "2024-05-05T03:00" });
    for (const row of fresh.slice(0, 20)) expect(change(row)).toBeCloseTo(change(fresh[0]), 4);
    expect(change(fresh[0])).toBeGreaterThan(1);
  });

  test("refuses what cannot hold a derivation, naming it", async () => {
    const model = await train(rows, {
      target: "y",
      derive: "dates",
      ignore: "note",
      rounds: 2,
      ...quiet,
    });
    expect(() => kit.toXGBoost(model)).toThrow("hour of at");
    await expect(train(rows, { ...derivedAll, maxMemory: "1GB" })).rejects.toThrow("maxMemory");
    await expect(train(() => [rows], derivedAll)).rejects.toThrow("in memory");
    await expect(train(() => [rows], { target: "y", derive: "dates", ...quiet })).rejects.toThrow(
      "in memory",
    );
    const texts = await train(rows, derivedAll);
    await expect(
      predictMatrix(
        texts,
        DMatrix.fromTable(fresh, { target: "y", categorical: "note", ...quiet }),
      ),
    ).rejects.toThrow("free text");
  });

  test.each([
    ["a column that is not there", (own) => own[0].columns.fill(99), "derived[0].columns[0]"],
    [
      "a table of a number",
      (own) => own.find(({ kind }) => kind === "table").columns.fill(4),
      "a column of the right type",
    ],
    ["too few values", (own) => own[0].values.pop(), "length of derived[0].values"],
    ["a key twice", (own) => own[0].keys.fill(1), "twice"],
    ["an unknown kind", (own) => Object.assign(own[0], { kind: "constructor" }), "derived[0].kind"],
    [
      "too many keys",
      (own) => Object.assign(own[0], { keys: [...Array(300_000).keys()] }),
      "at most 262144",
    ],
    ["too few for the trees", (own) => own.splice(1), "feature"],
  ])("a file with %s is refused", async (_, damage, message) => {
    const file = JSON.parse(saveModel(await train(rows, { ...derivedAll, rounds: 4 })));
    damage(file.derived);
    expect(() => loadModel(JSON.stringify(file))).toThrow(message);
  });
});

describe("lists", () => {
  const listed = (count, seed) =>
    orders(count, seed).map(({ note, x, z, idle }, row) => ({
      tags: row % 20 === 0 ? null : note.split(" ").slice(row % 3),
      vector: row % 25 === 0 ? null : Float32Array.of(x - 0.5, z - 1.5, idle - 0.5),
      y:
        2 *
          +(
            row % 20 > 0 &&
            note
              .split(" ")
              .slice(row % 3)
              .includes("fast")
          ) +
        (row % 25 ? 3 * (x - z + 1) : 0),
    }));

  test("best learns from tags and vectors, and a row, a batch and the module agree", async () => {
    const model = await fitTo(listed(500, 0), { ...quick, preset: "best" });
    expect(model.schema.features).toEqual([
      { name: "tags", content: "tags" },
      { name: "vector", content: "vector", length: 3 },
    ]);
    expect(loadModel(saveModel(model))).toEqual(model);
    const others = listed(200, 1);
    expect((await evaluate(model, others, quiet)).rmse).toBeLessThan(
      0.25 * model.summary.scores.rmse.baseline,
    );
    const some = [
      ...others,
      { tags: [], vector: [] },
      { tags: ["new", null, 7], vector: [1, null, 0] },
    ];
    const batch = Array.from(await predictMatrix(model, some, quiet));
    const { predict } = await exported(model);
    expect([some.map((row) => model.predict(row)), some.map((row) => predict(row))]).toEqual([
      batch,
      batch,
    ]);
  });

  test("a list that is not asked for, or is of the wrong kind, is refused in its place", async () => {
    const data = listed(60, 0);
    await expect(fitTo(data, quick)).rejects.toThrow("lists");
    const options = { target: "y", lists: true, rounds: 2, ...quiet };
    const short = data.with(7, { ...data[7], vector: [0.5, 1] });
    await expect(train(short, options)).rejects.toThrow(
      'row index 7, column "vector" holds a list of 2 items',
    );
    const model = await train(data, options);
    for (const row of [
      short[7],
      { ...data[1], tags: "fast" },
      { ...data[1], tags: [{}] },
      { ...data[1], vector: [1, 2, Infinity] },
    ]) {
      expect(() => model.predict(row)).toThrow("a list of");
      await expect(predictMatrix(model, [row])).rejects.toThrow("a list of");
    }
  });
});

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
    expect(
      (await kit.tune(rows, { ...quick, trials: 1, rounds: 2 })).settings.derive,
    ).toBeUndefined();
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
    const copy = loadModel(kit.toXGBoost(model, quiet));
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

  test("beats the default, does not flatter itself, and has the same bytes on any number of threads", async () => {
    const usual = { ...FOLD_THREADS };
    FOLD_THREADS.leastWork = 0;
    onTestFinished(() => Object.assign(FOLD_THREADS, usual));
    const [model, shared, plain] = await Promise.all(
      [best, { ...best, threads: 3 }, quick].map((options) => fitTo(rows, options)),
    );
    expect([saveModel(shared), shared.summary]).toEqual([saveModel(model), model.summary]);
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

  const squared = kit.defineObjective({ loss: (margin, y) => (margin - y) ** 2 / 2 });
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

test("lists that are written otherwise give the same model", async () => {
  const modelOf = async (tag, number, gap) => {
    const rows = Array.from({ length: 40 }, (_, i) => ({
      tags: [i % 2 ? "red" : i % 4 ? tag : "blå"],
      vector: [i === 3 ? gap : number(i / 8), number(i % 5)],
      y: (i % 2) + i / 8,
    }));
    return saveModel(await train(rows, { target: "y", lists: true, rounds: 3 }));
  };
  expect(await modelOf("Blå".normalize("NFD"), String, "n/a")).toBe(
    await modelOf("blå", Number, null),
  );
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
