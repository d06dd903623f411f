import { describe, expect, test } from "vitest";
import {
  defineObjective,
  evaluate,
  loadModel,
  predictMatrix,
  saveModel,
  train,
} from "../src/index.js";
import { rowsOf, table } from "./tables.js";

const { features, amount } = table(400);
const data = { ...features, y: amount };
const run = (options, rows = data) =>
  train(rows, { target: "y", rounds: 12, maxDepth: 3, ...options });
const weightsOf = ({ trees }) => trees.map(({ weight = 1 }) => weight);

describe("DART", () => {
  test.each([
    [{ rateDrop: 0.25 }, 0.25],
    [{ rateDrop: 0.25, sampleType: "weighted" }, 0.25],
    [{ rateDrop: 0.5, skipDrop: 0.6 }, 0.2],
    [{ oneDrop: true }, 0.1],
  ])("%j leaves out that share of ten trees", async (options, share) => {
    const initModel = await run({ rounds: 10 });
    let dropped = 0;
    for (let seed = 0; seed < 120; seed++) {
      const weights = weightsOf(await run({ ...options, initModel, rounds: 1, seed, threads: 1 }));
      const count = weights.slice(0, 10).filter((weight) => weight < 1).length;
      expect(weights[10]).toBeCloseTo(count ? 1 / (count + 0.3) : 1, 6);
      dropped += count;
    }
    expect(dropped / 1200).toBeCloseTo(share, 1);
  });

  test("weighted sampling favours heavy trees", async () => {
    const file = JSON.parse(saveModel(await run({ rounds: 2 })));
    file.trees[0].weight = 1e-6;
    const options = {
      initModel: loadModel(JSON.stringify(file)),
      rounds: 1,
      oneDrop: true,
      sampleType: "weighted",
    };
    for (let seed = 0; seed < 10; seed++)
      expect(weightsOf(await run({ ...options, seed }))[1]).toBeLessThan(1);
  });

  test("each round's score is that of the model so far, and early stopping keeps the best one", async () => {
    const other = table(200, 1);
    const valid = { ...other.features, shop: features.shop.slice(0, 200), y: other.amount };
    const model = await run({ rateDrop: 0.5, eta: 1, rounds: 200, valid, earlyStoppingRounds: 4 });
    const [{ scores }] = model.history;
    expect([model.rounds, scores.length]).toEqual([model.bestRound, model.bestRound + 4]);
    expect((await evaluate(loadModel(saveModel(model)), valid)).rmse).toBeCloseTo(
      Math.min(...scores),
      6,
    );
  });
});

test("a random forest averages trees of their own rows and features", async () => {
  const options = {
    rounds: 1,
    eta: 1,
    subsample: 0.6,
    colsampleBynode: 0.7,
    maxDepth: 8,
    lambda: 0,
  };
  const [one, forest] = [await run(options), await run({ ...options, numParallelTree: 30 })];
  expect(new Set(forest.trees.map(({ cover, feature }) => String([cover, feature]))).size).toBe(30);
  for (const { cover } of forest.trees) expect(cover[0] / 400).toBeCloseTo(0.6, 0.7);
  expect((await evaluate(forest, data)).rmse).toBeLessThan(0.7 * (await evaluate(one, data)).rmse);
});

describe("training on from a model", () => {
  const classes = {
    ...features,
    y: amount.map((y) => ["low", "mid", "high"][Math.min(2, Math.floor(y / 2))]),
  };

  test("keeps its objective, classes and categories, whatever the new rows hold", async () => {
    const initModel = await run({}, classes);
    const fresh = rowsOf(classes)
      .filter(({ y }) => y === "mid")
      .map((row, i) => ({ ...row, colour: i % 2 ? "pink" : "red" }));
    const warnings = [];
    const model = await train(fresh, {
      initModel,
      rounds: 3,
      onWarning: (message) => warnings.push(message),
    });
    expect(warnings).toEqual([expect.stringContaining('"pink"')]);
    expect([model.classes, model.rounds, model.defaultOutput]).toEqual([
      initModel.classes,
      15,
      "class",
    ]);
    expect(await predictMatrix(model, classes, { rounds: 12 })).toEqual(
      await predictMatrix(initModel, classes),
    );
    const loss = async (one) => (await evaluate(one, fresh, { onWarning() {} })).mlogloss;
    expect(await loss(model)).toBeLessThan(await loss(initModel));
  });

  test("goes on from the best round", async () => {
    const initModel = await run({
      valid: { ...features, y: amount.map((y) => 4 - y / 4) },
      earlyStoppingRounds: 3,
    });
    expect(initModel.bestRound).toBeLessThan(initModel.rounds);
    const model = await run({ initModel, rounds: 2 });
    expect(model.trees).toEqual((await run({ rounds: initModel.bestRound + 2 })).trees);
  });

  test.each([
    [{ objective: "reg:gamma" }, "initModel has the identity link"],
    [{ baseScore: 1 }, "baseScore has no use with initModel"],
    [{ ignore: "x" }, "ignore differs from how initModel read its data"],
  ])("refuses %j", async (options, message) => {
    await expect(run({ ...options, initModel: await run({ rounds: 1 }) })).rejects.toThrow(message);
  });
});

