// Seeded data. It is always the same.
import { exp, log, random, randomKey } from "@gbt/core";
import { type Dataset, QUERY_ROWS, type Rows } from "./dataset.js";

const COLUMNS = 28;
/** Features from here on are noise. */
const INFORMATIVE = 20;
const TEST_ROWS = 100_000;
const SPARSE_COLUMNS = 50_000;
const ENTRIES_PER_ROW = 50;
const RANKING_COLUMNS = 136;
/** The scores at which each grade of relevance starts. As in web search, most rows have little. */
const GRADES = [0, 1.5, 3, 4];

function datasetOf(
  rows: number,
  columns: number,
  draw: (rows: number, purpose: string) => Rows,
  testRows = TEST_ROWS,
): Dataset {
  const [train, test] = [draw(rows, "train"), draw(testRows, "test")];
  return { task: "binary", outputs: 1, columns, categorical: [], train, test };
}

/** Continuous features, and labels from a noisy function with interactions. */
export function denseDataset(rows: number, testRows?: number): Dataset {
  return datasetOf(rows, COLUMNS, denseRows, testRows);
}

/** The same with more features, which are noise, and no held-out rows. */
export function wideDataset(rows: number, columns: number): Dataset {
  return datasetOf(rows, columns, (count, purpose) => denseRows(count, purpose, columns), 0);
}

/** Continuous entries, whose columns are drawn as u^`skew`: 1 spreads them evenly, and more is like words in text. */
export function sparseDataset(rows: number, skew: number): Dataset {
  return datasetOf(rows, SPARSE_COLUMNS, (count, purpose) => sparseRows(count, purpose, skew));
}

/** Queries whose rows have 136 features, a third of them small counts, and relevance from 0 to 4. */
export function rankingDataset(rows: number): Dataset {
  return { ...datasetOf(rows, RANKING_COLUMNS, rankingRows), task: "ranking" };
}

function rankingRows(rows: number, purpose: string): Rows {
  const [valueKey, queryKey, noiseKey] = [0, 1, 2].map((part) => randomKey(3, purpose, part));
  const values = new Float32Array(rows * RANKING_COLUMNS);
  const labels = new Float32Array(rows);
  for (let row = 0, at = 0; row < rows; row++) {
    let score =
      2 * random(queryKey, Math.floor(row / QUERY_ROWS)) + 3 * random(noiseKey, row) - 2.5;
    for (let column = 0; column < RANKING_COLUMNS; column++, at++) {
      const u = random(valueKey, at);
      values[at] = column % 3 === 2 ? Math.floor(12 * u * u * u) : u;
      score += (12 * (u - 0.5)) / (column + 4);
    }
    labels[row] = GRADES.filter((start) => score > start).length;
  }
  return { values, labels };
}

function sparseRows(rows: number, purpose: string, skew: number): Rows {
  const [columnKey, valueKey, labelKey] = [0, 1, 2].map((part) => randomKey(2, purpose, part));
  const effectKey = randomKey(2, "effects");
  const indices = new Uint32Array(rows * ENTRIES_PER_ROW);
  const values = Float32Array.from(indices, (_, entry) => 0.5 + random(valueKey, entry));
  const labels = new Float32Array(rows);
  for (let row = 0, draws = 0; row < rows; row++) {
    const columns = new Set<number>();
    while (columns.size < ENTRIES_PER_ROW)
      columns.add(Math.floor(SPARSE_COLUMNS * exp(skew * log(random(columnKey, draws++)))));
    const first = row * ENTRIES_PER_ROW;
    const own = indices.subarray(first, first + ENTRIES_PER_ROW);
    own.set([...columns]);
    // The first columns matter most.
    const margin = own
      .sort()
      .reduce(
        (sum, column, i) =>
          sum + (values[first + i] * (4 * random(effectKey, column) - 2)) / (1 + column / 200),
        0,
      );
    labels[row] = random(labelKey, row) < 1 / (1 + exp(-margin)) ? 1 : 0;
  }
  const offsets = Uint32Array.from({ length: rows + 1 }, (_, row) => row * ENTRIES_PER_ROW);
  return { values, sparse: { offsets, indices }, labels };
}

function denseRows(rows: number, purpose: string, columns = COLUMNS): Rows {
  const values = new Float32Array(rows * columns);
  const labels = new Float32Array(rows);
  const keys = Array.from({ length: columns + 1 }, (_, column) => randomKey(1, purpose, column));
  for (let row = 0; row < rows; row++) {
    const x = values.subarray(row * columns, (row + 1) * columns);
    for (let column = 0; column < columns; column++) {
      // A logistic distribution of about unit variance.
      const u = random(keys[column], row) + 2 ** -33;
      x[column] = 0.55 * log(u / (1 - u));
    }
    // Each interaction has a main effect too. Without one, the round in which a greedy search
    // stumbles on it is luck, and that luck would swamp any real difference in loss.
    let margin = x[0] * (x[1] + 0.7) + (x[2] > 0.5 ? x[3] : x[3] / 4) + Math.abs(x[4]) - 0.8;
    for (let column = 5; column < INFORMATIVE; column++) margin += (1.5 * x[column]) / (column - 2);
    labels[row] = random(keys[columns], row) < 1 / (1 + exp(-margin)) ? 1 : 0;
  }
  return { values, labels };
}
