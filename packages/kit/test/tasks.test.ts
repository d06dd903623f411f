// Classes, groups and several targets, from a table through `train` to a score.
import { describe, expect, test } from "vitest";
import { rowsOf, table } from "../../../testing/tables.js";
import { evaluate, loadModel, predictMatrix, saveModel, train } from "../src/index.js";

const { features, amount } = table(400);
const data = { ...features, y: amount };
const run = (options, rows = data) =>
  train(rows, { target: "y", rounds: 12, maxDepth: 3, ...options });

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

  test.each([[{ ignore: "x" }, "ignore differs from how initModel read its data"]])(
    "refuses %j",
    async (options, message) => {
      await expect(run({ ...options, initModel: await run({ rounds: 1 }) })).rejects.toThrow(
        message,
      );
    },
  );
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
});

test("training on neither warns of classic GBDT's own defaults nor carries a pair count to the other method", async () => {
  const options = { target: "y", rounds: 1, boosting: "gradient", onWarning: expect.unreachable };
  await train(data, { ...options, initModel: await train(data, options) });
  const grades = { x: features.x, query: features.colour, y: amount.map(Math.floor) };
  const initModel = await run({ objective: "rank:ndcg", group: "query", rounds: 1 }, grades);
  const model = await run({ initModel, rounds: 1, lambdarankPairMethod: "mean" }, grades);
  expect(model.objective.parameters.lambdarankNumPairPerSample).toBe(1);
});