describe("ranking", () => {
  const query = amount.map((_, row) => `q${row % 20}`);
  const grades = {
    ...features,
    query,
    w: query.map((id) => id.length),
    y: amount.map((y) => Math.floor(y)),
  };
  const options = { objective: "rank:ndcg", group: "query", weight: "w", metrics: "ndcg@5" };

  test.each(["topk", "mean"])(
    "%s: interleaved groups give the model of sorted ones",
    async (lambdarankPairMethod) => {
      const rows = rowsOf(grades);
      const sorted = [...new Set(query)].flatMap((id) => rows.filter((row) => row.query === id));
      const all = { ...options, lambdarankPairMethod, subsample: 0.8 };
      const model = await run(all, rows);
      expect(saveModel(model)).toBe(saveModel(await run(all, sorted)));
      expect([...(await predictMatrix(model, rows))]).toEqual(
        rows.map((row) => model.predict(row)),
      );
      const scores = await evaluate(model, rows, { metrics: "ndcg@5", weight: "w" });
      expect(scores["ndcg@5"]).toBe(model.history[0].scores[11]);
      expect(scores["ndcg@5"]).toBeGreaterThan(0.9);
    },
  );

  test.each([[{ y: amount }, "whole numbers from 0 to 31 as labels, unless ndcgExpGain is false"]])(
    "refuses %#",
    (changes, message) => expect(run(options, { ...grades, ...changes })).rejects.toThrow(message),
  );
});

describe("several labels a row", () => {
  const both = { ...data, z: amount.map((y) => -1e-5 * y * y) };

  test("each target gets the trees that it would get alone", async () => {
    const model = await run({ target: ["y", "z"], minChildWeight: 20 }, both);
    const alone = await run({ target: "z", ignore: "y", minChildWeight: 20 }, both);
    expect(model.trees.filter(({ output }) => output === 1)).toEqual(
      alone.trees.map((tree) => ({ ...tree, output: 1 })),
    );
    expect(Object.keys(await evaluate(loadModel(saveModel(model)), both))).toEqual(["rmse"]);
  });

  test.each([
    ["reg:squarederror", Infinity, "needs finite labels"],
    ["survival:aft", 0.01, "it is an upper bound, and the lower is"],
    ["survival:cox", 9, "has 2 labels a row, but survival:cox takes one"],
  ])("%s refuses a second label of %s", (objective, z, message) =>
    expect(
      run({ objective, target: ["y", "z"] }, { ...data, z: amount.map(() => z) }),
    ).rejects.toThrow(message),
  );
});

test("quantiles cover their share of the labels", async () => {
  const quantileAlpha = [0.1, 0.5, 0.9];
  const rows = { x: features.x, y: amount };
  const model = await run(
    { objective: "reg:quantileerror", quantileAlpha, rounds: 60, maxDepth: 2 },
    rows,
  );
  const predictions = await predictMatrix(model, rows);
  const covered = quantileAlpha.map(
    (_, k) => amount.filter((y, row) => y <= predictions[3 * row + k]).length / 400,
  );
  expect(covered).toEqual(quantileAlpha.map((alpha) => expect.closeTo(alpha, 1.2)));
});

test("Poisson counts near 1e9 train normally", async () => {
  const rows = { ...features, y: amount.map((y) => Math.round(3e8 * y)) };
  const model = await run({ objective: "count:poisson", rounds: 60, metrics: "mape" }, rows);
  expect(model.history[0].scores.at(-1)).toBeLessThan(0.08);
});

test("an objective made from a loss alone gives the built-in one's predictions", async () => {
  const objective = defineObjective({
    link: "exp",
    loss: (margin, label) => label / Math.exp(margin) + margin,
  });
  const [mine, theirs] = await Promise.all(
    [objective, "reg:gamma"].map(async (one) => predictMatrix(await run({ objective: one }), data)),
  );
  expect([...mine]).toEqual([...theirs].map((value) => expect.closeTo(value, 4)));
});

describe("a loss without curvature far from its labels", () => {
  const rows = { x: features.x, y: features.x.map((x) => 50 * x) };
  const loss = (margin, label) => Math.abs(margin - label);

  test("starts from the median", async () => {
    const model = await run({ objective: defineObjective({ loss }), rounds: 1 }, rows);
    expect(model.baseMargin[0]).toBeCloseTo(25, -0.7);
  });

  test("says what it lacks, if that blocks every split", async () => {
    const warnings = [];
    const objective = defineObjective({
      gradients({ margins, labels }, { grad, hess }) {
        grad.set(margins.map((margin, row) => Math.sign(margin - labels[row])));
        hess.fill(1e-6);
      },
    });
    await run(
      { objective, baseScore: 0, rounds: 1, onWarning: (text) => warnings.push(text) },
      rows,
    );
    expect(warnings).toEqual([expect.stringContaining("defineObjective")]);
  });

  test("fits with a floor on its hessian", async () => {
    const model = await run(
      { objective: defineObjective({ loss, minHessian: 0.3 }), rounds: 60, metrics: "mae" },
      rows,
    );
    expect(model.history[0].scores.at(-1)).toBeLessThan(1);
  });
});

test.each([
  [{ derivatives: () => 1 }, "to return [grad, hess]"],
  [{ gradients: () => [1, 1] }, "not return them"],
])("a wrong return value is named %#", (definition, message) =>
  expect(run({ objective: defineObjective(definition) })).rejects.toThrow(message),
);

test("training on neither warns of classic GBDT's own defaults nor carries a pair count to the other method", async () => {
  const options = { target: "y", rounds: 1, boosting: "gradient", onWarning: expect.unreachable };
  await train(data, { ...options, initModel: await train(data, options) });
  const grades = { x: features.x, query: features.colour, y: amount.map(Math.floor) };
  const initModel = await run({ objective: "rank:ndcg", group: "query", rounds: 1 }, grades);
  const model = await run({ initModel, rounds: 1, lambdarankPairMethod: "mean" }, grades);
  expect(model.objective.parameters.lambdarankNumPairPerSample).toBe(1);
});
