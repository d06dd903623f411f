import { loadModel, saveModel } from "@gbt/model";
import { gamma } from "@gbt/objectives";
import { describe, expect, test } from "vitest";
import { month } from "../../../testing/stores.js";
import { predictions, train } from "./training.js";

const [first, later] = [month(200, false), month(200, true)];
const quiet = { onWarning() {} };
const few = { rounds: 8, maxDepth: 3, threads: 1 };
const start = await train(first, { target: "y", ...few });

async function listening(rows, options) {
  const said = [];
  const model = await train(rows, { ...few, ...options, onWarning: (text) => said.push(text) });
  return { model: loadModel(saveModel(model)), said };
}

test("new stores get their own demands, and the old rounds predict what they did", async () => {
  const { model, said } = await listening(later, { initModel: start, rounds: 25 });
  const demand = (store) => model.predict({ store, price: 0.5, promoted: false }, { strict: true });
  expect(Math.abs(demand("low") - 100)).toBeLessThan(25);
  expect(Math.abs(demand("high") - 500)).toBeLessThan(25);
  expect(said).toEqual([
    expect.stringContaining('2 new categories, which the new rounds learn: "high", "low"'),
  ]);
  expect(predictions(model, later, { rounds: 8 })).toEqual(predictions(start, later));
});

test("with noise for labels and true ones to validate on, the starting model comes back", async () => {
  const initModel = await train(first, { target: "y", ...few, rounds: 25 });
  const noise = later.map((row, at) => ({ ...row, y: (at * 7919) % 1000 }));
  const options = { initModel, valid: month(100, false, 5), earlyStoppingRounds: 3 };
  const { model, said } = await listening(noise, options);
  expect([model.trees, model.schema]).toEqual(
    [initModel.trees, initModel.schema].map((part) => JSON.parse(JSON.stringify(part))),
  );
  expect([model.bestRound, model.history[0].scores.length]).toEqual([25, 28]);
  expect(said.at(-1)).toContain("In 3 rounds, the validation rmse never beat that of initModel");
  const better = await listening(later, { ...options, valid: month(100, true, 5) });
  expect(better.model.bestRound).toBeGreaterThan(25);
});

test("goes on from the best round", async () => {
  const valid = first.map((row) => ({ ...row, y: 300 - row.y / 10 }));
  const initModel = await train(first, { ...few, valid, earlyStoppingRounds: 3 });
  expect(initModel.bestRound).toBeLessThan(initModel.rounds);
  const model = await train(first, { initModel, rounds: 2 });
  expect(model.trees).toEqual(
    (await train(first, { ...few, rounds: initModel.bestRound + 2 })).trees,
  );
});

test("a new column is used, but a refresh refuses it", async () => {
  const wider = later.map((row, at) => ({ ...row, size: at % 2, y: row.y + 300 * (at % 2) }));
  const { model, said } = await listening(wider, { initModel: start });
  expect(said).toContainEqual(expect.stringContaining('"size" is a new feature'));
  expect(model.predict({ ...wider[0], size: 1 }) - model.predict(wider[0])).toBeGreaterThan(200);
  await expect(train(wider, { initModel: start, refresh: true })).rejects.toThrow('none on "size"');
});

test.each([
  [{ objective: gamma }, "initModel has the identity link"],
  [{ baseScore: 1 }, "baseScore has no use with initModel"],
])("refuses what cannot go on from the model %#", (options, message) =>
  expect(train(first, { ...options, initModel: start })).rejects.toThrow(message),
);

describe("refresh", () => {
  test("gives each leaf its rows' Newton step, tree after tree", async () => {
    const { model } = await listening(later, { initModel: start, refresh: true, lambda: 3 });
    const leaves = predictions(start, later, { output: "leaf" });
    const margins = later.map(() => start.baseMargin[0]);
    for (const [index, tree] of model.trees.entries()) {
      const { value: _, gain: __, cover: ___, ...shape } = start.trees[index];
      expect(tree).toMatchObject(shape);
      for (const leaf of [...tree.left.keys()].filter((node) => tree.left[node] < 0)) {
        const own = [...later.keys()].filter((row) => leaves[8 * row + index] === leaf);
        const step =
          own.reduce((sum, row) => sum + later[row].y - margins[row], 0) / (own.length + 3);
        expect([tree.value[leaf], tree.cover[leaf]]).toEqual([
          expect.closeTo(0.3 * step, 3),
          own.length,
        ]);
        for (const row of own) margins[row] += tree.value[leaf];
      }
    }
  });

  test.each([
    [{ initModel: undefined }, "needs trees"],
    [{ rounds: 9 }, "adds no trees"],
    [{ valid: later, earlyStoppingRounds: 2 }, "earlyStoppingRounds has no use"],
    [{ rateDrop: 0.1 }, "DART"],
  ])("refuses case %#", async (options, message) => {
    await expect(
      train(later, { initModel: start, refresh: true, ...quiet, ...options }),
    ).rejects.toThrow(message);
  });
});
