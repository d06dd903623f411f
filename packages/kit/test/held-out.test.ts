// What fit and tune do only when all is assembled: folds on threads, other libraries' names, and the positive class from training to the report.
import { random, randomKey } from "@gbt/core";
import { marginName } from "@gbt/explain";
import { localCollectives } from "@gbt/split-core";
import { FOLD_THREADS } from "@gbt/tune/internal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { drawn, rowsOf, table } from "../../../testing/tables.js";
import {
  DMatrix,
  evaluate,
  fit as fitTo,
  loadModel,
  partialDependence,
  report,
  saveModel,
  shapValues,
  train,
  tune,
} from "../src/index.js";

const quiet = { onWarning() {} };
const treesOf = ({ trees, baseMargin }) => ({ trees, baseMargin });
const reopened = (model) => loadModel(saveModel(model));
const customers = (count, seed) =>
  drawn(
    count,
    (draw) => {
      const [tickets, tenure] = [draw(), draw()];
      const chance = 1 / (1 + Math.exp(3 - 4 * tickets + 2 * tenure));
      return { tickets, tenure, status: draw() < chance ? "churned" : "stayed" };
    },
    seed,
  );
const [rows, fresh] = [customers(1500, 0), customers(3000, 1)];
const options = { target: "status", eta: 0.2, threads: 1, ...quiet };
const few = { ...options, rounds: 10, maxDepth: 2 };

/** Uniform features from −1 to 1. `labelOf` gets them, and one more for noise. */
function uniform(rows, columns, labelOf, seed = 0) {
  const key = randomKey(seed, "fit plans");
  const values = new Float32Array(rows * columns).map((_, at) => 2 * random(key, at) - 1);
  const labels = new Float32Array(rows).map((_, row) =>
    labelOf(values.subarray(row * columns, (row + 1) * columns), 2 * random(key + 1, row) - 1),
  );
  return { values, labels, matrix: DMatrix.dense(values, { rows, columns, labels }) };
}

const additive = (x, noise) => x.reduce((sum, value) => sum + value, 4 * noise);
const interacting = (x, noise) => Math.sin(5 * x[0] + 4 * x[1] * x[2]) + x[3] * x[0] + noise / 10;

/** Gives folds to other threads, however little work they are. */
function shareFolds() {
  const usual = { ...FOLD_THREADS };
  FOLD_THREADS.leastWork = 0;
  onTestFinished(() => Object.assign(FOLD_THREADS, usual));
}

