import { DMatrix } from "@gbt/dmatrix";
import { saveModel } from "@gbt/model";
import { exact } from "@gbt/split-exact";
import { hist } from "@gbt/split-hist";
import { expect, test } from "vitest";
import { table } from "../../../testing/tables.js";
import { run as runOn } from "./data.js";

const { features, amount, weights } = table(900);
const data = DMatrix.fromTable(
  { ...features, weights, y: amount },
  { target: "y", weight: "weights" },
);
const run = (options) => runOn(data, { rounds: 6, maxDepth: 4, ...options });

test("exact prunes after growth, so a weak split survives above a strong one", async () => {
  const xor = DMatrix.fromTable(
    { a: [0, 0, 1, 1, 1], b: [0, 1, 0, 1, 1], y: [-9, 9, 9, -9, -9] },
    { target: "y" },
  );
  const leaves = async (splitFinder, gamma) =>
    (await runOn(xor, { rounds: 1, splitFinder, gamma })).trees[0].left.filter((child) => child < 0)
      .length;
  expect([
    await leaves(hist(), 30),
    await leaves(exact(), 30),
    await leaves(exact(), 1000),
  ]).toEqual([1, 4, 1]);
});

test("constraints may be written in any of their forms", async () => {
  const saved = async (options) => saveModel(await run({ rounds: 1, ...options }));
  const forms = {
    monotoneConstraints: [
      { x: -1, noise: 1 },
      [-1, 0, 0, 0, 1],
      "(-1,0,0,0,1)",
      "-1,0,0,0,+1",
      "x=-1, 4=1",
      "{'x': -1, 'noise': 1}",
      new Map([
        [0, -1],
        ["noise", 1],
      ]),
    ],
    interactionConstraints: [[["x", 1], [2]], "[[0, 1], [2]]", "x,gappy;colour"],
  };
  for (const [name, list] of Object.entries(forms)) {
    const files = await Promise.all(list.map((form) => saved({ [name]: form })));
    expect(new Set([...files, await saved({})]).size).toBe(2);
  }
});

test.each([
  [{ monotoneConstraints: [1, 0] }, "has 2 entries, but there are 5 features"],
  [{ monotoneConstraints: { nose: 1 } }, 'Did you mean "noise"?'],
  [{ monotoneConstraints: { x: 2 } }, 'gives 2 for "x"'],
  [{ monotoneConstraints: { colour: 1 } }, "its categories have no order"],
  [
    { monotoneConstraints: { x: 1 }, boosting: "gradient" },
    'cannot be kept by boosting "gradient"',
  ],
  [{ interactionConstraints: [0, 1] }, "must be lists of features"],
  [{ interactionConstraints: [[0, 5]] }, "nor an index from 0 to 4"],
  [{ skipDrop: 0.5 }, "skipDrop has no use unless trees are left out"],
  [{ eta: [0.1, 0.2] }, "eta lists 2 rates, but there are 6 rounds"],
  [{ eta: (round) => 0.25 - round / 10 }, "for round 3 it gave"],
  [{ baseScore: [1, 2] }, "baseScore has 2 numbers, but the model has 1 output"],
])("refuses %j", (options, message) => expect(run(options)).rejects.toThrow(message));
