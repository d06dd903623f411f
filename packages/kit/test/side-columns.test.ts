import { localCollectives } from "@gbt/split-core";
import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import {
  compare,
  crossValidate,
  DMatrix,
  defineObjective,
  evaluate,
  loadModel,
  permutationImportance,
  report,
  saveModel,
  train,
} from "../src/index.js";

/** Each row's label gives away its tag, which needs more digits than a float32 has. */
const tagOf = (label) => 2 ** 40 + label;
const rows = drawn(240, (draw) => {
  const [x, z] = [draw(), draw()];
  const y = Math.round(1000 * x + 300 * draw());
  return {
    x,
    z,
    y,
    tag: tagOf(y),
    price: 1 + 9 * z,
    w: draw() < 0.1 ? 0 : 1,
    shop: Math.floor(12 * draw()),
  };
});
const few = {
  target: "y",
  features: ["x", "z"],
  rounds: 3,
  maxDepth: 3,
  threads: 1,
  onWarning() {},
};
const shortage = defineObjective({
  side: ["price"],
  loss: (margin, label, { price }) => (margin < label ? price * (label - margin) : margin - label),
});

function watchers() {
  const seen = { rows: 0, wrong: 0, sets: new Set() };
  const look = ({ labels, side, set }) => {
    seen.rows += labels.length;
    seen.wrong += labels.filter((label, row) => side.tag[row] !== tagOf(label)).length;
    if (set) seen.sets.add(set);
    return 0;
  };
  const objective = {
    name: "watched",
    link: "identity",
    side: ["tag"],
    baseScore: (all) => [look(all)],
    gradients(block, { grad, hess }) {
      look(block);
      grad.set(block.margins.map((margin, row) => margin - block.labels[row]));
      hess.fill(1);
    },
  };
  const metrics = [
    { name: "mean", side: ["tag"], losses: (block, out) => out.fill(look(block)) },
    { name: "whole", side: ["tag"], evaluate: look },
    "rmse",
  ];
  return { seen, options: { ...few, objective, metrics, weight: "w" } };
}

const batches = () => [rows.slice(0, 70), rows.slice(70)];
const inProcesses = (options) =>
  Promise.all(
    localCollectives(3).map((collective) =>
      train([rows.slice(0, 70), [], rows.slice(70)][collective.rank], { ...options, collective }),
    ),
  );

test.each([
  ["folds", (options) => crossValidate(rows, { ...options, folds: 3 }), ["valid"]],
  [
    "streams",
    (options) => train(batches, { ...options, valid: { a: batches, b: rows } }),
    ["a", "b"],
  ],
  ["processes", inProcesses, ["train"]],
])("side columns stay with their rows in %s, and metrics know their set", async (_, run, sets) => {
  const { seen, options } = watchers();
  await run(options);
  expect(seen.rows).toBeGreaterThan(1000);
  expect([seen.wrong, [...seen.sets]]).toEqual([0, sets]);
});

test("a loss with a side column gives the same bytes however it is run", async () => {
  const options = { ...few, objective: shortage, weight: "w", metrics: "mae" };
  const others = [
    train(rows, { ...options, threads: 3 }),
    train(batches, options),
    inProcesses(options),
  ];
  const models = (await Promise.all(others)).flat();
  expect(models.map(saveModel)).toEqual(Array(5).fill(saveModel(await train(rows, options))));
});

test("a side column is no feature unless it is listed as one, when training on too", async () => {
  const table = rows.map(({ x, y, price }) => ({ x, y, price }));
  const options = { ...few, features: undefined, objective: shortage };
  const namesOf = async (more) =>
    (await train(table, { ...options, ...more })).schema.features.map(({ name }) => name);
  const initModel = loadModel(
    saveModel(
      await train(
        table.map(({ x, y }) => ({ x, y })),
        {
          ...options,
          objective: defineObjective({ loss: (margin, label) => (margin - label) ** 2 }),
        },
      ),
    ),
  );
  expect(await namesOf({})).toEqual(["x"]);
  expect(await namesOf({ initModel })).toEqual(["x"]);
  expect(await namesOf({ numeric: "price" })).toEqual(["x", "price"]);
  expect(await namesOf({ features: ["price", "x"] })).toEqual(["price", "x"]);
});

test("whatever scores a model reads the columns of its loss", async () => {
  const [old, model] = await Promise.all(
    [1, 3].map((rounds) => train(rows, { ...few, objective: shortage, rounds })),
  );
  const total = rows.reduce((sum, row) => sum + shortage.loss(model.predict(row), row.y, row), 0);
  const loss = expect.closeTo(total / rows.length, 3);
  expect(await evaluate(model, rows)).toMatchObject({ loss });
  expect(await evaluate(loadModel(saveModel(model)), rows, { objective: shortage })).toMatchObject({
    loss,
  });
  expect(await compare(old, model, rows)).toMatchObject({ new: loss });
  expect((await permutationImportance(model, rows))[0].feature).toBe("x");
  expect(await report(model, rows)).toContain("loss");
  const { seen, options } = watchers();
  await evaluate(model, rows, { metrics: options.metrics, by: "shop" });
  expect([seen.rows, seen.wrong]).toEqual([4 * rows.length, 0]);
});

test("a DMatrix carries its own", async () => {
  const matrix = DMatrix.dense(
    rows.map(({ x, z }) => [x, z]),
    {
      labels: rows.map(({ y }) => y),
      side: { price: rows.map(({ price }) => price) },
    },
  );
  const { trees } = await train(matrix, { objective: shortage, rounds: 3, maxDepth: 3 });
  expect(trees).toEqual((await train(rows, { ...few, objective: shortage })).trees);
});

const [labels, without] = [[1, 2], rows.map(({ price, ...others }) => others)];
test.each([
  [without, {}, 'no column "price" to use as a side column'],
  [rows.with(5, { ...rows[5], price: null }), {}, 'row index 5, the value in "price" is missing'],
  [rows, { valid: without }, 'The data set "valid" has no side column "price"'],
  [rows, { objective: { ...shortage, side: "price" } }, "must be an array of column names"],
  [
    DMatrix.dense([[1], [2]], { labels }),
    { target: undefined, features: undefined },
    'no side column "price"',
  ],
])("refuses side columns that are lacking %#", (data, options, message) =>
  expect(train(data, { ...few, objective: shortage, ...options })).rejects.toThrow(message),
);
