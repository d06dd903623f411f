import { expect, test } from "vitest";
import { rankNdcg } from "../src/index.js";

test("where all rows attract alike, each position's propensity follows its share of the clicks", async () => {
  const [queries, positions] = [1200, 4];
  const rows = queries * positions;
  const block = {
    margins: new Float32Array(rows),
    // Position p is clicked in every p-th query.
    labels: Float32Array.from(
      { length: rows },
      (_, row) => +(Math.floor(row / positions) % (1 + (row % positions)) === 0),
    ),
    groups: Uint32Array.from({ length: queries + 1 }, (_, query) => query * positions),
    side: {},
  };
  const pilot = {
    leastLabel: 0,
    async boost({ tally }) {
      const counts = new Float64Array(tally.length);
      tally.add(block, counts);
      tally.finish([...counts]);
    },
  };
  const { parameters } = await rankNdcg({ lambdarankUnbiased: true }).prepare(pilot);
  expect(parameters.positionBias).toEqual([1, 2, 3, 4].map((p) => expect.closeTo(1 / p, 2)));
});
