import { withExecutor } from "@gbt/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { rankMap, rankNdcg, rankPairwise } from "../src/index.js";
import { MAX_GROUP_ROWS } from "../src/ranking/top-pairs-layout.js";

const real = (limit) =>
  fc.integer({ min: -1e6, max: 1e6 }).map((n) => Math.fround((n * limit) / 1e6));
const scores = [real(3), fc.constantFrom(0, -0, 1), fc.constant(2), real(300), real(1e30)];
const settings = fc.record({
  lambdarankNumPairPerSample: fc.constantFrom(1, 3, 32, 2 ** 32),
  lambdarankNormalization: fc.boolean(),
  lambdarankScoreNormalization: fc.boolean(),
});

/** The bits of the pairs from the kernel, if it takes these groups, and from script. */
function bothWays({ gradients }, groups, meanGroupWeight = 1) {
  const rows = groups.flatMap(({ rows, weight }) => rows.map((row) => ({ weight, ...row })));
  const column = (name) => Float32Array.from(rows, (row) => row[name]);
  const bounds = new Uint32Array(groups.length + 1);
  for (const [i, group] of groups.entries()) bounds[i + 1] = bounds[i] + group.rows.length;
  const block = { labels: column("label"), weights: column("weight"), groups: bounds, targets: 1 };
  return withExecutor({ threads: 1 }, async (executor) => {
    const margins = executor.arena.allocate(Float32Array, rows.length);
    const pairs = executor.arena.allocate(Float32Array, 2 * rows.length);
    margins.set(column("score"));
    const derive = gradients.overGroups({ ...block, margins, pairs }, executor);
    if (!derive) return undefined;
    await derive(meanGroupWeight);
    const out = { grad: new Float32Array(rows.length), hess: new Float32Array(rows.length) };
    gradients({ ...block, margins, meanGroupWeight, offset: 0, key: 0 }, out);
    const script = pairs.map((_, i) => (i % 2 ? out.hess : out.grad)[i >> 1]);
    return [pairs.slice(), script].map(({ buffer }) => new Int32Array(buffer).join());
  });
}

test.each([
  ["ndcg", rankNdcg, fc.constantFrom(0, 0, 1, 2, 31)],
  ["linear ndcg", (given) => rankNdcg({ ...given, ndcgExpGain: false }), real(5).map(Math.abs)],
  ["listed gains", (given) => rankNdcg({ ...given, labelGain: [0, 0.1, 0.1, 9] }), fc.nat(3)],
  ["map with a cut-off", (given) => rankMap({ ...given, relevanceCutoff: 2 }), fc.nat(3)],
  ["map", rankMap, fc.constantFrom(0, 1)],
  ["pairwise", rankPairwise, fc.constantFrom(-1.5, 0, -0, 7)],
])("the kernel for %s equals its function bit for bit", (_, objectiveOf, label) => {
  const weight = fc.constantFrom(1, 0.3, 70);
  const rowsOf = (score) =>
    fc.array(fc.record({ score, label }), { minLength: 1, maxLength: 45, size: "max" });
  const group = fc.record({ rows: fc.oneof(...scores.map(rowsOf)), weight });
  const groups = fc.array(group, { minLength: 1, maxLength: 4 });
  return fc.assert(
    fc.asyncProperty(settings, groups, weight, async (given, groups, meanWeight) => {
      const [kernel, script] = await bothWays(objectiveOf(given), groups, meanWeight);
      expect(kernel).toBe(script);
    }),
  );
});

test("so it does under row weights and position bias", async () => {
  const row = fc.record({ score: real(3), label: fc.nat(2), weight: fc.constantFrom(1, 0.3, 70) });
  const group = fc.record({ rows: fc.array(row, { minLength: 1, maxLength: 45, size: "max" }) });
  // Each later position has had fewer clicks, on rows that attract alike.
  const boost = async ({ tally }) => {
    tally.finish(
      Array.from({ length: tally.length }, (_, at) => 1e9 / (at < tally.length / 2 ? 1 + at : 1)),
    );
  };
  await fc.assert(
    fc.asyncProperty(
      settings,
      fc.array(group, { minLength: 1, maxLength: 4 }),
      async (given, groups) => {
        const unbiased = rankNdcg({ ...given, lambdarankUnbiased: true });
        for (const objective of [unbiased, await unbiased.prepare({ leastLabel: 0, boost })]) {
          const [kernel, script] = await bothWays(objective, groups);
          expect(kernel).toBe(script);
        }
      },
    ),
  );
});

test("a row of weight 2 pulls as two such rows do", () => {
  const objective = rankPairwise({ lambdarankNormalization: false });
  const gradientOf = (margins, labels, weights) => {
    const out = { grad: new Float32Array(labels.length), hess: new Float32Array(labels.length) };
    const arrays = Object.entries({ margins, labels, weights });
    objective.gradients(
      Object.fromEntries(arrays.map(([name, own]) => [name, own && Float32Array.from(own)])),
      out,
    );
    return out.grad;
  };
  const [a, b, ...others] = gradientOf([0.5, 0.5, 1, -1], [1, 1, 0, 2]);
  const meanWeight = 4 / 3;
  expect([...gradientOf([0.5, 1, -1], [1, 0, 2], [2, 1, 1])]).toEqual(
    [a + b, ...others].map((pull) => expect.closeTo(pull / meanWeight, 5)),
  );
});

test("the largest group fits in scratch, and a larger one is left to script", async () => {
  const groupOf = (length) => ({
    rows: Array.from({ length }, (_, row) => ({ score: Math.sin(row), label: row % 2 })),
    weight: 1,
  });
  const objective = rankMap({ lambdarankNumPairPerSample: 2 });
  const [kernel, script] = await bothWays(objective, [groupOf(MAX_GROUP_ROWS)]);
  expect(kernel).toBe(script);
  expect(await bothWays(objective, [groupOf(MAX_GROUP_ROWS + 1)])).toBeUndefined();
});
