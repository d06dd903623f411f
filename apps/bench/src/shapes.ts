import { exp, log, random, randomKey } from "@gbt/core";
import type { Dataset, Rows, Settings } from "./dataset.js";

const COLUMNS = 28;
/** Features from here on are noise. */
const INFORMATIVE = 20;
const TEST_ROWS = 100_000;

export interface Shape extends Omit<Settings, "threads"> {
  readonly rows: number;
}

export const SHAPES: Readonly<Record<string, Shape>> = {
  tall: { rows: 1_000_000, rounds: 100, eta: 0.1, maxDepth: 6, maxLeaves: 0 },
  deep: { rows: 1_000_000, rounds: 30, eta: 0.1, maxDepth: 10, maxLeaves: 0 },
  "leaf-wise": { rows: 1_000_000, rounds: 30, eta: 0.1, maxDepth: 0, maxLeaves: 255 },
  small: { rows: 7000, rounds: 100, eta: 0.1, maxDepth: 6, maxLeaves: 0 },
};

/** Continuous features, and binary labels from a noisy function with interactions. Always the same. */
export function syntheticDataset(rows: number): Dataset {
  const train = syntheticRows(rows, "train");
  return {
    task: "binary",
    outputs: 1,
    columns: COLUMNS,
    categorical: [],
    train,
    test: syntheticRows(TEST_ROWS, "test"),
  };
}

function syntheticRows(rows: number, purpose: string): Rows {
  const values = new Float32Array(rows * COLUMNS);
  const labels = new Float32Array(rows);
  const keys = Array.from({ length: COLUMNS + 1 }, (_, column) => randomKey(1, purpose, column));
  for (let row = 0; row < rows; row++) {
    const x = values.subarray(row * COLUMNS, (row + 1) * COLUMNS);
    for (let column = 0; column < COLUMNS; column++) {
      // A logistic distribution of about unit variance.
      const u = random(keys[column], row) + 2 ** -33;
      x[column] = 0.55 * log(u / (1 - u));
    }
    // Each interaction has a main effect too. Without one, the round in which a greedy search
    // stumbles on it is luck, and that luck would swamp any real difference in loss.
    let margin = x[0] * (x[1] + 0.7) + (x[2] > 0.5 ? x[3] : x[3] / 4) + Math.abs(x[4]) - 0.8;
    for (let column = 5; column < INFORMATIVE; column++) margin += (1.5 * x[column]) / (column - 2);
    labels[row] = random(keys[COLUMNS], row) < 1 / (1 + exp(-margin)) ? 1 : 0;
  }
  return { values, labels };
}
