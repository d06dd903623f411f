import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { LIBRARIES, measure } from "../src/measure.js";
import { syntheticDataset } from "../src/shapes.js";
import { tableSplits } from "../src/table-splits.js";

const SETTINGS = { rounds: 30, eta: 0.1, maxDepth: 6, maxLeaves: 0, threads: 2 };

test.each([{}, { maxDepth: 0, maxLeaves: 31 }])(
  "with matched settings %j, the three libraries reach the same loss",
  (changes) => {
    const [gbt, ...peers] = measure(
      syntheticDataset(200_000),
      { ...SETTINGS, ...changes },
      LIBRARIES,
    );
    expect(peers.map(({ version }) => version)).toEqual(["3.4.2", "4.7.0"]);
    for (const { loss } of peers) expect(Math.abs(gbt.loss / loss - 1)).toBeLessThan(0.003);
  },
);

test("a file with categories, missing values and classes gives XGBoost's loss", async () => {
  const split = await tableSplits(
    fileURLToPath(new URL("../../../examples/penguins.csv", import.meta.url)),
    "species",
  );
  const [gbt, xgboost, lightgbm] = measure(split(0), SETTINGS, LIBRARIES);
  expect(gbt.loss).toBeCloseTo(xgboost.loss, 5);
  expect(lightgbm.loss).toBeLessThan(0.3);
});
