import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { denseDataset } from "../src/data/synthetic.js";
import { tableSplits } from "../src/data/table-splits.js";
import { measure } from "../src/measuring/measure.js";
import { formatAccuracy, measureAccuracy } from "../src/suites/accuracy.js";
import { curvesChartOf } from "../src/suites/chart.js";
import { formatReal, trainRealTables } from "../src/suites/real.js";
import { formatScores, measureScores } from "../src/suites/scores.js";
import { serve } from "../src/suites/serving.js";
import { SHAPES, USUAL_WORK } from "../src/suites/shapes.js";
import { formatTimeToLoss, measureTimeToLoss } from "../src/suites/time-to-loss.js";

const { libraries: LIBRARIES, ...usual } = USUAL_WORK;
const SETTINGS = { ...usual, rounds: 30, eta: 0.1, threads: 2 };

test.each([{}, { maxDepth: 0, maxLeaves: 31 }])(
  "with matched settings %j, the three libraries reach the same loss",
  (changes) => {
    const [gbt, ...peers] = measure(denseDataset(200_000), { ...SETTINGS, ...changes }, LIBRARIES);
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

test.each(["exact", "approx", "classic", "sparse", "tall-valid"])(
  "%s: the libraries reach the same loss",
  (name) => {
    const { libraries, dataset, rows: _, ...work } = SHAPES[name];
    const [gbt, peer] = measure(
      dataset(4000),
      { ...work, rounds: 4, maxDepth: 4, threads: 2 },
      libraries,
    );
    expect(Math.abs(gbt.loss / peer.loss - 1)).toBeLessThan(0.003);
  },
);

test("serving: both libraries give the same numbers for the same model", async () => {
  const { difference, gbt, xgboost } = await serve("serve-small", {
    runs: 1,
    threads: 2,
    rows: 5000,
    rounds: 8,
  });
  expect(difference).toBeLessThan(1e-5);
  expect(Object.keys(gbt)).toEqual(Object.keys(xgboost));
});

test("real: each listed table without text is trained on, to XGBoost's loss", async () => {
  const folder = mkdtempSync(join(tmpdir(), "gbt-real-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(
    new URL("../../../examples/penguins.csv", import.meta.url),
    join(folder, "birds.csv"),
  );
  const index =
    "name\ttarget\ttask\ttext\nbirds\tspecies\tmulticlass\t\nreviews\ty\tbinary\tbody\n";
  writeFileSync(join(folder, "index.tsv"), index);
  const result = await trainRealTables({
    folders: [folder],
    libraries: LIBRARIES,
    runs: 1,
    threads: 2,
  });
  expect(result.tables).toMatchObject([{ name: "birds", rows: 344, rounds: 200 }]);
  const [gbt, ...peers] = result.tables[0].results;
  expect(gbt.loss).toBeCloseTo(peers[0].loss, 4);
  expect(result.lead.least).toBeCloseTo(
    Math.min(...peers.map(({ seconds }) => seconds)) / gbt.seconds,
  );
  expect(formatReal(result)).toContain("in the geometric mean of 1");
});

test("scores: intervals and thresholds are tried on the rows that were not fitted", async () => {
  const folder = mkdtempSync(join(tmpdir(), "gbt-scores-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { values, labels } = denseDataset(1500).train;
  const lines = Array.from(labels, (label, row) => [
    ...values.subarray(28 * row, 28 * row + 6),
    label,
  ]);
  writeFileSync(join(folder, "drawn.csv"), ["a,b,c,d,e,f,y", ...lines].join("\n"));
  writeFileSync(
    join(folder, "index.tsv"),
    "name\ttarget\ttask\ttext\ndrawn\ta\tregression\t\ndrawn\ty\tbinary\t\n",
  );
  const result = await measureScores({ folders: [folder], runs: 1 });
  const [{ coverage }, { f1 }] = result.tables;
  expect([coverage[0], f1[0]]).toEqual([expect.closeTo(0.9, 1), expect.closeTo(f1[1], 1)]);
  expect(formatScores(result)).toContain("in the geometric mean of 2");
});

test("time-to-loss: LightGBM is scored at each stage, and fit under each limit", async () => {
  const flags = { runs: 1, threads: 2, rows: 20_000, rounds: 20, chart: "wanted" };
  const result = await measureTimeToLoss(flags, ["tall"]);
  const [{ lightgbm, gbt, lossRatios }] = result.shapes;
  expect(lightgbm.map(({ rounds }) => rounds)).toEqual([2, 3, 4, 6, 8, 10, 12, 16, 20]);
  const losses = lightgbm.map(({ loss }) => loss);
  expect(losses).toEqual(losses.toSorted((a, b) => b - a));
  for (const { loss } of [...lightgbm, ...gbt]) expect(loss).toBeLessThan(Math.LN2);
  expect(lossRatios).toEqual([gbt.find(({ share }) => share === 1 / 3).loss / losses.at(-1)]);
  expect(formatTimeToLoss(result)).toContain(lossRatios[0].toFixed(4));
  expect(curvesChartOf(result)).toContain("tall: logloss");
});

test("accuracy: each preset's loss on the last rows is divided by the index's", async () => {
  const folder = mkdtempSync(join(tmpdir(), "gbt-accuracy-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const lines = Array.from({ length: 200 }, (_, row) => [
    (row * 37) % 101,
    row % 7,
    ((row * 37) % 101) + Math.sin(row * row),
  ]);
  writeFileSync(join(folder, "line.csv"), ["a,b,y", ...lines].join("\n"));
  writeFileSync(
    join(folder, "index.tsv"),
    "name\ttarget\ttask\ttext\tcatboost_loss\nline\ty\tregression\t\t2\n",
  );
  const result = await measureAccuracy({ folders: [folder], threads: 1 });
  const [plain, best] = result.tables[0].runs;
  expect(best.loss).toBeLessThan(plain.loss);
  expect(formatAccuracy(result)).toContain((best.loss / 2).toFixed(3));
});
