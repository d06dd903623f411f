import type { Dataset, Settings } from "../data/dataset.js";
import { denseDataset, rankingDataset, sparseDataset } from "../data/synthetic.js";
import { tableSplits } from "../data/table-splits.js";
import type { Library } from "../measuring/measure.js";
import { fashionMnist, findFile } from "./real-data.js";

export interface Work extends Omit<Settings, "threads"> {
  /** Those that have this method. */
  readonly libraries: readonly Library[];
}

export interface Shape extends Work {
  readonly rows: number;
  /** `folders` is where to look for real data. */
  dataset(rows: number, folders: readonly string[]): Dataset | Promise<Dataset>;
}

/** XGBoost's defaults. */
export const USUAL_WORK: Work = {
  treeMethod: "hist",
  boosting: "newton",
  rounds: 100,
  eta: 0.3,
  maxDepth: 6,
  maxLeaves: 0,
  libraries: ["gbt", "xgboost", "lightgbm"],
};

const tall: Shape = {
  ...USUAL_WORK,
  eta: 0.1,
  rows: 1_000_000,
  dataset: (rows) => denseDataset(rows),
};
const medium: Shape = { ...tall, rows: 200_000, rounds: 50, libraries: ["gbt", "xgboost"] };

/** The shapes that `all` stands for. */
export const MAIN_SHAPES = [
  "tall",
  "deep",
  "leaf-wise",
  "small",
  "categorical",
  "wide",
  "sparse",
  "ranking",
];

export const SHAPES: Readonly<Record<string, Shape>> = {
  tall,
  deep: { ...tall, rounds: 30, maxDepth: 10 },
  "leaf-wise": { ...tall, rounds: 30, maxDepth: 0, maxLeaves: 255 },
  small: { ...tall, rows: 7000, warm: true },
  categorical: {
    ...tall,
    dataset: async (_, folders) =>
      (await tableSplits(findFile("flights.csv.gz", folders), "arr_delay"))(0),
  },
  wide: { ...tall, rows: 60_000, rounds: 5, dataset: fashionMnist },
  sparse: { ...tall, rows: 200_000, rounds: 50, dataset: (rows) => sparseDataset(rows, 3) },
  ranking: { ...tall, rows: 500_000, rounds: 50, dataset: rankingDataset },
  "small-cold": { ...tall, rows: 7000 },
  "tall-valid": { ...tall, validate: true, dataset: (rows) => denseDataset(rows, rows / 5) },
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
