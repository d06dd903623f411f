import type { Dataset, Settings } from "./dataset.js";
import type { Library } from "./measure.js";
import { denseDataset, sparseDataset } from "./synthetic.js";

export interface Work extends Omit<Settings, "threads"> {
  /** Those that have this method. */
  readonly libraries: readonly Library[];
}

export interface Shape extends Work {
  readonly rows: number;
  dataset(rows: number): Dataset;
}

/** XGBoost's defaults. */
export const USUAL_WORK: Work = {
  ...{ treeMethod: "hist", boosting: "newton", rounds: 100, eta: 0.3, maxDepth: 6, maxLeaves: 0 },
  libraries: ["gbt", "xgboost", "lightgbm"],
};

const tall: Shape = { ...USUAL_WORK, eta: 0.1, rows: 1_000_000, dataset: denseDataset };
const medium: Shape = { ...tall, rows: 200_000, rounds: 50, libraries: ["gbt", "xgboost"] };

export const SHAPES: Readonly<Record<string, Shape>> = {
  tall,
  deep: { ...tall, rounds: 30, maxDepth: 10 },
  "leaf-wise": { ...tall, rounds: 30, maxDepth: 0, maxLeaves: 255 },
  small: { ...tall, rows: 7000 },
  sparse: { ...medium, dataset: (rows) => sparseDataset(rows, 3) },
  "sparse-even": { ...medium, dataset: (rows) => sparseDataset(rows, 1) },
  exact: { ...medium, treeMethod: "exact" },
  approx: { ...medium, treeMethod: "approx" },
  classic: {
    ...medium,
    treeMethod: "exact",
    boosting: "gradient",
    rounds: 5,
    libraries: ["gbt", "sklearn"],
  },
};
