import { mae, rmse } from "@gbt/metrics";
import { saveModel } from "@gbt/model";
import { defineObjective } from "@gbt/objectives";
import { localCollectives } from "@gbt/split-core";
import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import { train } from "./training.js";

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
  side: ["tag", "price"],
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
    rmse,
  ];
  return { seen, options: { ...few, objective, metrics, weight: "w" } };
}

const inProcesses = (options) =>
  Promise.all(
    localCollectives(3).map((collective) =>
      train([rows.slice(0, 70), rows.slice(70, 71), rows.slice(71)][collective.rank], {
        ...options,
        collective,
      }),
    ),
  );

test.each([
  [
    "a sample, with groups",
    (options) => train(rows, { ...options, subsample: 0.5, group: "shop" }),
    ["train"],
  ],
  ["validation", (options) => train(rows, { ...options, valid: rows }), ["valid"]],
  ["processes", inProcesses, ["train"]],
])("side columns stay with their rows in %s, and metrics know their set", async (_, run, sets) => {
  const { seen, options } = watchers();
  await run(options);
  expect(seen.rows).toBeGreaterThan(1000);
  expect([seen.wrong, [...seen.sets]]).toEqual([0, sets]);
});

test("a loss with a side column gives the same bytes however it is run", async () => {
  const options = { ...few, objective: shortage, weight: "w", metrics: [mae] };
  const others = [train(rows, { ...options, threads: 3 }), inProcesses(options)];
  const models = (await Promise.all(others)).flat();
  expect(models.map(saveModel)).toEqual(Array(4).fill(saveModel(await train(rows, options))));
});

test.each([
  [{ side: ["tag"] }, 'The training data has no side column "price"'],
  [{ objective: { ...shortage, side: "price" } }, "must be an array of column names"],
])("refuses side columns that are lacking %#", (options, message) =>
  expect(train(rows, { ...few, objective: shortage, ...options })).rejects.toThrow(message),
);
