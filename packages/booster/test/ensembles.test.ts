import { loadModel, saveModel } from "@gbt/model";
import { describe, expect, test } from "vitest";
import { table } from "../../../testing/tables.js";
import { rootMeanSquare, train } from "./training.js";

const { features, amount } = table(400);
const data = { ...features, y: amount };
const run = (options, rows = data) => train(rows, { rounds: 12, maxDepth: 3, ...options });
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
    expect(rootMeanSquare(loadModel(saveModel(model)), valid)).toBeCloseTo(Math.min(...scores), 6);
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
  expect(rootMeanSquare(forest, data)).toBeLessThan(0.7 * rootMeanSquare(one, data));
});
