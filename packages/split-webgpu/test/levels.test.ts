// The commands that grow trees, on a device that finds a split in every node and halves its rows.
import { DMatrix } from "@gbt/dmatrix";
import { logistic, softmax } from "@gbt/objectives";
import { expect, test } from "vitest";
import { NONE } from "../src/shaders/layout.js";
import { ANSWER } from "../src/shaders/search-layout.js";
import { recordingDevice } from "./recording-device.js";
import { train } from "./training.js";

const ROWS = 256;
const DEPTH = 6;

const recordsOf = (table, head, width) =>
  Array.from({ length: table[0] }, (_, i) => table.subarray(head + i * width));

/** A histogram's first word counts its rows, and its answer gives that as the hessian. */
const shaders = {
  draw: ({ tallies }) => tallies.set([ROWS]),
  route({ table, tallies }) {
    for (const [, start, end, , tally] of recordsOf(table, 5, 7))
      tallies[tally] = (end - start) / 2;
  },
  histogram({ table, sums, tallies }) {
    for (const [, start, end, , tally, side, histogram] of recordsOf(table, 5, 7))
      sums[4 * histogram] += [end - start, tallies[tally], end - start - tallies[tally]][side];
  },
  subtract({ table, sums }) {
    for (const [whole, part] of recordsOf(table, 2, 2))
      sums[4 * whole] = part === NONE ? 0 : sums[4 * whole] - sums[4 * part];
  },
  pick({ table, sums, answers }) {
    recordsOf(table, 2, 5).forEach(([histogram], node) => {
      const answer = answers.subarray(node * ANSWER.codes);
      const rows = sums[4 * histogram];
      answer.set([0, 0, rows, 0, 0, 0, rows / 2, 0, 0, 0, rows / 2, 0], ANSWER.total);
      answer.set(new Uint32Array(Float64Array.of(1).buffer), ANSWER.gain);
      answer[ANSWER.count] = 1;
    });
  },
};

async function grow(options, classes = 2) {
  const seen = recordingDevice({ shaders });
  const values = Float32Array.from({ length: ROWS }, (_, row) => row);
  const labels = values.map((row) => row % classes);
  const matrix = DMatrix.dense(values, { rows: ROWS, columns: 1, labels });
  const model = await train("gpu", matrix, {
    objective: logistic,
    maxDepth: DEPTH,
    rounds: 3,
    ...options,
  });
  const levels = seen.submissions
    .map((commands) => commands.map(({ name }) => name).join(" "))
    .filter((names) => names.includes("pick"));
  return { seen, model, levels };
}

test.each([
  ["with room for all", {}],
  ["in batches", { histogramMemory: 0.001 }],
  ["leaf by leaf", { growPolicy: "lossguide" }],
  ["leaf by leaf, with few kept", { growPolicy: "lossguide", histogramMemory: 0.03 }],
  ["for classes that share the room", { objective: softmax(3), histogramMemory: 0.07 }, 3],
])("each node's histogram holds just its own rows: %s", async (_, options, classes) => {
  const { seen, model } = await grow(options, classes);
  for (const { left, cover } of model.trees) {
    const rowsUnder = (node) => (left[node] < 0 ? ROWS / 2 ** DEPTH : 2 * rowsUnder(left[node]));
    expect(cover).toHaveLength(2 ** (DEPTH + 1) - 1);
    expect(cover).toEqual(cover.map((_, node) => rowsUnder(node)));
  }
  expect(seen.alive.size).toBe(0);
});

test("below the root, a level is one pass of five dispatches, which sums half of its nodes", async () => {
  const { seen, levels } = await grow({});
  const level = "pass route histogram subtract scan pick copy copy clear";
  expect(levels).toHaveLength(3 * DEPTH);
  expect(levels.slice(1 - DEPTH)).toEqual(Array(DEPTH - 1).fill(level));
  const counts = seen.submissions.at(-1).flatMap(({ table }) => table?.[0] ?? []);
  expect(counts).toEqual([16, 16, 16, 32, 32]);
});

test("later trees make no bind groups", async () => {
  const [few, more] = [await grow({ rounds: 3 }), await grow({ rounds: 6 })];
  expect(more.seen.bindGroups).toBe(few.seen.bindGroups);
});

test("a round's classes share each level's submission", async () => {
  const { levels } = await grow({ objective: softmax(3) }, 3);
  expect(levels.map((names) => names.match(/pick/g).length)).toEqual(Array(3 * DEPTH).fill(3));
});