describe("folds on threads", () => {
  const mixed = (seed) => ({ ...table(240, seed).features, y: table(240, seed).amount });
  const data = mixed(0);
  const quick = { target: "y", eta: 0.3, ...quiet };
  const notes = drawn(500, (draw) => {
    const [shop, x, isBroken] = [Math.floor(80 * draw()), draw(), draw() < 0.3];
    const note = `${isBroken ? "came broken" : "very fine"} item ${Math.floor(40 * draw())}`;
    return { shop: `s${shop}`, x, note, y: (shop % 3) + x - 2 * isBroken + draw() };
  });
  const sameModel = async (own, settings) => {
    shareFolds();
    const [one, three] = await Promise.all(
      [1, 3].map((threads) => fitTo(own, { ...settings, threads })),
    );
    expect([saveModel(three), three.summary]).toEqual([saveModel(one), one.summary]);
    return one;
  };

  test("give the same bytes for classes", async () => {
    const model = await sameModel(data, { ...quick, target: "colour" });
    expect(model.classes).toContain(model.predict(rowsOf(data)[0]));
  });

  test.each([
    [{ calibrate: true, threshold: "f1", classWeight: "balanced" }],
    [{ target: "tenure", interval: 0.8 }],
  ])("give the same bytes with %j", async (more) => {
    await sameModel(rows.slice(0, 400), { ...options, ...more });
  });

  test("give the same bytes for a blend", async () => {
    const { summary } = await sameModel(notes, {
      ...quick,
      preset: "best",
      text: "note",
      folds: 3,
      rounds: 12,
    });
    expect(summary.derived).toEqual(
      expect.arrayContaining(["score of note", "statistics of shop"]),
    );
  });

  test("give the same bytes from a starting model", async () => {
    const initModel = await train(data, { ...quick, rounds: 3, maxDepth: 2 });
    expect((await sameModel(mixed(1), { initModel, folds: 3, ...quiet })).rounds).toBeGreaterThan(
      3,
    );
  });

  test("give the same search", async () => {
    shareFolds();
    const search = (threads) => tune(data, { ...quick, folds: 2, trials: 10, threads });
    expect(await search(2)).toEqual(await search(1));
  });

  test("under a time limit, an interval keeps all the folds, which follow the same rates on other threads", async () => {
    shareFolds();
    const { matrix } = uniform(1000, 4, interacting);
    // The clock must run, for the threads' sake. It jumps, so that the time always looks too short.
    const real = performance.now.bind(performance);
    let reads = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => real() / 1e3 + reads++);
    onTestFinished(() => clock.mockRestore());
    const model = await fitTo(matrix, { ...quiet, threads: 2, interval: 0.8, timeLimit: 2 });
    const { settings, scores, ...summary } = model.summary;
    expect(summary).toMatchObject({ folds: 5, trainedRows: 1000, ending: "time" });
    expect(new Set(settings.eta).size).toBeGreaterThan(1);
    expect(treesOf(await train(matrix, settings))).toEqual(treesOf(model));
    expect(scores.rmse.deviation).toBeLessThan(0.15 * scores.rmse.score);
  });
});

describe("the positive class", () => {
  test.each([
    [["no", "Yes", "Yes", "Yes"], undefined, "Yes"],
    [[false, true, true, true], undefined, true],
    [[0, 1, 1, 1], undefined, 1],
    [[1, 1, 1, 2], undefined, 1],
    [["bad", "good", "good", "good"], undefined, "bad"],
    [["a", "a", "b", "b"], undefined, "b"],
    [[0, 1, 1, 1], "0", 0],
    [["bad", "good", "good", "good"], "GOOD", "good"],
  ])("of %j, given %j, is %j", async (y, positiveClass, expected) => {
    const model = await train(
      { x: [1, 2, 3, 4], y },
      { target: "y", objective: "binary:logistic", positiveClass, ...quiet },
    );
    expect(reopened(model).schema.positiveClass).toBe(expected);
  });

  test("changes no tree, and is scored, weighed and explained as if it were 1", async () => {
    const [model, other] = await Promise.all(
      [undefined, "stayed"].map((positiveClass) => train(rows, { ...few, positiveClass })),
    );
    expect([model.trees, model.classes]).toEqual([other.trees, ["churned", "stayed"]]);

    const coded = (data) => data.map((row) => ({ ...row, status: +(row.status === "churned") }));
    const weighted = { ...few, objective: "binary:logistic", scalePosWeight: 4 };
    const [words, digits] = await Promise.all(
      [rows, coded(rows)].map((data) => train(data, weighted)),
    );
    const metrics = ["aucpr", "precision", "recall", "f1", "error@0.3"];
    const expected = await evaluate(digits, coded(fresh), { metrics });
    for (const [name, score] of Object.entries(await evaluate(words, fresh, { metrics })))
      expect(score, name).toBeCloseTo(expected[name], 4);
    const [ours, theirs] = await Promise.all(
      [words, digits].map((own) => shapValues(own, fresh.slice(0, 9))),
    );
    expect([...ours]).toEqual(Array.from(theirs, (value) => expect.closeTo(value, 4)));
    const [low, high] = await partialDependence(words, fresh, "tickets", { grid: [0, 1] });
    expect([marginName(words, 0), high.mean[0] > low.mean[0]]).toEqual([
      "log odds of churned",
      true,
    ]);
    expect(await report(words, fresh.slice(0, 50))).toContain("The positive class is churned.");
  });

  test("is the rarer among all processes' rows, and balanced weights are theirs too", async () => {
    const sorted = rows.toSorted((a, b) => a.status.localeCompare(b.status));
    const settings = { ...few, classWeight: "balanced" };
    const models = await Promise.all(
      localCollectives(2).map((collective, rank) =>
        train(rank ? sorted.slice(300) : sorted.slice(0, 300), { ...settings, collective }),
      ),
    );
    expect(models.map(saveModel)).toEqual(Array(2).fill(saveModel(await train(sorted, settings))));
  });
});

describe("class weights", () => {
  test.each([["balanced"], [{ churned: 5 }], ["churned=5,stayed=0.5"]])(
    "%j are row weights that scores do not see",
    async (classWeight) => {
      const churned = rows.filter(({ status }) => status === "churned").length;
      const factors =
        classWeight === "balanced"
          ? [750 / churned, 750 / (1500 - churned)]
          : [5, typeof classWeight === "string" ? 0.5 : 1];
      const byRow = await train(
        rows.map((row) => ({ ...row, w: factors[+(row.status === "stayed")] })),
        { ...few, weight: "w" },
      );
      const model = await train(rows, { ...few, classWeight, metrics: "logloss" });
      expect(reopened(model).trees).toEqual(byRow.trees);
      expect(model.history[0].scores.at(-1)).toBe((await evaluate(model, rows)).logloss);
    },
  );
});

test("tune takes a space that differs from what fit would choose", async () => {
  const few = { trials: 2, rounds: 1, ...quiet };
  const leaves = await tune(uniform(16_000, 2, additive).matrix, {
    ...few,
    space: { num_leaves: [4, 8] },
  });
  expect([4, 8]).toContain(leaves.settings.numLeaves);
  const { matrix } = uniform(2100, 100, (x) => 2 * +(x[0] > 0) + +(x[1] > 0));
  const classic = await tune(matrix, {
    ...few,
    objective: "multi:softprob",
    space: { boosting: ["gradient"] },
  });
  expect(classic.settings.multiStrategy).toBeUndefined();
});

test("LightGBM's usual words for no depth and for sampling every tree are taken", async () => {
  const { matrix } = uniform(300, 4, interacting);
  const theirs = await train(matrix, {
    num_leaves: 31,
    max_depth: -1,
    bagging_fraction: 0.5,
    bagging_freq: 1,
    rounds: 2,
  });
  expect(theirs).toEqual(await train(matrix, { numLeaves: 31, subsample: 0.5, rounds: 2 }));
  await expect(train(matrix, { bagging_freq: 5 })).rejects.toThrow("baggingFreq");
});

describe("the option features", () => {
  const rows = drawn(150, (draw, row) => {
    const [a, b] = [draw(), draw()];
    const amount = a + b + draw.bell() / 3;
    return {
      a,
      b,
      shop: `s${Math.floor(60 * draw() ** 3)}`,
      w: row % 9 && draw(),
      amount,
      kind: ["low", "mid", "top"][(amount > 0.8) + (amount > 1.2)],
    };
  });
  const plain = { target: "amount", features: ["a", "b"], rounds: 8, threads: 1, ...quiet };

  test.each([
    [{ features: ["a", "amount"] }, "cannot be both"],
    [{ features: ["a"], ignore: "a" }, "cannot be both"],
    [{ features: [] }, "lists no column"],
    [{ categorical: "shop" }, "features does not list it"],
  ])("is refused in %j", (more, message) =>
    expect(train(rows, { ...plain, ...more })).rejects.toThrow(message),
  );

  test("gives the model that ignoring the rest does, from a stream too", async () => {
    const { features: _, ...others } = plain;
    const ignoring = await train(rows, { ...others, ignore: ["shop", "w", "kind"] });
    expect(await train(rows, plain)).toEqual(ignoring);
    expect(await train(() => [rows.slice(0, 70), rows.slice(70)], plain)).toEqual(ignoring);
  });
});
